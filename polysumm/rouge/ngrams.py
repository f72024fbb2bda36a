"""N-grams of many texts at once, and the overlap measures. The scorer and the oracle both build on these."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

import numpy as np

from polysumm.support.parallel import bounded_chunks
from polysumm.text.words import HashedWords

Item = TypeVar("Item")

# Large enough to hide numpy's cost for each call, small enough to stay in the processor's cache.
_BATCH_CHARACTERS = 550_000
_BATCH_ITEMS = 1024
_MIX = np.uint64(0xD6E8FEB86659FD93)


def batches(items: Iterable[Item], characters: Callable[[Item], int]) -> Iterator[list[Item]]:
    return bounded_chunks(items, _BATCH_ITEMS, _BATCH_CHARACTERS, characters)


def ngrams(words: HashedWords, n: int) -> tuple[np.ndarray, np.ndarray]:
    """The hash of the n-gram that starts at each word, and for each text how many of those are fillers.

    A text's last words start no n-gram. They get fillers, which equal nothing; that is cheaper than a gap.
    """
    hashes, bounds = words
    fillers = np.minimum(sizes_of(bounds), n - 1)
    if n == 1:
        return hashes, fillers
    combined = hashes
    for shift in range(1, n):
        combined = combined * _MIX
        combined[:-shift] += hashes[shift:]
    places = ranges(bounds[1:] - fillers, fillers)
    combined[places] = (places + 1).view(np.uint64) * _MIX
    return combined, fillers


def joined(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """The hash of two words in a row."""
    return first * _MIX + second


class Sorter:
    """Brings together equal n-grams of one owner (a document, or a pair of texts).

    Owner, n-gram and a tag are packed in one integer, since plain sorting is what numpy does fastest.
    On news, that leaves about 45 bits to tell one owner's n-grams apart.
    """

    def __init__(self, counts: np.ndarray, repeats: np.ndarray | None = None) -> None:
        """Owner `i` has the next `counts[i]` tags. Tag `j` stands for one word, or for `repeats[j]` words."""
        self._first_tags = counts.cumsum() - counts
        # From its highest bits to its lowest, a key holds the owner, part of the hash, and the tag.
        owner_bits, tag_bits = len(counts).bit_length(), int(counts.max()).bit_length()
        self._owner_shift = 64 - owner_bits
        self.tag_mask = (1 << tag_bits) - 1
        self._hash_mask = (1 << self._owner_shift) - (1 << tag_bits)
        # Tags are counted within the owner, to leave the hash more bits.
        labels = ranges(np.arange(len(counts)) << self._owner_shift, counts).view(np.uint64)
        self._labels = labels if repeats is None else labels.repeat(repeats)

    def sort(self, hashes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The sorted keys, and how each differs from the one before, with one more for the end.

        A difference is 0 for the same n-gram and tag, and above `tag_mask` for another n-gram.
        """
        keys = hashes & self._hash_mask
        keys |= self._labels
        keys.sort()
        differences = np.empty(len(keys) + 1, np.uint64)
        differences[0] = differences[-1] = self.tag_mask + 1
        np.bitwise_xor(keys[1:], keys[:-1], out=differences[1:-1])
        return keys, differences

    def tags(self, keys: np.ndarray) -> np.ndarray:
        return (keys & self.tag_mask).view(np.int64) + self._first_tags.take(self._owners(keys))

    def repeated(self, hashes: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Each occurrence of an n-gram that its owner has more than once, with those of one n-gram in a row.

        Returns their owners, their tags, and whether each is its n-gram's first.
        """
        keys, differences = self.sort(hashes)
        is_new = differences > self.tag_mask
        is_alone = is_new[:-1] & is_new[1:]
        places = (~is_alone).nonzero()[0]
        keys = keys.take(places)
        return self._owners(keys), self.tags(keys), is_new.take(places)

    def _owners(self, keys: np.ndarray) -> np.ndarray:
        return (keys >> self._owner_shift).view(np.int64)


def ranges(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """`range(start, start + length)` for each start and length, end to end."""
    starts_in_result = lengths.cumsum() - lengths
    shifts = (starts - starts_in_result).repeat(lengths)
    shifts += np.arange(len(shifts))
    return shifts


def sizes_of(bounds: np.ndarray) -> np.ndarray:
    """[0, 2, 5] gives [2, 3]. `np.diff` does the same, but takes several times as long on one short text."""
    return bounds[1:] - bounds[:-1]


def running_totals(counts: np.ndarray) -> np.ndarray:
    """The sum of the counts before each, and then of all: [2, 3] gives [0, 2, 5]."""
    totals = np.zeros(len(counts) + 1, int)
    counts.cumsum(out=totals[1:])
    return totals


def share(part: np.ndarray, whole: np.ndarray) -> np.ndarray:
    """Precision or recall; 0 for an empty text."""
    return part / np.maximum(whole, 1)


def f1(overlap: np.ndarray, summary_size: np.ndarray, reference_size: np.ndarray) -> np.ndarray:
    return share(2 * overlap, summary_size + reference_size)
