"""What each sentence is expected to add to a summary."""

import numpy as np

from polysumm.extractive.prose import Prose
from polysumm.extractive.ranking import sigmoid
from polysumm.extractive.terms import Postings

# Added to a sentence's words when its gain is divided by them, or scraps would win. Where the limit is a
# number of sentences, a long one costs less, and least in speech, which takes many words to say a thing.
_LENGTH_OFFSET, _OFFSET_FOR_A_COUNT, _OFFSET_FOR_A_COUNT_OF_SPEECH = 4, 16, 32
# Speech that breaks off reads badly whatever words it has, and so do a few words without a full stop.
_COST_OF_BREAKING_OFF, _SCRAP_WORDS = 1.2, 6
# So few words are seldom worth one of a limited number of lines.
_OFFSET_FOR_A_COUNT_OF_SCRAPS = 48


class Coverage:
    """The expected overlap between each sentence and what the reference has beyond the summary so far."""

    def __init__(self, postings: Postings, term_logits: np.ndarray) -> None:
        """term_logits: (terms, 2), as the word network gives them."""
        self._postings = postings
        self._worth, again = sigmoid(term_logits).T.copy()
        again = again[postings.term].clip(max=0.99)
        # For each posting, the share of the term's worth that it leaves, and the multiple that it gains.
        self._kept = again ** postings.times.astype(again.dtype)
        self._uses = (1 - self._kept) / (1 - again)

    def gains(self) -> np.ndarray:
        """(sentences,)"""
        postings = self._postings
        return np.bincount(
            postings.sentence, self._worth[postings.term] * self._uses, len(postings.bounds) - 1
        )

    def gain(self, index: int) -> float:
        own = self._postings.of(index)
        return float(self._worth[self._postings.term[own]].dot(self._uses[own]))

    def take(self, index: int) -> None:
        own = self._postings.of(index)
        self._worth[self._postings.term[own]] *= self._kept[own]


def sentence_costs(prose: Prose) -> np.ndarray:
    """(sentences,), in words."""
    lengths = prose.terms.lengths
    offset: np.ndarray | int = _LENGTH_OFFSET
    if prose.budget.words is None:
        offset = np.where(prose.is_turn, _OFFSET_FOR_A_COUNT_OF_SPEECH, _OFFSET_FOR_A_COUNT)
        offset = np.where(lengths < _SCRAP_WORDS, _OFFSET_FOR_A_COUNT_OF_SCRAPS, offset)
    breaks_off = ~prose.is_finished & (prose.is_turn | (lengths < _SCRAP_WORDS))
    return (lengths + offset) * np.where(breaks_off, _COST_OF_BREAKING_OFF, 1)
