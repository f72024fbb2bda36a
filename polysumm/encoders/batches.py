"""Batches for a graph that has no mask."""

from collections import defaultdict
from collections.abc import Sequence, Sized

from polysumm.support.parallel import chunks_of

_TOKENS_IN_A_CALL = 512


def equally_long(texts: Sequence[Sized]) -> list[list[int]]:
    """The texts' indices. Equally long texts run together, so that no time goes into padding."""
    by_length = defaultdict(list)
    for index, ids in enumerate(texts):
        by_length[len(ids)].append(index)
    return [
        batch
        for length, indices in by_length.items()
        for batch in chunks_of(indices, max(_TOKENS_IN_A_CALL // length, 1))
    ]
