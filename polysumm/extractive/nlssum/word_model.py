"""NLSSum with the word network, at run time: the default model, and `fast` where it has no encoder."""

import logging
from collections.abc import Sequence
from typing import Protocol

import numpy as np

from polysumm.encoders.tokenizer import Tokenizer
from polysumm.extractive.covering.coverage import Coverage, WordScores
from polysumm.extractive.covering.prose import Prose
from polysumm.extractive.covering.relevance import found_share, word_relevance
from polysumm.extractive.covering.selection import covering_ranking
from polysumm.extractive.covering.signals import Signals, signals_of
from polysumm.extractive.covering.terms import Speller
from polysumm.extractive.nlssum.meaning import Meanings
from polysumm.extractive.nlssum.model import SentenceEngine, side_by_side
from polysumm.extractive.nlssum.shortlist import short_windows, shortlist_of, shortlist_section
from polysumm.extractive.ranking import Budget, Ranking
from polysumm.extractive.split import SplitText

logger = logging.getLogger(__name__)

# A query is matched by its words alone if the text has this share of them, and otherwise by meaning too.
_ENOUGH_FOUND = 0.75


class WordEngine(Protocol):
    tokenizer: Tokenizer

    def word_scores(self, signals: Signals) -> WordScores: ...


class WordRanker:
    follows_queries = True

    def __init__(self, words: WordEngine, encoder: SentenceEngine | None) -> None:
        self._words, self._encoder = words, encoder
        self._speller = Speller(words.tokenizer)

    def rank(self, texts: Sequence[SplitText], budgets: Sequence[Budget]) -> list[Ranking]:
        # Without the encoder nearly all the time is Python's, where threads would only wait for each other.
        threads = self._encoder.threads if self._encoder and len(texts) > 1 else 1
        return side_by_side(self._rank, zip(texts, budgets, strict=True), threads)

    def _rank(self, text: SplitText, budget: Budget) -> Ranking:
        prose = Prose(text, self._speller, budget)
        meanings = Meanings(prose, self._encoder) if self._encoder else None
        relevance = self._relevance(prose, text.query, meanings) if text.query else None
        scores = self._words.word_scores(signals_of(prose, relevance))
        if self._encoder:
            scores = _read_again(prose, scores, relevance, self._encoder)
        is_said = meanings.is_said if meanings and text.mixes_languages else None
        return covering_ranking(prose, scores, relevance, is_said)

    def _relevance(self, prose: Prose, query: str, meanings: Meanings | None) -> np.ndarray:
        by_words = word_relevance(prose.terms, query)
        found = found_share(prose.terms, query)
        is_mixed = prose.text.mixes_languages
        if meanings and (found < _ENOUGH_FOUND or is_mixed):
            return meanings.relevance(query, by_words * (0.5 if is_mixed else found))
        if not by_words.any():
            logger.warning(
                "%s: the text has no word of the query, so this is a summary of all of it", prose.text.origin
            )
        return by_words


def _read_again(
    prose: Prose, scores: WordScores, relevance: np.ndarray | None, encoder: SentenceEngine
) -> WordScores:
    densities = Coverage.of(prose, scores, relevance).densities()
    chosen = shortlist_of(densities, prose.summary_words, encoder.settings)
    ids = encoder.tokenizer.encode([prose.sentences[index] for index in chosen])
    windows = short_windows(ids, encoder.tokenizer, encoder.settings)
    logits = scores.sentences.copy()
    logits[chosen] += encoder.logits(shortlist_section(windows, scores.states[chosen], densities[chosen]))
    return scores._replace(sentences=logits)
