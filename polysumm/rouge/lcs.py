"""Longest common subsequences (LCS) of many pairs of texts, given as integer word ids.

For ROUGE-Lsum, a set of places in a sentence is one integer: bit i stands for word i.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from rapidfuzz.distance import LCSseq

from polysumm.rouge.ngrams import ranges

# A lane is one pair of sentences, traced beside many others in numpy's arrays.
# A sentence of up to this many words fits a lane, since a float holds that many bits exactly.
_LANE_BITS = 53
# Item i has its lowest i bits set.
_LOW_BITS = (1 << np.arange(_LANE_BITS + 1)) - 1
# Below this many lanes, Python's integers beat numpy's cost for each call.
_MIN_LANES = 48
# Lanes are padded to the longest in their group. A group ends at each of these lengths.
_LENGTH_CLASSES = 2 ** np.arange(3, 16)
_MAX_CELLS = 1 << 20


class Spans(NamedTuple):
    """Stretches of the array of word ids, each in one pair of texts. `pairs` ascends."""

    starts: np.ndarray
    lengths: np.ndarray
    pairs: np.ndarray

    def select(self, which: np.ndarray) -> "Spans":
        return Spans(self.starts[which], self.lengths[which], self.pairs[which])


def lcs_lengths(ids: np.ndarray, bounds: np.ndarray) -> np.ndarray:
    """The length of the LCS of texts 0 and 1, of texts 2 and 3, and so on."""
    # rapidfuzz is fastest on strings, so each id becomes the character with that number.
    letters = ids.astype("<u4").tobytes().decode("utf-32-le", "surrogatepass")
    edges = bounds.tolist()
    pairs = zip(edges[::2], edges[1::2], edges[2::2], strict=False)
    return np.array([LCSseq.similarity(letters[a:b], letters[b:c]) for a, b, c in pairs])


def union_lcs(ids: np.ndarray, marked: Spans, others: Spans) -> np.ndarray:
    """Which words of the `marked` sentences lie on the LCS with any of the `others` in their pair.

    Ids count from 0 in each pair. Two sentences may have many LCSs, and the union depends on which is
    taken. This takes rouge-score's, which no library that is fast gives.
    """
    on_lcs = np.zeros(len(ids), bool)
    # Marked sentence i meets `counts[i]` others, from number `first[i]` on.
    first = others.pairs.searchsorted(marked.pairs)
    counts = others.pairs.searchsorted(marked.pairs, "right") - first
    in_lanes = (marked.lengths <= _LANE_BITS) & (counts.sum() >= _MIN_LANES)
    for index in np.flatnonzero(~in_lanes).tolist():
        place = slice(marked.starts[index], marked.starts[index] + marked.lengths[index])
        partners = slice(first[index], first[index] + counts[index])
        spans = zip(others.starts[partners].tolist(), others.lengths[partners].tolist(), strict=True)
        sentences = [ids[start : start + length].tolist() for start, length in spans]
        on_lcs[place] = _trace_sentence(ids[place].tolist(), sentences)
    if in_lanes.any():
        # A block of sentences at a time, so that the tables stay small.
        rows = np.flatnonzero(in_lanes)
        words_of_others = np.bincount(others.pairs, others.lengths, marked.pairs[-1] + 1).astype(int)
        cells = words_of_others[marked.pairs[rows]] + ids.max()
        block_of_row = cells.cumsum() // _MAX_CELLS
        for block in np.split(rows, np.flatnonzero(np.diff(block_of_row)) + 1):
            on_lcs[_trace_lanes(ids, marked.select(block), others, first[block], counts[block])] = True
    return on_lcs


def _trace(matches: Sequence[Any], everything: Any, up_to_highest: Callable[[Any], Any]) -> Any:
    """The places of one sentence that lie on its LCS with another. Works on integers and on arrays of them.

    `matches[j]` has the places of the words that equal the other sentence's word j; `everything` has all.
    """
    # Hyyrö's recurrence fills the LCS table a column at a time. `flat` is where the column does not grow.
    flat, stops = everything, []
    for match in matches:
        carry = flat & match
        flat = ((flat + carry) | (flat - carry)) & everything
        grows = flat ^ everything
        stops.append(match | grows)
    # Walk back: in each column climb to a match, which is taken, or to where the table grew.
    remaining, taken = everything, 0
    for match in reversed(matches):
        remaining = up_to_highest(stops.pop() & remaining)
        highest = remaining ^ (remaining >> 1)
        hit = highest & match
        remaining ^= hit
        taken |= hit
    return taken


def _up_to_highest(bits: int) -> int:
    """0b0100 becomes 0b0111."""
    return (1 << bits.bit_length()) - 1


def _each_up_to_highest(bits: np.ndarray) -> np.ndarray:
    """numpy has no `bit_length`, but a float's exponent is the same number."""
    _, bit_lengths = np.frexp(bits)
    return _LOW_BITS.take(bit_lengths)


def _trace_sentence(sentence: list[int], others: list[list[int]]) -> list[bool]:
    places_of: dict[int, int] = {}
    for place, word in enumerate(sentence):
        places_of[word] = places_of.get(word, 0) | (1 << place)
    everything, taken = (1 << len(sentence)) - 1, 0
    for other in others:
        matches = [places_of.get(word, 0) for word in other]
        # A run of words that match nothing has the same effect as one.
        matches = [match for previous, match in pairwise([0, *matches]) if match or previous]
        taken |= _trace(matches, everything, _up_to_highest)
    return [digit == "1" for digit in reversed(f"{taken:0{len(sentence)}b}")]


def _trace_lanes(
    ids: np.ndarray, marked: Spans, others: Spans, first: np.ndarray, counts: np.ndarray
) -> np.ndarray:
    """The indices in `ids` of the marked words on an LCS, with all lanes traced side by side."""
    sentences, vocabulary = np.arange(len(counts)), ids.max() + 1
    words = ranges(marked.starts, marked.lengths)
    sentence_of_word = sentences.repeat(marked.lengths)
    bit_of_word = 1 << (words - marked.starts[sentence_of_word])
    places_of = np.zeros(len(sentences) * vocabulary, np.int64)  # (sentence, word id), flat
    np.add.at(places_of, sentence_of_word * vocabulary + ids[words], bit_of_word)

    sentence_of_lane, partners = sentences.repeat(counts), others.select(ranges(first, counts))
    class_of_lane = _LENGTH_CLASSES.searchsorted(partners.lengths)
    taken = np.zeros(len(sentences), np.int64)
    for length_class in np.flatnonzero(np.bincount(class_of_lane)):
        lanes = np.flatnonzero(class_of_lane == length_class)
        own, (starts, lengths, _) = sentence_of_lane[lanes], partners.select(lanes)
        # The partners are aligned at their ends, since padding changes the walk unless it comes first.
        from_end = np.arange(lengths.max(), 0, -1)[:, None]
        partner_ids = ids.take(starts + lengths - from_end, mode="clip")  # (column, lane)
        matches = places_of.take(own * vocabulary + partner_ids)
        matches *= from_end <= lengths  # padding matches nothing
        found = _trace(matches, _LOW_BITS[marked.lengths[own]], _each_up_to_highest)
        np.bitwise_or.at(taken, own, found)
    return words[(taken[sentence_of_word] & bit_of_word) != 0]
