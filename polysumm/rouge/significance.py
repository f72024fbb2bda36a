"""Bootstrap intervals and the paired test, as draws that can be averaged over languages.

Both use a bit generator's raw output, which numpy keeps the same from release to release.
"""

from collections.abc import Iterator

import numpy as np

_BLOCK_CELLS = 1 << 15


def bootstrap_means(values: np.ndarray, resamples: int, bits: np.random.BitGenerator) -> np.ndarray:
    """Means of `values` (document, column) over documents drawn with replacement: (resample, column)."""
    count = len(values)
    columns = np.asfortranarray(values)  # a product with few columns is then twice as fast
    means = []
    for rows in _blocks(resamples, count):
        # Each raw number gives two draws below 2 ** 32, which are then scaled to below `count`.
        halves = bits.random_raw((rows, (count + 1) // 2)).view(np.uint32)
        drawn = halves[:, :count].astype(np.int64)
        drawn *= count
        drawn >>= 32
        if rows > 1:  # so that one call counts each resample's draws apart
            drawn += count * np.arange(rows)[:, None]
        times = np.bincount(drawn.ravel(), minlength=rows * count).reshape(rows, count)
        means.append(times.astype(float) @ columns)
    return np.concatenate(means) / count


def interval(means: np.ndarray) -> np.ndarray:
    """The central 95% of `bootstrap_means`: (column, low high)."""
    ordered = np.sort(means, axis=0)
    tail = len(means) // 40
    return ordered[[tail, -1 - tail]].T


def swapped_means(differences: np.ndarray, resamples: int, bits: np.random.BitGenerator) -> np.ndarray:
    """The mean of `differences` (document, column) when a coin swaps the two systems in each document."""
    count = len(differences)
    kept = []
    for rows in _blocks(resamples, count):
        random_bytes = bits.random_raw((rows, (count + 63) // 64)).view(np.uint8)
        coins = np.unpackbits(random_bytes, axis=1, count=count)
        kept.append(coins.astype(float) @ differences)
    # What is not kept is swapped, and counts with the other sign.
    return (2 * np.concatenate(kept) - differences.sum(0)) / count


def p_value(observed: np.ndarray, swapped: np.ndarray) -> np.ndarray:
    """Approximate randomization, two-sided: how often chance gives a difference as large as `observed`."""
    as_large = np.abs(swapped) >= np.abs(observed) - 1e-9
    return (1 + as_large.sum(0)) / (1 + len(swapped))


def _blocks(resamples: int, count: int) -> Iterator[int]:
    rows = max(1, _BLOCK_CELLS // count)
    for done in range(0, resamples, rows):
        yield min(rows, resamples - done)
