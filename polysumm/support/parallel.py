"""One ordered map for one process, several processes or a Dask cluster."""

import argparse
import logging
import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

from polysumm.errors import PolysummError
from polysumm.support.console import positive_int

Item = TypeVar("Item")
Result = TypeVar("Result")

logger = logging.getLogger(__name__)

# Chunks in flight for each worker: enough to keep it busy while an earlier, slower chunk is awaited.
BACKLOG = 3
_MOST_USUAL_PROCESSES = 4

_share = threading.local()


def thread_share() -> int:
    """How many threads a mapped function may use: all cores when it runs alone, its share in a worker."""
    if threads := getattr(_share, "threads", None):
        return threads
    limit = os.environ.get("OMP_NUM_THREADS", "")
    if limit.isdecimal() and int(limit):
        return int(limit)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def usual_processes() -> int:
    """For work that uses workers unasked. Each takes memory, and one reader keeps only a few busy."""
    return min(thread_share(), _MOST_USUAL_PROCESSES)


def add_worker_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("parallel work").add_mutually_exclusive_group()
    group.add_argument(
        "--workers", type=positive_int, default=1, metavar="N", help="processes on this machine"
    )
    group.add_argument("--scheduler", metavar="ADDRESS", help="a Dask scheduler, as tcp://HOST:8786")


@dataclass(frozen=True)
class FileVersion:
    """A file or folder as it is now: the key under which a worker keeps what it has loaded from there.

    A cluster's workers outlive a run, so a file that was replaced must not hit their cache.
    """

    path: Path
    modified: int = field(repr=False)

    @classmethod
    def of(cls, path: str | Path) -> "FileVersion":
        path = Path(path).expanduser().resolve()
        members = filter(Path.exists, path.iterdir()) if path.is_dir() else []
        return cls(path, max(each.stat().st_mtime_ns for each in [path, *members]))


def chunks_of(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    remaining = iter(items)
    while chunk := list(islice(remaining, size)):
        yield chunk


def bounded_chunks(
    items: Iterable[Item], size: int, characters: int, length: Callable[[Item], int]
) -> Iterator[list[Item]]:
    """A chunk ends at `size` items, or with the item that brings its `length` to `characters`."""
    chunk, total = [], 0
    for item in items:
        chunk.append(item)
        total += length(item)
        if len(chunk) == size or total >= characters:
            yield chunk
            chunk, total = [], 0
    if chunk:
        yield chunk


@dataclass(frozen=True)
class Workers:
    count: int = 1
    scheduler: str | None = None

    @classmethod
    def from_args(cls, args: argparse.Namespace) -> "Workers":
        return cls(args.workers, args.scheduler)

    def map(
        self, function: Callable[[list[Item]], list[Result]], items: Iterable[Item], chunk_size: int = 64
    ) -> Iterator[Result]:
        """Stream the results of `function`. It is picklable, and gets the same chunks however many work."""
        for results in self.apply(function, chunks_of(items, chunk_size)):
            yield from results

    def apply(self, function: Callable[[Item], Result], tasks: Iterable[Item]) -> Iterator[Result]:
        """`function(task)` for each task, in order, with few tasks in memory at a time."""
        if self.count == 1 and not self.scheduler:
            yield from map(function, tasks)
            return
        with _cluster(self.scheduler) if self.scheduler else _processes(self.count) as pool:
            remaining = iter(tasks)
            futures: deque[Any] = deque()
            while True:
                for task in islice(remaining, max(0, BACKLOG * pool.size() - len(futures))):
                    # Wrapped, because Dask searches bare arguments for tasks and keys of its own.
                    futures.append(pool.submit(partial(_run, function, task, pool.threads_each)))
                if not futures:
                    return
                yield futures.popleft().result()


@dataclass(frozen=True)
class _Pool:
    """Either kind redoes the work of a worker that dies."""

    # Takes a job, and returns a future: the standard library's or Dask's.
    submit: Callable[[Callable[[], Any]], Any]
    size: Callable[[], int]
    threads_each: int


def _run(function: Callable[[Item], Result], task: Item, threads: int) -> Result:
    _share.threads = threads
    return function(task)


@contextmanager
def _processes(count: int) -> Iterator[_Pool]:
    from polysumm.support.processes import Processes

    threads = max(1, thread_share() // count)
    with closing(Processes(count, threads)) as processes:
        yield _Pool(processes.submit, lambda: count, threads)


@contextmanager
def _cluster(address: str) -> Iterator[_Pool]:
    from concurrent.futures import CancelledError

    try:
        from distributed import Client, KilledWorker
        from distributed.comm import CommClosedError, resolve_address
    except ModuleNotFoundError:
        raise PolysummError("--scheduler needs Dask; install Polysumm's dask extra") from None

    for name in ("distributed", "distributed.client"):  # they log pages of tracebacks on losing the scheduler
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        resolve_address(address)  # a Client that is given a malformed address takes a minute to go away
        client = Client(address, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise PolysummError(f"{address}: cannot reach a Dask scheduler there: {error}") from None
    with client:
        try:
            if not client.nthreads():
                logger.warning("%s: waiting for a worker to join", address)
            # Dask runs one task on each of a worker's threads, so a task's share is one.
            yield _Pool(partial(client.submit, pure=False), lambda: sum(client.nthreads().values()) or 1, 1)
        except KilledWorker:
            raise PolysummError(
                f"{address}: the same work killed several workers, perhaps for lack of memory"
            ) from None
        except (CancelledError, CommClosedError):
            raise PolysummError(f"{address}: the scheduler has gone, or has cancelled the work") from None
