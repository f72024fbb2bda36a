"""N-grams of many texts at once, and the overlap measures. The scorer and the oracle both build on these."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

import numpy as np

Item = TypeVar("Item")

# Large enough to hide numpy's cost for each call, small enough to stay in the processor's cache.
_BATCH_CHARACTERS = 150_000
_BATCH_ITEMS = 512
_MIX = np.uint64(0xD6E8FEB86659FD93)


def batches(items: Iterable[Item], characters: Callable[[Item], int]) -> Iterator[list[Item]]:
    batch, size = [], 0
    for item in items:
        batch.append(item)
        size += characters(item)
        if size >= _BATCH_CHARACTERS or len(batch) == _BATCH_ITEMS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def ngrams(hashes: np.ndarray, texts: np.ndarray, n: int) -> tuple[np.ndarray, np.ndarray]:
    """The hash and the text of each n-gram that lies within one text, given those of each word."""
    if n == 1:
        return hashes, texts
    count = max(len(hashes) - n + 1, 0)
    combined = hashes[:count]
    for shift in range(1, n):
        combined = combined * _MIX + hashes[shift : shift + count]
    whole = texts[:count] == texts[n - 1 :]
    return combined[whole], texts[:count][whole]


def sort_by_ngram(hashes: np.ndarray, owners: np.ndarray, tags: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Bring together the n-grams that are equal and have the same owner (a document, or a pair of texts).

    `owners` and `tags` ascend. Returns the tags, sorted by owner, n-gram and tag, and whether each is
    the first of its n-gram. All three are packed in one integer, since plain sorting is what numpy does
    fastest; that leaves some 40 bits or more to tell one owner's n-grams apart.
    """
    if not len(hashes):
        return tags, np.zeros(0, bool)
    owner_bits, tag_bits = int(owners[-1]).bit_length() or 1, int(tags[-1]).bit_length()
    keys = hashes >> (owner_bits + tag_bits)
    keys <<= tag_bits
    keys |= tags.view(np.uint64)
    keys |= owners.view(np.uint64) << (64 - owner_bits)
    keys.sort()
    tags = (keys & ((1 << tag_bits) - 1)).view(np.int64)
    keys >>= tag_bits
    first = np.ones(len(keys), bool)
    np.not_equal(keys[1:], keys[:-1], out=first[1:])
    return tags, first


def number_ngrams(hashes: np.ndarray, owners: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """An id for each n-gram, shared with its equals of the same owner, and each id's owner (ascending)."""
    places, first = sort_by_ngram(hashes, owners, np.arange(len(hashes)))
    ids = np.empty(len(hashes), np.int64)
    ids[places] = first.cumsum() - 1
    return ids, owners[places[first]]


def share(part: np.ndarray, whole: np.ndarray) -> np.ndarray:
    """Precision or recall; 0 for an empty text."""
    return part / np.maximum(whole, 1)


def f1(overlap: np.ndarray, summary_size: np.ndarray, reference_size: np.ndarray) -> np.ndarray:
    return share(2 * overlap, summary_size + reference_size)
