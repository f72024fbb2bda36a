"""Keep the finished summaries of a slow run that stops early."""

import logging
from collections.abc import Callable, Iterable, Iterator
from itertools import count
from pathlib import Path
from typing import IO

from polysumm.errors import PolysummError
from polysumm.support.files import is_stream, output_file
from polysumm.text.summary import Summary
from polysumm.writers.wording import counted

logger = logging.getLogger(__name__)


def write_finished(
    summaries: Iterable[Summary],
    output: str | None,
    inputs: list[str],
    write: Callable[..., None],
) -> None:
    """Write as `output_file` does; but at an error or a signal, close the format properly before raising."""
    stop: BaseException | None = None

    def until_stopped(stream: IO[bytes]) -> Iterator[Summary]:
        nonlocal stop
        has_any = False
        try:
            for summary in summaries:
                has_any = True
                yield summary
                stream.flush()
        except (KeyboardInterrupt, SystemExit, PolysummError, OSError) as error:
            if not has_any:
                raise
            stop = error

    with output_file(output, inputs) as stream:
        finished: Iterable[Summary] = until_stopped(stream)
        if output and not is_stream(output):
            finished = list(finished)
            if stop:
                _keep(finished, Path(output), write)
                raise stop
        write(finished, stream=stream)
    if stop:
        raise stop


def _keep(finished: list[Summary], output: Path, write: Callable[..., None]) -> None:
    """They replace no file, since that may be the whole output of an earlier run."""
    others = (output.with_name(f"unfinished-{number}-{output.name}") for number in count(1))
    path = next(each for each in others if not each.exists()) if output.exists() else output
    with output_file(path) as stream:
        write(finished, stream=stream)
    logger.info(
        "the run stopped after %s; the output so far is in %s", counted(len(finished), "document"), path
    )
