"""The word network as a ranker: the model `fast`."""

from collections.abc import Iterator, Sequence
from itertools import chain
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
from polysumm.support.parallel import bounded_chunks

# The powers, in a sentence's weight, of its chance of being the oracle's and of its nearness to a query.
_ORACLE_POWER, _NEARNESS_POWER = 0.25, 0.2
# In words: key points count least in a summary up to the first length, and fully from the second.
_HEADLINE, _ABSTRACT = 20, 60
# A text's key points fill about this many words. In a longer summary they count in proportion.
_KEY_POINT_WORDS = 160
# In sentences of a group's source: where key points begin to count, and from where they count fully.
_LONG_SOURCE = 25, 100
# In spoken sentences: where key points begin to count less, and from where they count only this share.
_LONG_CONVERSATION, _IN_A_LONG_CONVERSATION = (60, 200), 0.2
_BATCH_TEXTS, _BATCH_SENTENCES = 32, 600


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
        scored = chain.from_iterable(self.scored_batches(texts, budgets))
        return [word_ranking(prose, scores, self._weighting) for prose, _, scores in scored]

    def scored_batches(self, texts: Sequence[SplitText], budgets: Sequence[Budget]) -> Iterator[list[Scored]]:
        """Each step is taken for several short texts in turn, which keeps it in the processor's cache."""
        pairs, names = zip(texts, budgets, strict=True), self._engine.settings.feature_names
        for batch in bounded_chunks(
            pairs, _BATCH_TEXTS, _BATCH_SENTENCES, lambda pair: len(pair[0].sentences)
        ):
            proses = [Prose(text, self.analyzer, budget) for text, budget in batch]
            inputs = [word_input(prose, names) for prose in proses]
            # A call for each text, since in a shared one its rounding would depend on the others.
            yield list(map(Scored, proses, inputs, map(self._engine.scores, inputs)))


def key_share(prose: Prose, weighting: Weighting) -> float:
    """From 0 to 1: how far key points count. They were marked for whole documents, and not for headlines."""
    if prose.query:
        return 0.0
    words = max(prose.summary_sentences * prose.terms.lengths.mean() / prose.word_size, 1)
    share = np.interp(words, [_HEADLINE, _ABSTRACT], [weighting.in_headlines, 1])
    share *= min(_KEY_POINT_WORDS / words, 1)
    if prose.text.is_group:
        # Among short texts, what several of them say matters more than each one's own point.
        source_length = len(prose.sentences) / len(prose.text.languages)
        share *= np.interp(source_length, _LONG_SOURCE, [0, 1])
    if prose.budget.words is not None:
        # Minutes join what many turns say, so there the predicted words come nearer than key sentences do.
        share *= np.interp(prose.is_turn.sum(), _LONG_CONVERSATION, [1, _IN_A_LONG_CONVERSATION])
    return float(share)


def word_ranking(prose: Prose, scores: WordScores, weighting: Weighting) -> Ranking:
    overlaps = Coverage(prose.terms.postings, scores.terms).gains() + 1e-6
    key_chances, oracle_chances = sigmoid(scores.key), sigmoid(scores.sentences)
    by_key_points = key_chances**weighting.chance * oracle_chances**weighting.oracle
    by_key_points *= overlaps ** (weighting.overlap - 1)  # the selection multiplies by what is left of it
    by_references = oracle_chances**_ORACLE_POWER
    share = key_share(prose, weighting)
    weights = by_key_points**share * by_references ** (1 - share)
    weights *= np.exp(scores.independence.clip(max=0) * weighting.independence)
    if prose.relevance is not None:
        # What follows a mention of the query's subject is usually about it too.
        nearness = np.maximum(prose.relevance, 0.7 * spread_out(prose.relevance, 8, both_ways=False))
        weights *= (nearness + 0.02) ** _NEARNESS_POWER
    is_dependent = scores.independence < np.log(weighting.dependent)
    return greedy_ranking(prose, Candidates(scores.terms, weights, is_dependent, share * weighting.crowding))
