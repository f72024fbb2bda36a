"""The word network as a ranker: the model `fast`."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np

from polysumm.encoders.tokenizer import Tokenizer
from polysumm.extractive.prose import Prose
from polysumm.extractive.ranking import Budget, Ranking, sigmoid
from polysumm.extractive.relevance import spread_out
from polysumm.extractive.selection.coverage import Coverage
from polysumm.extractive.selection.greedy import Candidates, greedy_ranking
from polysumm.extractive.split import SplitText
from polysumm.extractive.terms import WordAnalyzer
from polysumm.extractive.words.inputs import WordInput, WordScores, word_input
from polysumm.extractive.words.settings import Weighting, WordSettings

_NEARNESS_POWER = 0.2
# A sentence is taken to need the one before if it is this much rarer among those that stand alone.
_DEPENDENT = np.log(0.25)


class WordEngine(Protocol):
    settings: WordSettings
    tokenizer: Tokenizer

    def scores(self, inputs: WordInput) -> WordScores: ...


class Scored(NamedTuple):
    prose: Prose
    inputs: WordInput
    scores: WordScores


class WordRanker:
    follows_queries = True

    def __init__(self, engine: WordEngine) -> None:
        self._engine, self.analyzer = engine, WordAnalyzer(engine.tokenizer)
        self._weighting = Weighting(**engine.settings.weighting)

    def rank(self, texts: Sequence[SplitText], budgets: Sequence[Budget]) -> list[Ranking]:
        scored = map(self.score, texts, budgets)
        return [word_ranking(prose, scores, self._weighting) for prose, _, scores in scored]

    def score(self, text: SplitText, budget: Budget) -> Scored:
        prose = Prose(text, self.analyzer, budget)
        inputs = word_input(prose, self._engine.settings.feature_names)
        return Scored(prose, inputs, self._engine.scores(inputs))


def word_ranking(prose: Prose, scores: WordScores, weighting: Weighting) -> Ranking:
    overlaps = Coverage(prose.terms.postings, scores.terms).gains() + 1e-6
    # The selection multiplies a weight by what is left of the overlap.
    weights = sigmoid(scores.key) ** weighting.chance * overlaps ** (weighting.overlap - 1)
    weights *= np.exp(scores.independence.clip(max=0) * weighting.independence)
    if prose.relevance is not None:
        # What follows a mention of the query's subject is usually about it too.
        nearness = np.maximum(prose.relevance, 0.7 * spread_out(prose.relevance, 8, both_ways=False))
        weights *= (nearness + 0.02) ** _NEARNESS_POWER
    return greedy_ranking(prose, Candidates(scores.terms, weights, scores.independence < _DEPENDENT))
