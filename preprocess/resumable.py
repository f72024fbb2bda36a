"""The output of a long step: whole or absent, and taken up again after an interruption."""

import hashlib
import logging
import shutil
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from polysumm import __version__
from polysumm.support.console import progress
from polysumm.support.files import (
    PathLike,
    file_digest,
    is_stream,
    output_file,
    refuse_folder,
    refuse_overwriting,
)
from polysumm.support.parallel import Workers, chunks_of

Item = TypeVar("Item")

logger = logging.getLogger(__name__)


def write_resumably(
    output: PathLike | None,
    function: Callable[[list[Item]], list[bytes]],
    items: Iterable[Item],
    workers: Workers,
    *,
    inputs: Sequence[PathLike],
    resources: Sequence[PathLike] = (),
    chunk_size: int = 64,
) -> None:
    """Write the lines that `function` makes of `items`, which are read from the files `inputs`.

    Each finished chunk is kept beside the output under a digest of all that it depends on: the `repr` of
    its items and of `function`, and the bytes of `resources`, the files that `function` itself reads.
    """
    protected = [*inputs, *resources]
    if output is None or is_stream(output):
        with output_file(output, protected) as stream:  # what went down a pipe cannot be taken up again
            stream.writelines(progress(workers.map(function, items, chunk_size), unit=" documents"))
        return

    refuse_folder(output)
    refuse_overwriting(output, protected)
    folder = Path(output).with_name(f".{Path(output).name}.resume")
    settings = repr((__version__, function, [file_digest(path) for path in resources]))
    parts: list[Path] = []
    awaited: deque[Path] = deque()

    def unfinished_chunks() -> Iterator[list[Item]]:
        for chunk in chunks_of(items, chunk_size):
            parts.append(folder / hashlib.sha256(f"{settings}{chunk!r}".encode()).hexdigest())
            if parts[-1].exists():
                bar.update(len(chunk))
            else:
                awaited.append(parts[-1])
                yield chunk

    if folder.exists():
        logger.info("%s: resuming; finished work is reused where input and settings are unchanged", output)
    try:
        with progress(unit=" documents") as bar:
            for lines in workers.apply(function, unfinished_chunks()):
                with output_file(awaited.popleft()) as stream:
                    stream.writelines(lines)
                bar.update(len(lines))
    finally:
        with suppress(OSError):
            folder.rmdir()  # only if it is empty
    with output_file(output, protected) as stream:
        stream.writelines(part.read_bytes() for part in parts)
    shutil.rmtree(folder, ignore_errors=True)
