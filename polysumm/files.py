"""Files: their suffixes and digests, and output that appears whole or not at all, never over an input."""

import gzip
import hashlib
import os
import secrets
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, cast

from polysumm.errors import PolysummError

PathLike = str | os.PathLike[str]


def suffix_of(path: PathLike) -> str:
    """In lower case, and looking past .gz."""
    return Path(Path(path).name.lower().removesuffix(".gz")).suffix


def file_digest(path: PathLike) -> str:
    with Path(path).open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def refuse_overwriting(output: PathLike, inputs: Iterable[PathLike]) -> None:
    """Fail if writing `output` would replace one of `inputs`, or a file or folder among them."""
    target = Path(output).resolve()
    if not (target.is_file() or target.is_dir()):
        return
    for name in inputs:
        if name == "-":
            clash = os.path.samestat(os.fstat(0), target.stat())
        else:
            source = Path(name).resolve()
            clash = source.is_relative_to(target) or target.is_relative_to(source)
        if clash:
            raise PolysummError(f"{output}: writing here would overwrite the input {name}")


@contextmanager
def output_file(path: PathLike | None, inputs: Iterable[PathLike] = ()) -> Iterator[IO[bytes]]:
    """A binary stream to `path` (gzipped if it ends in .gz), or to standard output for None or "-"."""
    if path is None or path == "-":
        yield sys.stdout.buffer
        return
    refuse_overwriting(path, inputs)
    if Path(path).exists() and not Path(path).is_file():  # a pipe or a device must not be replaced
        with _naming(path), Path(path).open("wb") as stream:
            yield stream
        return
    target = Path(path).resolve()
    with _draft(target) as draft:
        with _naming(path), draft.open("wb") as stream:
            if Path(path).suffix.lower() == ".gz":
                with gzip.GzipFile("", "wb", 6, stream, mtime=0) as zipped:
                    yield cast(IO[bytes], zipped)
            else:
                yield stream
            stream.flush()
            os.fsync(stream.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)


@contextmanager
def output_directory(path: PathLike, marker: str, inputs: Iterable[PathLike] = ()) -> Iterator[Path]:
    """A folder to fill, which becomes `path` on success.

    An existing folder is replaced only if it is empty, or an earlier output (it holds the file
    `marker`) with nothing in it that the new one lacks: files that a user added are never lost.
    """
    refuse_overwriting(path, inputs)
    target = Path(path).resolve()
    old = {entry.name for entry in target.iterdir()} if target.exists() else set()
    if old and marker not in old:
        raise PolysummError(f"{path}: the folder holds other files; name a new or empty one")
    with _draft(target) as draft, _draft(target) as replaced:
        with _naming(path):
            draft.mkdir()
            yield draft
        if lost := sorted(old - {entry.name for entry in draft.iterdir()}):
            raise PolysummError(f"{path}: replacing the folder would delete {lost[0]}; name a new one")
        if old:
            target.rename(replaced)
        draft.replace(target)


@contextmanager
def _draft(target: Path) -> Iterator[Path]:
    """An unused hidden name beside `target`; whatever is left under it is removed."""
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{target.name}.{secrets.token_hex(4)}.partial")
    try:
        yield draft
    finally:
        if draft.is_dir():
            shutil.rmtree(draft)
        else:
            draft.unlink(missing_ok=True)


@contextmanager
def _naming(path: PathLike) -> Iterator[None]:
    """A failed write, as on a full disk, does not say which file it was."""
    try:
        yield
    except OSError as error:
        if error.errno and not error.filename:
            error.filename = os.fspath(path)
        raise
