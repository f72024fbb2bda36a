"""Longest common subsequences of many pairs of texts, given as integer word ids."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from rapidfuzz.distance import LCSseq

from polysumm.rouge.ngrams import ranges

# A sentence's words are the bits of one integer. Up to this many, a float holds that integer exactly.
_LANE_BITS = 53
_LOW_BITS = (1 << np.arange(_LANE_BITS + 1)) - 1
# Below this many pairs of sentences, Python's integers beat numpy's cost for each call.
_MIN_LANES = 48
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
    first = others.pairs.searchsorted(marked.pairs)
    counts = others.pairs.searchsorted(marked.pairs, "right") - first
    in_lanes = (marked.lengths <= _LANE_BITS) & (counts.sum() >= _MIN_LANES)
    for index in (~in_lanes).nonzero()[0].tolist():
        start, partners = marked.starts[index], slice(first[index], first[index] + counts[index])
        sentence = ids[start : start + marked.lengths[index]].tolist()
        spans = zip(others.starts[partners].tolist(), others.lengths[partners].tolist(), strict=True)
        places = _trace_sentence(sentence, [ids[at : at + length].tolist() for at, length in spans])
        on_lcs[start : start + len(sentence)] = places
    if in_lanes.any():
        rows = in_lanes.nonzero()[0]
        pair_words = np.bincount(others.pairs, others.lengths, marked.pairs[-1] + 1).astype(int)
        cells = (pair_words[marked.pairs[rows]] + ids.max()).cumsum()
        for block in np.split(rows, np.diff(cells // _MAX_CELLS).nonzero()[0] + 1):
            on_lcs[_trace_lanes(ids, marked.select(block), others, first[block], counts[block])] = True
    return on_lcs


def _trace(matches: Sequence[Any], everything: Any, up_to_highest: Callable[[Any], Any]) -> Any:
    """The bits of one sentence that lie on its LCS with another. Works on integers and on arrays of them.

    `matches[j]` has the bits of the words that equal the other sentence's word j.
    """
    # Hyyrö's recurrence: `flat` has the places where the LCS table's column does not grow.
    flat, stops = everything, []
    for match in matches:
        carry = flat & match
        flat = ((flat + carry) | (flat - carry)) & everything
        stops.append(match | (flat ^ everything))
    # Walk back: in each column climb to a match, which is taken, or to where the table grew.
    remaining, taken = everything, 0
    for match in reversed(matches):
        remaining = up_to_highest(stops.pop() & remaining)
        hit = (remaining ^ (remaining >> 1)) & match
        remaining ^= hit
        taken |= hit
    return taken


def _trace_sentence(sentence: list[int], others: list[list[int]]) -> list[bool]:
    bits: dict[int, int] = {}
    for place, word in enumerate(sentence):
        bits[word] = bits.get(word, 0) | 1 << place
    taken = 0
    for other in others:
        matches = [bits.get(word, 0) for word in other]
        # A run of words that match nothing has the same effect as one.
        matches = [
            match for match, previous in zip(matches, [0, *matches], strict=False) if match or previous
        ]
        taken |= _trace(matches, (1 << len(sentence)) - 1, lambda value: (1 << value.bit_length()) - 1)
    return [digit == "1" for digit in reversed(f"{taken:0{len(sentence)}b}")]


def _trace_lanes(
    ids: np.ndarray, marked: Spans, others: Spans, first: np.ndarray, counts: np.ndarray
) -> np.ndarray:
    """The places of the words on an LCS, tracing all pairs of sentences (lanes) side by side."""
    sentences = np.arange(len(counts)).repeat(marked.lengths)
    places = ranges(marked.starts, marked.lengths)
    offsets = places - marked.starts[sentences]
    width = ids.max() + 1
    bits = np.zeros(len(marked.starts) * width, np.int64)  # (sentence, word id)
    np.add.at(bits, sentences * width + ids[places], 1 << offsets)

    rows, partners = np.arange(len(counts)).repeat(counts), ranges(first, counts)
    lengths = others.lengths[partners]
    # Lanes of like length go together, padded with columns that match nothing.
    sizes = np.frexp(lengths - 1 | 15)[1]
    taken = np.zeros(len(marked.starts), np.int64)
    for size in set(sizes.tolist()):
        lanes = (sizes == size).nonzero()[0]
        # Aligned at their ends, since padding changes the walk unless it comes first.
        back = np.arange(lengths[lanes].max(), 0, -1)[:, None]
        ends = others.starts[partners[lanes]] + lengths[lanes]
        matches = bits.take(ids.take(ends - back, mode="clip") + rows[lanes] * width)
        matches *= back <= lengths[lanes]
        everything = _LOW_BITS[marked.lengths[rows[lanes]]]
        found = _trace(matches, everything, lambda values: _LOW_BITS.take(np.frexp(values)[1]))
        np.bitwise_or.at(taken, rows[lanes], found)
    return places[(taken[sentences] >> offsets) & 1 == 1]
