"""Run a converted model on many texts, in batches of like length and on all cores."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from polysumm.request import Runtime
from polysumm.seq2seq.folders import family_of
from polysumm.seq2seq.opening import AS_STORED, one_line_errors, open_translator, require_runtime
from polysumm.support.parallel import chunks_of

# Their activations pass fp16's highest number, and they then write nonsense. Their weights do not.
_OVERFLOW_IN_FP16 = ("t5", "mt5", "pegasus")


class Task(NamedTuple):
    source: list[str]
    # The tokens that the output is made to begin with.
    start: list[str]
    # The output's length in tokens. It may reach the highest `longest` in its batch.
    shortest: int
    longest: int
    # If more than the beam's size, the search goes on until so many have ended.
    hypotheses: int = 1


class Network:
    def __init__(self, folder: Path, runtime: Runtime) -> None:
        require_runtime(runtime)
        may_be_fp16 = runtime.device != "cpu" and runtime.precision in ("fp16", AS_STORED)
        if may_be_fp16 and family_of(folder) in _OVERFLOW_IN_FP16:
            runtime = replace(runtime, precision="fp32")
        self._folder, self._runtime = folder, runtime
        self._translator: Any = None

    def write(self, tasks: Sequence[Task], batch_size: int, **search: Any) -> list[list[list[str]]]:
        """Each task's hypotheses, best first. `search` has options of CTranslate2's `translate_batch`."""

        def shared_in_a_batch(index: int) -> tuple[int, int]:
            return tasks[index].shortest, tasks[index].hypotheses

        order = sorted(
            range(len(tasks)), key=lambda index: (shared_in_a_batch(index), len(tasks[index].source))
        )
        groups = (group for _, group in groupby(order, key=shared_in_a_batch))
        batches = [batch for group in groups for batch in chunks_of(group, batch_size)]
        results: dict[int, Any] = {}
        if batches:
            self._open(min(len(batches), self._runtime.threads if self._runtime.device == "cpu" else 1))
        with one_line_errors(f"{self._folder}: the model failed on {self._runtime.device}"):
            for batch in reversed(batches):  # the longest first, so that the cores finish together
                pending = self._start([tasks[index] for index in batch], search)
                results.update(zip(batch, pending, strict=True))
            return [results[index].result().hypotheses for index in range(len(tasks))]

    def _open(self, side_by_side: int) -> None:
        if self._translator is None or self._translator.num_translators < side_by_side:
            self._translator = None  # so that the weights are not held twice
            self._translator = open_translator(self._folder, self._runtime, side_by_side)

    def _start(self, batch: list[Task], search: dict[str, Any]) -> list[Any]:
        return self._translator.translate_batch(
            [task.source for task in batch],
            [task.start for task in batch] if batch[0].start else None,
            max_input_length=0,
            min_decoding_length=batch[0].shortest,
            max_decoding_length=max(task.longest for task in batch),
            num_hypotheses=batch[0].hypotheses,
            patience=max(batch[0].hypotheses / search["beam_size"], 1),
            asynchronous=True,
            **search,
        )
