"""Whether a summary has said already what a sentence says."""

import numpy as np

from polysumm.extractive.prose import Prose
from polysumm.extractive.relevance import informativeness

# A sentence says nothing new if the summary has this share of its pairs of words.
_REPEATED_SHARE = 0.5
# Nor if other sources have said this share of its words, where rare and recurring ones count most.
_RETOLD_SHARE = 0.5


class Repeats:
    """Indices count among the prose's sentences."""

    def __init__(self, prose: Prose) -> None:
        terms = prose.terms
        self._places, self._postings, self._word_count = prose.places, terms.postings, terms.word_count
        self._indices, self._same_meaning = prose.indices, prose.text.same_meaning
        self._sentences: list[int] = []
        # For each term, the source that the summary has it from, or -1.
        self._source = np.full(terms.count, -1)
        self._weights = None
        if prose.text.is_group:
            self._weights = informativeness(terms.traits.rarity) * np.sqrt(
                terms.by_term()[: terms.word_count]
            )

    def add(self, index: int) -> None:
        self._source[self._postings.term[self._postings.of(index)]] = self._places[index].source
        self._sentences.append(self._indices[index])

    def has(self, index: int) -> bool:
        terms = self._postings.term[self._postings.of(index)]
        first_pair = terms.searchsorted(self._word_count)
        words, pairs = terms[:first_pair], terms[first_pair:]
        if np.count_nonzero(self._source[pairs] >= 0) > _REPEATED_SHARE * len(pairs):
            return True
        if self._weights is None:
            return False
        sources, weights = self._source[words], self._weights[words]
        retold = (sources >= 0) & (sources != self._places[index].source)
        if weights @ retold > _RETOLD_SHARE * weights.sum():
            return True
        return self._same_meaning is not None and self._same_meaning(self._indices[index], self._sentences)
