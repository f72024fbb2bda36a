"""Whether a summary has said already what a sentence says."""

from collections.abc import Callable

import numpy as np

from polysumm.extractive.covering.prose import Prose
from polysumm.extractive.covering.relevance import telling

# A sentence says nothing new if the summary has this share of its pairs of words.
_REPEATED_SHARE = 0.5
# Nor if other sources have said this share of its words, where rare and recurring ones count most.
_RETOLD_SHARE = 0.5

# Takes a sentence and those of the summary. It may know of repeats that share no words, as across languages.
SameMeaning = Callable[[int, list[int]], bool]


class Said:
    def __init__(self, prose: Prose, same_meaning: SameMeaning | None) -> None:
        terms = prose.terms
        self._places, self._entries, self._word_count = prose.places, terms.entries, terms.word_count
        self._same_meaning = same_meaning
        self._sentences: list[int] = []
        # For each term, the source that the summary has it from, or -1.
        self._source = np.full(terms.count, -1)
        self._weights = None
        if prose.text.is_group:
            self._weights = telling(terms.traits.rarity) * np.sqrt(terms.by_term()[: terms.word_count])

    def add(self, index: int) -> None:
        self._source[self._entries.term[self._entries.of(index)]] = self._places[index].source
        self._sentences.append(index)

    def has(self, index: int) -> bool:
        terms = self._entries.term[self._entries.of(index)]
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
        return self._same_meaning is not None and self._same_meaning(index, self._sentences)
