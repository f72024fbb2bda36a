"""Run one side of a comparison in a process of its own, and measure it."""

import multiprocessing
import os
import select
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

# The start of a peer's script. NLTK imports these where they are installed, and is slow to start for it.
WITHOUT_EXTRAS = "import sys; sys.modules.update(scipy=None, sklearn=None)"
_SECONDS_BETWEEN_LOOKS = 0.02


@dataclass(frozen=True)
class Run:
    seconds: float
    peak_megabytes: float
    output: Any


@dataclass(frozen=True)
class Comparison:
    work: str
    peer_name: str
    ours: Run
    peer: Run
    # How the outputs compare, measured: "ROUGE-Lsum 17.1 / 17.2", "same labels".
    quality: str

    @property
    def ratio(self) -> float:
        return self.peer.seconds / self.ours.seconds


def run_function(prepare: Callable[..., Callable[[], Any]], *args: Any) -> Run:
    """Call `prepare(*args)`, a module-level function, in a new process, and time the function it returns."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_timed, prepare, *args).result()


def _timed(prepare: Callable[..., Callable[[], Any]], *args: Any) -> Run:
    work = prepare(*args)
    start = time.perf_counter()
    output = work()
    return Run(time.perf_counter() - start, _peak_megabytes(os.getpid()), output)


def run_command(command: Sequence[object]) -> Run:
    """Time a whole command, start-up included. Its program is looked up beside this Python first."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as log:
        start = time.perf_counter()
        process = subprocess.Popen(
            list(map(str, command)), stdout=output, stderr=log, env=os.environ | {"PATH": path}
        )
        peak = 0.0
        with os.fdopen(os.pidfd_open(process.pid)) as end:
            while not select.select([end], [], [], _SECONDS_BETWEEN_LOOKS)[0]:
                peak = max(peak, _peak_megabytes(process.pid))
        process.wait()
        seconds = time.perf_counter() - start
        output.seek(0)
        log.seek(0)
        if process.returncode:
            raise RuntimeError(f"{command[0]} failed:\n{log.read()[-3000:]}")
        return Run(seconds, peak, output.read())


def _peak_megabytes(pid: int) -> float:
    """The sum of Linux's high-water marks for a process and its workers. getrusage would count its parent."""
    try:
        lines = Path(f"/proc/{pid}/status").read_text().splitlines()
        children = " ".join(path.read_text() for path in Path(f"/proc/{pid}/task").glob("*/children"))
    except OSError:  # it has just ended
        return 0.0
    own = next((int(line.split()[1]) / 1024 for line in lines if line.startswith("VmHWM")), 0.0)
    return own + sum(_peak_megabytes(int(child)) for child in children.split())
