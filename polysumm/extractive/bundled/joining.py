"""Both networks as one: NLSSum reads the prose beside the word network's states, and corrects its logits."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache

import numpy as np

from polysumm.encoders.tokenizer import Tokenizer
from polysumm.extractive.nlssum.ranker import SentenceEngine, section_logits
from polysumm.extractive.nlssum.sections import Section, section_spans
from polysumm.extractive.nlssum.settings import NetworkSettings
from polysumm.extractive.nlssum.windows import pack_windows
from polysumm.extractive.ranking import Budget, Ranking
from polysumm.extractive.split import SplitText
from polysumm.extractive.words.inputs import STATE_WIDTH, WordInput, WordScores
from polysumm.extractive.words.ranker import Scored, WordRanker, word_ranking
from polysumm.extractive.words.settings import Weighting, WordSettings

JOINED_WEIGHTING = Weighting(chance=0.8, oracle=0.15, overlap=0.3, crowding=0.3, in_headlines=0.25)
# Of a longer text the encoder reads about this many words, a few sentences from each stretch.
_MOST_WORDS_READ, _READ_FROM_A_STRETCH = 32_000, 8
# Taken off the logit of a sentence that it did not read.
_UNREAD_PENALTY = 2


def joined_shape(words: WordSettings) -> tuple[int, int]:
    """NLSSum's numbers of signals and of outputs. It corrects a sentence's logit, and its independence."""
    return len(words.feature_names.sentence) + STATE_WIDTH + 1, 2


def word_signals(inputs: WordInput, scores: WordScores) -> np.ndarray:
    """(sentences, signals): what the word network read of each sentence, and what it made of that."""
    return np.column_stack([inputs.sentences, scores.states, scores.sentences / 3])


def joined_sections(
    sentences: Sequence[np.ndarray], signals: np.ndarray, tokenizer: Tokenizer, settings: NetworkSettings
) -> list[Section]:
    """NLSSum's input, from the sentences' token ids."""
    return [
        Section(pack_windows(sentences[span], tokenizer, settings.window), signals[span])
        for span in section_spans(len(sentences), settings)
    ]


class JoinedRanker:
    follows_queries = True

    def __init__(self, words: WordRanker, open_nlssum: Callable[[], SentenceEngine]) -> None:
        """NLSSum is opened when it is first needed, which for a query is never."""
        self.words, self._nlssum, self.analyzer = words, cache(open_nlssum), words.analyzer

    def rank(self, texts: Sequence[SplitText], budgets: Sequence[Budget]) -> list[Ranking]:
        rankings = []
        for batch in self.words.scored_batches(texts, budgets):
            corrected = self.corrected([each for each in batch if not each.prose.query])
            for prose, _, scores in batch:
                rankings.append(
                    word_ranking(prose, scores if prose.query else next(corrected), JOINED_WEIGHTING)
                )
        return rankings

    def corrected(self, batch: list[Scored]) -> Iterator[WordScores]:
        """Each text's scores, with NLSSum's outputs added."""
        engine = self._nlssum()
        read = [
            sentences_to_read(prose.terms.lengths, scores.key, prose.text.share_of_whole)
            for prose, _, scores in batch
        ]
        sections = []
        for (prose, inputs, scores), indices in zip(batch, read, strict=True):
            ids = engine.tokenizer.encode([prose.sentences[index] for index in indices])
            signals = word_signals(inputs, scores)[indices]
            sections.append(joined_sections(ids, signals, engine.tokenizer, engine.settings))
        outputs = iter(section_logits(engine, [section for own in sections for section in own]))
        for (_, _, scores), indices, own in zip(batch, read, sections, strict=True):
            corrections = np.tile([-_UNREAD_PENALTY, 0.0], (len(scores.key), 1))
            corrections[indices] = np.concatenate([next(outputs) for _ in own])
            key, independence = corrections.T
            yield scores._replace(key=scores.key + key, independence=scores.independence + independence)


def sentences_to_read(lengths: np.ndarray, logits: np.ndarray, share_of_whole: float = 1.0) -> np.ndarray:
    """Indices in order: all, or of a book the best of each stretch. `lengths` and `logits` are (sentences,).

    A book's parts, which an outline ranks one by one, share the book's limit.
    """
    indices = np.arange(len(lengths))
    share = share_of_whole * _MOST_WORDS_READ / max(lengths.sum(), 1)
    if share >= 1:
        return indices
    stretches = np.array_split(indices, math.ceil(len(indices) * share / _READ_FROM_A_STRETCH))
    best = []
    for stretch in stretches:
        ranked = stretch[np.argsort(-logits[stretch], kind="stable")]
        # Counted in words, since the best sentences are half as long again as the others.
        words_before = lengths[ranked].cumsum() - lengths[ranked]
        best.append(ranked[words_before < share * lengths[stretch].sum()])
    return np.sort(np.concatenate(best))
