"""What can be said of a sentence in any language: its place, its length, and how its words recur."""

from collections.abc import Sequence

import numpy as np

SIGNAL_COUNT = 37
# Bounds the work on a sentence that never ends.
_MOST_TOKENS = 256


def sentence_signals(sentences: Sequence[np.ndarray], offset: int) -> np.ndarray:
    """(sentences, SIGNAL_COUNT), from the token ids of a section that starts at sentence `offset`."""
    count = len(sentences)
    sentences = [ids[:_MOST_TOKENS] for ids in sentences]
    lengths = np.array([len(ids) for ids in sentences])
    tokens = np.concatenate(sentences).astype(np.int64)
    owners = np.repeat(np.arange(count), lengths)
    inside = owners[1:] == owners[:-1]
    pairs = (tokens[:-1] << 32 | tokens[1:])[inside]
    words, bigrams = _presence(tokens, owners, count), _presence(pairs, owners[1:][inside], count)
    measures = np.column_stack([np.log1p(lengths) - 3, *_similarities(words), *_echo(words), *_echo(bigrams)])
    relative = (measures - measures.mean(0)) / (measures.std(0) + 0.02)
    index = np.arange(count) + offset
    place = [index == 0, index == 1, index == 2, 1 / (1 + index), np.log1p(np.minimum(index, 50)) / 2]
    size = [np.minimum(index / count, 1), np.full(count, np.log(count) - 2.5)]
    return np.column_stack([*place, *size, measures, relative]).astype(np.float32)


def _presence(terms: np.ndarray, owners: np.ndarray, count: int) -> np.ndarray:
    """(sentences, distinct terms): 1 where a sentence has the term."""
    distinct, columns = np.unique(terms, return_inverse=True)
    present = np.zeros((count, len(distinct)), np.float32)
    present[owners, columns] = 1
    return present


def _similarities(present: np.ndarray) -> list[np.ndarray]:
    """A sentence that sums up is like those after it, and unlike those before it."""
    count = len(present)
    spread = present.sum(0)
    weighted = present * np.log((count + 1) / spread)
    shared = weighted[:, spread > 1] / (np.linalg.norm(weighted, axis=1, keepdims=True) + 1e-6)
    # einsum, as a BLAS product would start threads of its own inside ours.
    similar = 5 * np.einsum("it,jt->ij", shared, shared)
    later, earlier = np.triu(similar, 1), np.tril(similar, -1)
    before = np.arange(count)
    return [
        3 * (later + earlier).sum(1) / max(count - 1, 1),
        3 * later.sum(1) / np.maximum(before[::-1], 1),
        3 * earlier.sum(1) / np.maximum(before, 1),
        later.max(1),
        earlier.max(1),
        earlier[:, 0],
    ]


def _echo(present: np.ndarray) -> list[np.ndarray]:
    """How often a sentence's terms stand in other sentences, for all of them and for those it brings in."""
    echo = np.log(present.sum(0))
    brought_in = present * (present.cumsum(0) == 1)
    terms = np.maximum(present.sum(1), 1)
    return [
        2 * (present * echo).sum(1) / terms,
        2 * (present * (echo > 0)).sum(1) / terms,
        2 * (brought_in * echo).sum(1) / terms,
        brought_in.sum(1) / terms,
    ]
