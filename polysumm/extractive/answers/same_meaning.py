"""Which sentences of a group in several languages are translations of each other."""

from dataclasses import replace
from functools import cache

from polysumm.encoders.embedding import SentenceEmbedder
from polysumm.extractive.split import SplitText
from polysumm.text.claims import claim_of

# Translations of one sentence have a cosine of about 0.9, and two sentences of one article seldom 0.7.
_SAME_MEANING = 0.72


def with_same_meaning(text: SplitText, embedder: SentenceEmbedder) -> SplitText:
    if not text.mixes_languages:
        return text
    vector = cache(lambda index: embedder.vectors([text.sentences[index]])[0])

    def is_translation(index: int, taken: list[int]) -> bool:
        language = text.languages[text.places[index].source]
        others = [other for other in taken if text.languages[text.places[other].source] != language]
        alike = [text.sentences[other] for other in others if vector(index) @ vector(other) > _SAME_MEANING]
        return not all(claim_of(text.sentences[index]).differs_from(claim_of(other)) for other in alike)

    return replace(text, same_meaning=is_translation)
