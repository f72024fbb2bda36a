"""Likeness in meaning, for queries and sources that share no words with a text."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from polysumm.encoders.embedding import SentenceEmbedder
from polysumm.extractive.bundled.joining import JoinedRanker
from polysumm.extractive.ranking import Budget, Ranking
from polysumm.extractive.relevance import found_share, scaled, word_relevance
from polysumm.extractive.split import SplitText
from polysumm.extractive.terms import Terms
from polysumm.extractive.words.ranker import WordRanker

logger = logging.getLogger(__name__)

# A query is matched by its words alone if the text has this share of them, and otherwise by meaning too.
_ENOUGH_FOUND = 0.75
# Translations of one sentence have a cosine of about 0.9, and two sentences of one article seldom 0.7.
_SAME_MEANING = 0.72


class MeaningRanker:
    """Tells another ranker which sentences bear on the query, and which are translations of each other."""

    follows_queries = True

    def __init__(self, ranker: WordRanker | JoinedRanker, embedder: SentenceEmbedder | None) -> None:
        self._ranker, self._analyzer, self._embedder = ranker, ranker.analyzer, embedder

    def rank(self, texts: Sequence[SplitText], budgets: Sequence[Budget]) -> list[Ranking]:
        return self._ranker.rank(list(map(self._with_meaning, texts)), budgets)

    def _with_meaning(self, text: SplitText) -> SplitText:
        if text.query:
            text = replace(text, relevance=self._relevance(text, text.query))
        if not (text.mixes_languages and (embedder := self._embedder)):
            return text
        vector = cache(lambda index: embedder.vectors([text.sentences[index]])[0])

        def is_translation(index: int, taken: list[int]) -> bool:
            language = text.languages[text.places[index].source]
            others = [other for other in taken if text.languages[text.places[other].source] != language]
            return any(vector(index) @ vector(other) > _SAME_MEANING for other in others)

        return replace(text, same_meaning=is_translation)

    def _relevance(self, text: SplitText, query: str) -> np.ndarray | None:
        """(sentences,) from 0 to 1; None where the words tell enough."""
        terms = Terms(text.sentences, self._analyzer)
        by_words, found = word_relevance(terms, query), found_share(terms, query)
        if self._embedder and (found < _ENOUGH_FOUND or text.mixes_languages):
            vectors = self._embedder.vectors([query, *text.sentences])
            cosines = vectors[1:] @ vectors[0]
            # Near 0 for most, as where a query is matched by its words.
            by_meaning = scaled((cosines - np.median(cosines)).clip(min=0)) ** 5
            return scaled(by_meaning + by_words * (0.5 if text.mixes_languages else found))
        if not by_words.any():
            logger.warning(
                "%s: the text has no word of the query, so this is a summary of all of it", text.origin
            )
        return None
