"""Average-linkage clustering."""

import numpy as np


def clusters_of(similarities: np.ndarray, least: float) -> list[list[int]]:
    """Two clusters merge while their members' mean similarity is `least` or more.

    `similarities` is (items, items), and is overwritten. A chain of nearest neighbours is followed to a pair
    that are each other's, so the time grows with the square of the items.
    """
    np.fill_diagonal(similarities, -np.inf)
    growing = {item: [item] for item in range(len(similarities))}
    is_growing = np.ones(len(similarities), bool)
    finished: list[list[int]] = []
    chain: list[int] = []
    while growing:
        chain = chain or [next(iter(growing))]
        last = chain[-1]
        row = np.where(is_growing, similarities[last], -np.inf)
        nearest = int(row.argmax())
        if row[nearest] < least:
            finished.append(growing.pop(chain.pop()))
            is_growing[last] = False
        elif len(chain) > 1 and row[chain[-2]] == row[nearest]:
            other = chain[-2]
            del chain[-2:]
            share = len(growing[last]) / (len(growing[last]) + len(growing[other]))
            merged = share * similarities[last] + (1 - share) * similarities[other]
            similarities[other] = similarities[:, other] = merged
            growing[other] += growing.pop(last)
            is_growing[last] = False
        else:
            chain.append(nearest)
    return finished
