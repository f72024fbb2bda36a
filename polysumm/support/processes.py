"""Worker processes on this machine, each replaced if it dies.

ProcessPoolExecutor will not do: its workers share one pipe, so it hangs for ever if one is killed while
answering, and they outlive a parent that is killed.
"""

import gc
import logging
import os
import pickle
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import suppress
from typing import IO, Any, cast

from polysumm.errors import PolysummError
from polysumm.support.console import OBJECTS_BETWEEN_COLLECTIONS

logger = logging.getLogger(__name__)

ATTEMPTS = 3
THREAD_LIMITS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "RAYON_NUM_THREADS")


class Processes:
    """Each of `count` threads hands jobs to a process of its own and waits for the answer."""

    def __init__(self, count: int, threads_each: int) -> None:
        self._threads = ThreadPoolExecutor(count)
        self._environment = os.environ | dict.fromkeys(THREAD_LIMITS, str(threads_each))
        self._environment["PYTHONPATH"] = os.pathsep.join(sys.path)
        self._workers: dict[int, subprocess.Popen[bytes]] = {}
        self._lock = threading.Lock()
        self._closed = False

    def submit(self, job: Callable[[], Any]) -> Future[Any]:
        return self._threads.submit(self._complete, pickle.dumps(job))

    def close(self) -> None:
        """Stop at once, whatever is running."""
        with self._lock:
            self._closed = True
            for worker in self._workers.values():
                worker.kill()
        self._threads.shutdown(cancel_futures=True)
        for worker in self._workers.values():
            _reap(worker)

    def _complete(self, job: bytes) -> Any:
        for attempt in range(ATTEMPTS):
            worker = self._own_worker()
            if attempt:
                logger.warning("a worker died; its work is being redone")
            try:
                _send(job, cast(IO[bytes], worker.stdin))
                answer = pickle.load(cast(IO[bytes], worker.stdout))
            except (OSError, EOFError, pickle.UnpicklingError):
                _reap(worker)
                continue
            result, error = pickle.loads(answer)
            if error:
                raise error
            return result
        raise PolysummError(f"the same work killed {ATTEMPTS} workers in turn, perhaps for lack of memory")

    def _own_worker(self) -> subprocess.Popen[bytes]:
        thread = threading.get_ident()
        with self._lock:
            if self._closed:
                raise CancelledError
            if thread not in self._workers or self._workers[thread].returncode is not None:
                self._workers[thread] = subprocess.Popen(
                    [sys.executable, "-P", "-m", __name__],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    env=self._environment,
                    start_new_session=True,  # Ctrl-C is for the parent alone
                )
            return self._workers[thread]


def _send(message: bytes, pipe: IO[bytes]) -> None:
    """Messages are pickled twice, so that a broken pipe is never mistaken for a fault of the job."""
    pickle.dump(message, pipe)
    pipe.flush()


def _reap(worker: subprocess.Popen[bytes]) -> None:
    with suppress(OSError), worker:  # leaving the block closes its pipes and waits for it
        worker.kill()
    worker.wait()


def _serve() -> None:
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what a library prints must not get among the answers
    with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):  # the parent has gone
        while True:
            _send(_answer(pickle.load(sys.stdin.buffer)), answers)
    os._exit(0)


def _answer(job: bytes) -> bytes:
    try:
        return pickle.dumps((pickle.loads(job)(), None))
    except Exception as error:
        error.add_note(f"In a worker:\n{traceback.format_exc()}")
        return pickle.dumps((None, error))


if __name__ == "__main__":
    _serve()
