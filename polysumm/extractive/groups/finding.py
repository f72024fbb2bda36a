"""What several of a group's sources say."""

import math
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from polysumm.encoders.embedding import SentenceEmbedder
from polysumm.extractive.fragments import PROSE_KINDS, is_finished
from polysumm.extractive.groups.centres import centres_of
from polysumm.extractive.groups.clauses import is_continuation
from polysumm.extractive.groups.sources import said, sentences_by_source
from polysumm.extractive.groups.statements import statements_of
from polysumm.extractive.groups.tones import tones_of
from polysumm.extractive.ranking import Ranker
from polysumm.extractive.split import SplitText

# A sentence may be this much further from the centre and still be the typical one, if it is in the wanted
# language, if it says nothing else, if it is no heading, and if it reads as a sentence of its own.
_FOR_LANGUAGE, _FOR_WHOLE, _FOR_PROSE, _FOR_STANDING_ALONE = 0.25, 0.2, 0.05, 0.1
# Among reports, this much if it leads its own, since it then says who and what.
_FOR_LEADING = 0.2
# Among other sources, it loses this much for each time that its length is twice or half that many bytes.
_FOR_LENGTH, _BEST_LENGTH = 0.07, 40


class FoundTheme(NamedTuple):
    # Indices in the text, the most typical first.
    sentences: list[int]
    # The positions in the group of those that raise it, in order.
    sources: list[int]
    tone: float
    vector: np.ndarray  # (width,)


class ThemeFinder:
    def __init__(self, embedder: SentenceEmbedder, ranker: Ranker) -> None:
        """The ranker picks the key sentences of long reports."""
        self.embedder, self._ranker = embedder, ranker

    def find(self, text: SplitText, language: str) -> list[FoundTheme]:
        """Largest first. `language` is the one that a typical sentence had best be in."""
        made_by, leading = statements_of(text, self.embedder, self._ranker)
        times_made = {statement: len(own) for statement, own in made_by.items()}
        themes = []
        for centre in centres_of(times_made, self.embedder):
            typicality = {
                index: likeness + _merit(text, index, statement, language, leading)
                for statement, likeness, _ in centre.members
                for index in made_by[statement]
            }
            sentences = sorted(typicality, key=typicality.__getitem__, reverse=True)
            sources = sorted({text.places[index].source for index in sentences})
            if len(sources) > 1:
                themes.append(FoundTheme(sentences, sources, centre.tone, centre.vector))
        themes += self._same_answers(text, themes)
        return sorted(themes, key=lambda theme: (-len(theme.sources), -len(theme.sentences)))

    def _same_answers(self, text: SplitText, themes: list[FoundTheme]) -> Iterator[FoundTheme]:
        """Sources that are the same few words are a theme, even if the embedder does not know those."""
        in_a_theme = {index for theme in themes for index in theme.sentences}
        answers = defaultdict(list)
        for own in sentences_by_source(text):
            if len(own) == 1 and own.start not in in_a_theme:
                answers[text.sentences[own.start].casefold().rstrip(".!。！")].append(own.start)
        for answer, indices in sorted(answers.items()):
            if len(indices) > 1:
                vectors = self.embedder.vectors([answer])
                sources = [text.places[index].source for index in indices]
                sentences = sorted(indices, key=text.sentences.__getitem__)
                yield FoundTheme(sentences, sources, float(tones_of(vectors)[0]), vectors[0])


def _merit(text: SplitText, index: int, statement: str, language: str, leading: set[int]) -> float:
    place, sentence = text.places[index], said(text, index)
    doublings = abs(math.log2(max(len(sentence.encode(errors="ignore")), 1) / _BEST_LENGTH))
    return (
        _FOR_LANGUAGE * (text.languages[place.source] == language)
        + _FOR_WHOLE * (statement == sentence)
        + _FOR_PROSE * (place.kind in PROSE_KINDS)
        + _FOR_STANDING_ALONE * (is_finished(sentence) and not is_continuation(sentence))
        + (_FOR_LEADING * (index in leading) if leading else -_FOR_LENGTH * doublings)
    )
