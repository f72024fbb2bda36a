"""Several calls of one network at once. ONNX Runtime lets other threads run while it computes."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, islice
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


def side_by_side(function: Callable[[Item], Result], items: Iterable[Item], threads: int) -> Iterator[Result]:
    """The results, in order. The threads start on the first items while the later ones are being made."""
    remaining = iter(items)
    first = list(islice(remaining, 2))
    items = chain(first, remaining)
    if min(threads, len(first)) <= 1:
        yield from map(function, items)
        return
    pool = ThreadPoolExecutor(threads)
    try:
        yield from pool.map(function, items)
    finally:
        pool.shutdown(cancel_futures=True)  # Ctrl-C need not wait for a whole book
