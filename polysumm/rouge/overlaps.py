"""What summaries share with their references, in all four measures, for many pairs at once.

Texts are numbered summary, reference, summary, reference: text t is in pair t // 2.
"""

from typing import NamedTuple

import numpy as np

from polysumm.rouge.lcs import Spans, lcs_lengths, union_lcs
from polysumm.rouge.ngrams import Sorter, joined, running_totals, sizes_of
from polysumm.text.words import HashedWords

_SUMMARY, _REFERENCE = 0, 1


class Overlaps(NamedTuple):
    shared: np.ndarray  # (measure, pair)
    sizes: np.ndarray  # (measure, summary reference, pair)


def overlaps(sentences: HashedWords, sentence_counts: np.ndarray, over_sets: bool) -> Overlaps:
    """Text t has `sentence_counts[t]` of the `sentences`. With `over_sets`, this follows rouge 0.3.1."""
    first_sentences = running_totals(sentence_counts)
    words = HashedWords(sentences.hashes, sentences.bounds[first_sentences])
    unigrams = _SharedNgrams(words)
    is_shared = unigrams.ids > 0
    bigrams = _SharedNgrams(_bigrams(words, np.ones_like(is_shared) if over_sets else is_shared))

    # rouge 0.3.1 marks the summary's words, which breaks ties the other way round.
    marked_side = _SUMMARY if over_sets else _REFERENCE
    texts, lengths = np.arange(len(sentence_counts)), sizes_of(words.bounds)
    kept = _deciding_words(is_shared, (texts % 2 != marked_side).repeat(lengths))
    ids, bounds = unigrams.ids[kept], kept.searchsorted(sentences.bounds)
    text_of_sentence = texts.repeat(sentence_counts)
    spans = Spans(bounds[:-1], sizes_of(bounds), text_of_sentence // 2)
    is_marked = text_of_sentence % 2 == marked_side
    # With one sentence on each side, Lsum equals L.
    needs_union = (sentence_counts[0::2] * sentence_counts[1::2] > 1) | over_sets
    is_needed = (spans.lengths > 0) & needs_union[spans.pairs]
    on_lcs = union_lcs(ids, spans.select(is_needed & is_marked), spans.select(is_needed & ~is_marked))
    by_sentence = unigrams.overlap_among(kept[on_lcs], over_sets)

    if over_sets:  # that package has only the one LCS measure
        whole, word_counts, bigram_counts = by_sentence, unigrams.distinct(), bigrams.distinct()
    else:
        whole = lcs_lengths(ids, bounds[first_sentences])
        word_counts = lengths.reshape(-1, 2).T
        bigram_counts = np.maximum(word_counts - 1, 0)
    by_sentence = np.where(needs_union, by_sentence, whole)
    return Overlaps(
        np.array([unigrams.overlap(over_sets), bigrams.overlap(over_sets), whole, by_sentence]),
        np.array([word_counts, bigram_counts, word_counts, word_counts]),
    )


def _bigrams(words: HashedWords, is_wanted: np.ndarray) -> HashedWords:
    """Each text's bigrams of two wanted words."""
    ends_bigram = np.zeros(len(is_wanted) + 1, bool)
    ends_bigram[1:-1] = is_wanted[:-1] & is_wanted[1:]
    ends_bigram[words.bounds] = False  # a text's first word
    ends = ends_bigram.nonzero()[0]
    return HashedWords(joined(words.hashes[ends - 1], words.hashes[ends]), ends.searchsorted(words.bounds))


def _deciding_words(is_shared: np.ndarray, is_in_other: np.ndarray) -> np.ndarray:
    """The places of the words that an LCS depends on, which on news are a third of all.

    These are the shared words and, on the side that is not marked, each word after one: a gap there
    changes which of several equally long LCSs is taken, but a longer gap changes no more.
    """
    decides = is_shared.copy()
    decides[1:] |= is_shared[:-1] & is_in_other[1:]
    return decides.nonzero()[0]


class _SharedNgrams:
    """The n-grams that both texts of a pair have, and how often."""

    def __init__(self, ngrams: HashedWords) -> None:
        self._bounds, self._sizes = ngrams.bounds, sizes_of(ngrams.bounds)
        pair_count = len(self._sizes) // 2
        # An entry is one occurrence of an n-gram that its pair has more than once. Most n-grams have none.
        pairs, places, is_first = Sorter(sizes_of(ngrams.bounds[::2])).repeated(ngrams.hashes)
        # N-gram i has the entries from `edges[i]` to `edges[i + 1]`.
        edges = np.concatenate([is_first, [True]]).nonzero()[0]
        totals = sizes_of(edges)
        is_in_reference = places >= ngrams.bounds[1::2].take(pairs)
        in_reference = sizes_of(running_totals(is_in_reference)[edges])
        self._counts = np.array([totals - in_reference, in_reference])  # (summary reference, n-gram)
        self._pairs = pairs.take(edges[:-1])

        in_both = self._counts.min(0)
        is_shared = in_both > 0
        self._in_both = in_both[is_shared]
        # Pair i has the shared n-grams from number _shared_bounds[i] to _shared_bounds[i + 1].
        self._shared_bounds = self._pairs[is_shared].searchsorted(np.arange(pair_count + 1))
        ids = (is_shared.cumsum() - self._shared_bounds.take(self._pairs)) * is_shared
        # For each place, its n-gram's number in the pair, from 1; 0 if it is not shared.
        self.ids = np.zeros(len(ngrams.hashes), np.int32)
        self.ids[places] = ids.repeat(totals)

    def distinct(self) -> np.ndarray:
        """How many different n-grams each text has: (summary reference, pair)."""
        sizes = self._sizes.reshape(-1, 2).T
        repeats = [np.bincount(self._pairs, np.maximum(own - 1, 0), sizes.shape[1]) for own in self._counts]
        return sizes - np.array(repeats, int)

    def overlap(self, as_sets: bool) -> np.ndarray:
        return self._total(self._in_both, as_sets)

    def overlap_among(self, places: np.ndarray, as_sets: bool) -> np.ndarray:
        """The shared n-grams at ascending `places`, each counted no more often than both texts have it."""
        places_in_pair = sizes_of(places.searchsorted(self._bounds[::2]))
        numbers = self._shared_bounds[:-1].repeat(places_in_pair) + self.ids[places] - 1
        counts = np.bincount(numbers, minlength=len(self._in_both))
        return self._total(np.minimum(counts, self._in_both), as_sets)

    def _total(self, counts: np.ndarray, as_sets: bool) -> np.ndarray:
        """Add up each pair's shared n-grams."""
        return sizes_of(running_totals(counts > 0 if as_sets else counts)[self._shared_bounds])
