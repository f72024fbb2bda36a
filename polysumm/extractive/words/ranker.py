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

# The powers, in a sentence's weight, of its chance of being the oracle's, of how well it stands alone, and
# of its nearness to a query.
_ORACLE_POWER, _INDEPENDENCE_POWER, _NEARNESS_POWER = 0.25, 0.05, 0.2
# A sentence is taken to need the one before if it is this much rarer among those that stand alone.
_DEPENDENT = np.log(0.125)
# In words: key points count least in a summary up to the first length, and fully from the second.
_HEADLINE, _ABSTRACT = 20, 60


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


def key_share(prose: Prose, weighting: Weighting) -> float:
    """From 0 to 1: how far key points count. They were marked for whole documents, and not for headlines."""
    if prose.query:
        return 0.0
    words = prose.summary_sentences * prose.terms.lengths.mean()
    return float(np.interp(words / prose.word_size, [_HEADLINE, _ABSTRACT], [weighting.in_headlines, 1]))


def word_ranking(prose: Prose, scores: WordScores, weighting: Weighting) -> Ranking:
    overlaps = Coverage(prose.terms.postings, scores.terms).gains() + 1e-6
    # The selection multiplies a weight by what is left of the overlap.
    by_key_points = sigmoid(scores.key) ** weighting.chance * overlaps ** (weighting.overlap - 1)
    by_references = sigmoid(scores.sentences) ** _ORACLE_POWER
    share = key_share(prose, weighting)
    weights = by_key_points**share * by_references ** (1 - share)
    weights *= np.exp(scores.independence.clip(max=0) * _INDEPENDENCE_POWER)
    if prose.relevance is not None:
        # What follows a mention of the query's subject is usually about it too.
        nearness = np.maximum(prose.relevance, 0.7 * spread_out(prose.relevance, 8, both_ways=False))
        weights *= (nearness + 0.02) ** _NEARNESS_POWER
    return greedy_ranking(
        prose, Candidates(scores.terms, weights, scores.independence < _DEPENDENT, share * weighting.crowding)
    )
