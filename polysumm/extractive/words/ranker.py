"""The word network as a ranker: the model `fast`."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np

from polysumm.encoders.tokenizer import Tokenizer
from polysumm.extractive.prose import Prose
from polysumm.extractive.ranking import Budget, Ranking, sigmoid
from polysumm.extractive.relevance import spread_out
from polysumm.extractive.selection.greedy import Candidates, greedy_ranking
from polysumm.extractive.split import SplitText
from polysumm.extractive.terms import WordAnalyzer
from polysumm.extractive.words.inputs import WordInput, WordScores, word_input
from polysumm.extractive.words.settings import WordSettings

# A sentence's weight is the product of these powers of its chance of being chosen, of how well it stands
# alone, and of its nearness to a query.
_CHANCE_POWER, _OPENING_POWER, _NEARNESS_POWER = 0.25, 0.03, 0.2
# A sentence depends on the one before if its first words are this rare in openings, beside all sentences.
_RARE_OPENING = 0.25


class WordEngine(Protocol):
    settings: WordSettings
    tokenizer: Tokenizer

    def scores(self, inputs: WordInput) -> WordScores: ...


class WordRanker:
    follows_queries = True

    def __init__(self, engine: WordEngine) -> None:
        self._engine, self.analyzer = engine, WordAnalyzer(engine.tokenizer)

    def rank(self, texts: Sequence[SplitText], budgets: Sequence[Budget]) -> list[Ranking]:
        return [word_ranking(*self.score(text, budget)) for text, budget in zip(texts, budgets, strict=True)]

    def score(self, text: SplitText, budget: Budget) -> tuple[Prose, WordScores]:
        prose = Prose(text, self.analyzer, budget)
        return prose, self._engine.scores(word_input(prose, self._engine.settings.feature_names))


def word_ranking(prose: Prose, scores: WordScores) -> Ranking:
    weights = sigmoid(scores.sentences) ** _CHANCE_POWER * np.exp(scores.openers.clip(max=0) * _OPENING_POWER)
    if prose.relevance is not None:
        # What follows a mention of the query's subject is usually about it too.
        nearness = np.maximum(prose.relevance, 0.7 * spread_out(prose.relevance, 8, both_ways=False))
        weights = weights * (nearness + 0.02) ** _NEARNESS_POWER
    return greedy_ranking(prose, Candidates(scores.terms, weights, scores.openers < np.log(_RARE_OPENING)))
