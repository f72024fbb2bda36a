"""One ordered map for one process, several processes or a Dask cluster."""

import argparse
import logging
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from itertools import chain, islice
from typing import TYPE_CHECKING, TypeVar

from polysumm.console import positive_int
from polysumm.errors import PolysummError

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future
    from multiprocessing.connection import Connection

Item = TypeVar("Item")
Result = TypeVar("Result")

logger = logging.getLogger(__name__)

# Chunks in flight for each worker: enough to keep it busy while an earlier, slower chunk is awaited.
BACKLOG = 3
# How often one chunk may see a local worker die before the run gives up.
ATTEMPTS = 3

_share = threading.local()


def thread_share() -> int:
    """How many threads a mapped function may use: all cores when it runs alone, its share in a worker."""
    if threads := getattr(_share, "threads", None):
        return threads
    limit = os.environ.get("OMP_NUM_THREADS", "")
    if limit.isdecimal() and int(limit):
        return int(limit)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def add_worker_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("parallel work").add_mutually_exclusive_group()
    group.add_argument(
        "--workers", type=positive_int, default=1, metavar="N", help="processes on this machine"
    )
    group.add_argument("--scheduler", metavar="ADDRESS", help="a Dask scheduler, as tcp://HOST:8786")


def chunks_of(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    remaining = iter(items)
    while chunk := list(islice(remaining, size)):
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
        """Stream the results of `function`, which is picklable and gets the same chunks however many work."""
        return chain.from_iterable(self.apply(function, chunks_of(items, chunk_size)))

    def apply(self, function: Callable[[Item], Result], tasks: Iterable[Item]) -> Iterator[Result]:
        """`function(task)` for each task, in order, with few tasks in memory at a time."""
        if self.count == 1 and not self.scheduler:
            yield from map(function, tasks)
            return
        from concurrent.futures import BrokenExecutor

        remaining = iter(tasks)
        unfinished: deque[Item] = deque()
        deaths = 0
        while True:
            try:
                with self._pool() as pool:
                    for result in _in_order(pool, function, unfinished, remaining):
                        deaths = 0
                        yield result
                return
            except BrokenExecutor:  # Dask replaces a dead worker's tasks itself; a local pool does not
                deaths += 1
                if deaths == ATTEMPTS:
                    raise PolysummError("workers keep dying, perhaps out of memory; try fewer") from None
                logger.warning("a worker died; its work is being redone")

    def _pool(self) -> AbstractContextManager["_Pool"]:
        return _cluster(self.scheduler) if self.scheduler else _processes(self.count)


@dataclass(frozen=True)
class _Pool:
    executor: "Executor"
    size: Callable[[], int]
    threads_each: int


def _in_order(
    pool: _Pool, function: Callable[[Item], Result], unfinished: deque[Item], remaining: Iterator[Item]
) -> Iterator[Result]:
    """Run `unfinished`, then `remaining`. A task stays in `unfinished` until its result is handed on."""

    def submit(task: Item) -> "Future[Result]":
        return pool.executor.submit(_run, function, task, pool.threads_each)

    futures = deque(map(submit, unfinished))
    while True:
        for task in islice(remaining, max(0, BACKLOG * pool.size() - len(futures))):
            unfinished.append(task)
            futures.append(submit(task))
        if not futures:
            return
        result = futures.popleft().result()
        unfinished.popleft()
        yield result


def _run(function: Callable[[Item], Result], task: Item, threads: int) -> Result:
    _share.threads = threads
    return function(task)


@contextmanager
def _processes(count: int) -> Iterator[_Pool]:
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    threads = max(1, thread_share() // count)
    context = multiprocessing.get_context("spawn")  # a fork would inherit the run times' locks
    lifeline, held = context.Pipe(duplex=False)
    executor = ProcessPoolExecutor(count, context, _start_worker, (lifeline, threads))
    try:
        yield _Pool(executor, lambda: count, threads)
    finally:
        held.close()
        executor.shutdown(cancel_futures=True)
        lifeline.close()


def _start_worker(lifeline: "Connection", threads: int) -> None:
    """Leave Ctrl-C to the parent, and end when it lets go of the pipe, even by being killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for name in ("OMP_NUM_THREADS", "RAYON_NUM_THREADS"):
        os.environ[name] = str(threads)

    def watch() -> None:
        lifeline.poll(None)
        os._exit(0)

    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _cluster(address: str) -> Iterator[_Pool]:
    try:
        from distributed import Client, KilledWorker
    except ModuleNotFoundError:
        raise PolysummError("--scheduler needs Dask; install Polysumm's dask extra") from None

    with Client(address, set_as_default=False) as client:
        try:
            # Dask runs one task on each of a worker's threads, so a task's share is one.
            yield _Pool(client.get_executor(pure=False), lambda: sum(client.nthreads().values()) or 1, 1)
        except KilledWorker:
            raise PolysummError(f"{address}: workers keep dying, perhaps out of memory") from None
