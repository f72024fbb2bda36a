"""Whether a summary has said already what a sentence says."""

import numpy as np

from polysumm.extractive.prose import Prose
from polysumm.extractive.relevance import informativeness
from polysumm.text.claims import claim_of

# A sentence says nothing new if the summary has this share of its pairs of words.
_REPEATED_SHARE = 0.5
# Nor if other sources have said this share of its words, where rare and recurring ones count most.
_RETOLD_SHARE = 0.5


class Repeats:
    """Indices count among the prose's sentences."""

    def __init__(self, prose: Prose) -> None:
        self._prose, self._terms = prose, prose.terms
        self._summary: list[int] = []
        # For each term, the source that the summary has it from, or -1.
        self._source = np.full(prose.terms.count, -1)
        self._weights = None
        if prose.text.is_group:
            sentence_counts = prose.terms.by_term()[: prose.terms.word_count]
            self._weights = informativeness(prose.terms.traits.rarity) * np.sqrt(sentence_counts)

    def add(self, index: int) -> None:
        self._source[self._terms_of(index)] = self._prose.places[index].source
        self._summary.append(index)

    def has(self, index: int) -> bool:
        if self._has_its_words(index):
            return not self._differs_from_nearest(index)
        same_meaning, indices = self._prose.text.same_meaning, self._prose.indices
        return same_meaning is not None and same_meaning(
            indices[index], [indices[each] for each in self._summary]
        )

    def _has_its_words(self, index: int) -> bool:
        terms = self._terms_of(index)
        first_pair = terms.searchsorted(self._terms.word_count)
        words, pairs = terms[:first_pair], terms[first_pair:]
        phrases = pairs if len(pairs) else words
        if np.count_nonzero(self._source[phrases] >= 0) > _REPEATED_SHARE * len(phrases):
            return True
        if self._weights is None:
            return False
        sources, weights = self._source[words], self._weights[words]
        retold = (sources >= 0) & (sources != self._prose.places[index].source)
        return bool(weights @ retold > _RETOLD_SHARE * weights.sum())

    def _differs_from_nearest(self, index: int) -> bool:
        """Whether it denies, or gives another number than, each sentence that has most of its terms."""
        terms, sentences = self._terms_of(index), self._prose.sentences
        shared = np.array(
            [len(np.intersect1d(terms, self._terms_of(other), True)) for other in self._summary]
        )
        nearest = np.array(self._summary)[shared >= shared.max() * _REPEATED_SHARE].tolist()
        claim = claim_of(sentences[index])
        return all(claim.differs_from(claim_of(sentences[other])) for other in nearest)

    def _terms_of(self, index: int) -> np.ndarray:
        return self._terms.postings.term[self._terms.postings.of(index)]
