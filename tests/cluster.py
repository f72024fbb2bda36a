"""A real Dask scheduler with its workers, on loopback."""

import json
import os
import signal
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

from distributed import Client

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.01)
    return result


class Cluster:
    def __init__(self, folder):
        self.folder = folder
        self.processes = []
        self._start("scheduler", "--port", "0")

    def __enter__(self):
        try:
            self.client = Client(
                scheduler_file=self.folder / "scheduler.json", set_as_default=False, timeout=120
            )
        except BaseException:
            self._stop()
            raise
        self.address = json.loads((self.folder / "scheduler.json").read_text())["address"]
        return self

    def __exit__(self, *_):
        self.client.close()
        self._stop()

    def ensure_workers(self, count):
        running = sum(process.poll() is None for process in self.processes[1:])
        for _ in range(count - running):
            self._start("worker", "--nthreads", "1", "--no-nanny", "--local-directory", self.folder)
        wait_until(lambda: len(self.client.nthreads()) == count)

    @contextmanager
    def losing_a_worker(self):
        """Work that starts in the block loses a worker after it, at a time when that worker has a task."""
        address, pid = min(self.client.run(os.getpid).items())
        (victim,) = (process for process in self.processes if process.pid == pid)
        victim.send_signal(signal.SIGSTOP)  # so that it cannot finish before it is killed
        try:
            yield
            wait_until(lambda: self.client.processing()[address])
        finally:
            victim.kill()
            victim.wait()

    def _start(self, role, *options):
        with (self.folder / "log").open("ab") as log:
            process = subprocess.Popen(
                ["dask", role, "--scheduler-file", "scheduler.json", *LOOPBACK, *options],
                cwd=self.folder,
                env=os.environ | {"PYTHONPATH": str(Path(__file__).parents[1]), "OMP_NUM_THREADS": "1"},
                stdout=log,
                stderr=log,
            )
        self.processes.append(process)
        return process

    def _stop(self):
        for process in self.processes:
            process.kill()
            process.wait()
