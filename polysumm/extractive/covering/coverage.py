"""What each sentence is expected to add to a summary."""

from typing import NamedTuple

import numpy as np

from polysumm.extractive.covering.prose import Prose
from polysumm.extractive.covering.relevance import nearness
from polysumm.extractive.covering.terms import Entries

# Added to a sentence's words when its gain is divided by them, or scraps would win. Where the limit is a
# number of sentences, a long one costs less, and least in speech, which takes many words to say a thing.
_LENGTH_OFFSET, _OFFSET_FOR_A_COUNT, _OFFSET_FOR_A_COUNT_OF_SPEECH = 4, 16, 32
# Speech that breaks off reads badly whatever words it has, and so do a few words without a full stop.
_COST_OF_BREAKING_OFF, _SCRAP_WORDS = 1.2, 6
# A gain is multiplied by these powers of the sentence's chance of being chosen, of how well it stands
# alone, and of its nearness to a query.
_CHANCE_POWER, _OPENING_POWER, _NEARNESS_POWER = 0.25, 0.03, 0.2


class WordScores(NamedTuple):
    """The word network's output."""

    # (terms, 2): the logit that the summary has the term, and that it has it once more after each time.
    terms: np.ndarray
    sentences: np.ndarray  # (sentences,): the logit of y-hat
    # (sentences,): the log of how much more often its first words open a text than any other sentence.
    openers: np.ndarray
    states: np.ndarray  # (sentences, width)


class Coverage:
    """The expected overlap between each sentence and what the reference has beyond the summary so far."""

    def __init__(
        self, entries: Entries, term_logits: np.ndarray, weights: np.ndarray, costs: np.ndarray
    ) -> None:
        """term_logits: (terms, 2); weights and costs: (sentences,)."""
        self._entries, self._weights, self._costs = entries, weights, costs
        self._worth, again = sigmoid(term_logits).T.copy()
        again = again[entries.term].clip(max=0.99)
        # For each entry, the share of the term's worth that is left after it, and the multiple that it gains.
        self._kept = again ** entries.times.astype(again.dtype)
        self._uses = (1 - self._kept) / (1 - again)

    @classmethod
    def of(cls, prose: Prose, scores: WordScores, relevance: np.ndarray | None) -> "Coverage":
        return cls(
            prose.terms.entries, scores.terms, sentence_weights(scores, relevance), sentence_costs(prose)
        )

    def densities(self) -> np.ndarray:
        """(sentences,): each sentence's gain for a word."""
        expected = self._worth[self._entries.term] * self._uses
        return np.bincount(self._entries.sentence, expected, len(self._costs)) * self._weights / self._costs

    def density(self, unit: list[int]) -> float:
        gain = cost = 0.0
        for index in unit:
            own = self._entries.of(index)
            gain += float(self._worth[self._entries.term[own]].dot(self._uses[own])) * self._weights.item(
                index
            )
            cost += self._costs.item(index)
        return gain / cost

    def take(self, index: int) -> None:
        own = self._entries.of(index)
        self._worth[self._entries.term[own]] *= self._kept[own]


def sentence_weights(scores: WordScores, relevance: np.ndarray | None) -> np.ndarray:
    weights = sigmoid(scores.sentences) ** _CHANCE_POWER * np.exp(scores.openers.clip(max=0) * _OPENING_POWER)
    return weights if relevance is None else weights * (nearness(relevance) + 0.02) ** _NEARNESS_POWER


def sentence_costs(prose: Prose) -> np.ndarray:
    lengths = prose.terms.lengths
    offset: np.ndarray | int = _LENGTH_OFFSET
    if prose.budget.words is None:
        offset = np.where(prose.is_turn, _OFFSET_FOR_A_COUNT_OF_SPEECH, _OFFSET_FOR_A_COUNT)
    breaks_off = ~prose.is_finished & (prose.is_turn | (lengths < _SCRAP_WORDS))
    return (lengths + offset) * np.where(breaks_off, _COST_OF_BREAKING_OFF, 1)


def sigmoid(logits: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-logits.clip(-30, 30)))
