"""What summaries share with their references, in all four measures, for many pairs at once.

Texts are numbered summary, reference, summary, reference: text t is in pair t // 2.
"""

from typing import NamedTuple

import numpy as np

from polysumm.rouge.lcs import Spans, lcs_lengths, union_lcs
from polysumm.rouge.ngrams import Sorter, ngrams, running_totals
from polysumm.text.words import HashedWords

_SUMMARY, _REFERENCE = 0, 1


class Overlaps(NamedTuple):
    shared: np.ndarray  # (measure, pair)
    sizes: np.ndarray  # (measure, summary reference, pair)


def overlaps(sentences: HashedWords, sentence_counts: np.ndarray, over_sets: bool) -> Overlaps:
    """Text t has `sentence_counts[t]` of the `sentences`. With `over_sets`, this follows rouge 0.3.1."""
    texts = np.arange(len(sentence_counts))
    words = HashedWords(sentences.hashes, sentences.bounds[running_totals(sentence_counts)])
    lengths = np.diff(words.bounds)
    text_of_word = texts.repeat(lengths)
    unigrams = _Counts(words.hashes, text_of_word, len(texts), over_sets)
    is_shared = unigrams.is_shared()

    starts_bigram = text_of_word[:-1] == text_of_word[1:]
    if not over_sets:  # then no bigram has to be looked at but those of two shared words
        starts_bigram &= is_shared[:-1] & is_shared[1:]
    starts = np.flatnonzero(starts_bigram)
    bigrams = _Counts(ngrams(words, 2)[0][starts], text_of_word[starts], len(texts), over_sets)

    # rouge 0.3.1 marks the summary's words, which breaks ties the other way round.
    marked_side = _SUMMARY if over_sets else _REFERENCE
    kept = _deciding_words(is_shared, (text_of_word & 1) != marked_side)
    ids = unigrams.shared_ids(kept, text_of_word[kept] >> 1)
    text_of_sentence = texts.repeat(sentence_counts)
    bounds = kept.searchsorted(sentences.bounds)
    spans = Spans(bounds[:-1], np.diff(bounds), text_of_sentence >> 1)
    is_marked = (text_of_sentence & 1) == marked_side
    # With one sentence on each side, Lsum equals L.
    needs_union = (sentence_counts[0::2] * sentence_counts[1::2] > 1) | over_sets
    is_needed = (spans.lengths > 0) & needs_union[spans.pairs]
    on_lcs = union_lcs(ids, spans.select(is_needed & is_marked), spans.select(is_needed & ~is_marked))
    by_sentence = unigrams.overlap_among(kept[on_lcs])

    if over_sets:  # that package has only the one LCS measure
        whole, word_counts, bigram_counts = by_sentence, unigrams.distinct(), bigrams.distinct()
    else:
        whole = lcs_lengths(ids, bounds[running_totals(sentence_counts)])
        word_counts = lengths.reshape(-1, 2).T
        bigram_counts = np.maximum(word_counts - 1, 0)
    return Overlaps(
        np.array([unigrams.overlap(), bigrams.overlap(), whole, np.where(needs_union, by_sentence, whole)]),
        np.array([word_counts, bigram_counts, word_counts, word_counts]),
    )


def _deciding_words(is_shared: np.ndarray, is_in_other: np.ndarray) -> np.ndarray:
    """The places of the words that an LCS depends on, which on news are a third of all.

    These are the shared words and, on the side that is not marked, each word after one: a gap there
    changes which of several equally long LCSs is taken, but a longer gap changes no more.
    """
    decides = is_shared.copy()
    decides[1:] |= is_shared[:-1] & is_in_other[1:]
    return np.flatnonzero(decides)


class _Counts:
    """How often each n-gram of a pair occurs in its summary and in its reference."""

    def __init__(self, hashes: np.ndarray, texts: np.ndarray, text_count: int, as_sets: bool) -> None:
        """`texts[i]` is the text that has the n-gram `hashes[i]`."""
        pairs, sides = texts >> 1, texts & 1
        self._ids, first_places = Sorter(pairs).number(hashes)
        # Pair i has the ids from _bounds[i] to _bounds[i + 1].
        self._bounds = pairs.take(first_places).searchsorted(np.arange(text_count // 2 + 1))
        id_count = len(first_places)
        counts = np.bincount(sides * id_count + self._ids, minlength=2 * id_count).reshape(2, id_count)
        self._counts = np.minimum(counts, 1) if as_sets else counts  # (summary reference, id)
        self._in_both = np.minimum(*self._counts)

    def is_shared(self) -> np.ndarray:
        """For each place, whether both texts of the pair have its n-gram."""
        return (self._in_both > 0).take(self._ids)

    def shared_ids(self, places: np.ndarray, pairs: np.ndarray) -> np.ndarray:
        """Small ids for the n-grams at `places`: from 1 in each pair, and 0 for all that are not shared."""
        is_shared = self._in_both > 0
        shared_so_far = running_totals(is_shared)
        ids = self._ids[places]
        return (shared_so_far[ids + 1] - shared_so_far[self._bounds][pairs]) * is_shared[ids]

    def distinct(self) -> np.ndarray:
        """(summary reference, pair)"""
        return np.array([self._total(counts > 0) for counts in self._counts])

    def overlap(self) -> np.ndarray:
        return self._total(self._in_both)

    def overlap_among(self, places: np.ndarray) -> np.ndarray:
        """The n-grams at `places`, each counted no more often than both texts have it."""
        counts = np.bincount(self._ids[places], minlength=len(self._in_both))
        return self._total(np.minimum(counts, self._in_both))

    def _total(self, counts: np.ndarray) -> np.ndarray:
        """Add up each pair's n-grams."""
        return np.diff(running_totals(counts)[self._bounds])
