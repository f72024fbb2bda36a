"""Functions for workers to run. Workers import them, so they are apart from the tests."""

import os
import signal
import time
from dataclasses import dataclass
from pathlib import Path

from polysumm.errors import PolysummError
from polysumm.support.parallel import thread_share


def describe(numbers):
    time.sleep(0.2 if 0 in numbers else 0)  # later chunks finish first
    print("noise on standard output", flush=True)
    return [(number, [str(number)], len(numbers)) for number in numbers]


def threads(numbers):
    return [(thread_share(), os.environ["OMP_NUM_THREADS"]) for _ in numbers]


def refuse_seven(numbers):
    if 7 in numbers:
        raise PolysummError("numbers:8: seven")
    return numbers


def die(numbers):
    os.kill(os.getpid(), signal.SIGKILL)


def sleep(numbers):
    time.sleep(600)


@dataclass(frozen=True)
class DieOnce:
    marker: Path

    def __call__(self, numbers):
        if 20 in numbers and not self.marker.exists():
            self.marker.touch()
            die(numbers)
        return numbers
