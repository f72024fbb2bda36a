"""Files: their suffixes and digests, and output that appears whole or not at all, never over an input."""

import glob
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

_MOST_LINKS = 40


def suffix_of(path: PathLike) -> str:
    """In lower case, and looking past .gz."""
    return Path(Path(path).name.lower().removesuffix(".gz")).suffix


def file_digest(path: PathLike) -> str:
    with Path(path).open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def refuse_folder(output: PathLike) -> None:
    """Fail if a file is to be written under a folder's name. Path itself would drop a final slash."""
    if os.path.basename(output) in ("", os.curdir) or Path(output).is_dir():  # noqa: PTH119
        raise PolysummError(f"{output}: that names a folder, but the output is one file; name a file in it")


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
            if not clash and (link := _link_into(target, Path(name))):
                clash, name = True, link
        if clash:
            raise PolysummError(f"{output}: writing here would overwrite the input {name}")


def _link_into(target: Path, folder: Path) -> Path | None:
    """A link anywhere in `folder` that leads to `target`, or to a file in it."""
    paths = (Path(parent, name) for parent, _, names in os.walk(folder) for name in names)
    links = filter(Path.is_symlink, paths)
    return next((link for link in links if Path(os.path.realpath(link)).is_relative_to(target)), None)


def is_stream(path: PathLike | None) -> bool:
    """Whether output goes straight to `path`, as to a pipe, a device or /dev/stdout, and replaces no file."""
    if path is None or path == "-" or _descriptor_of(Path(path)) is not None:
        return True
    return Path(path).exists() and not Path(path).is_file()


def _descriptor_of(path: Path) -> int | None:
    """The number of the open file that a name such as /dev/stdout or /dev/fd/3 stands for."""
    for _ in range(_MOST_LINKS):
        if path.name.isdecimal() and path.parent.resolve() == Path("/dev/fd").resolve():
            return int(path.name)
        if not path.is_symlink():
            break
        path = path.parent / path.readlink()
    return None


@contextmanager
def output_file(path: PathLike | None, inputs: Iterable[PathLike] = ()) -> Iterator[IO[bytes]]:
    """A binary stream to `path` (gzipped if it ends in .gz), or to standard output for None or "-"."""
    if path is None or path == "-":
        yield sys.stdout.buffer
        return
    refuse_folder(path)
    refuse_overwriting(path, inputs)
    if is_stream(path):
        # Opened anew by its name, a file that the shell is appending to would be emptied.
        descriptor = _descriptor_of(Path(path))
        with _naming(path), open(path if descriptor is None else os.dup(descriptor), "wb") as stream:  # noqa: PTH123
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
        if target.exists():  # Windows renames nothing onto a folder, not even onto an empty one
            target.rename(replaced)
        draft.rename(target)


@contextmanager
def _draft(target: Path) -> Iterator[Path]:
    """An unused hidden name beside `target`; whatever is left under it is removed."""
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{target.name}.{secrets.token_hex(4)}.partial")
    try:
        yield draft
    finally:
        _remove(draft)


def remove_drafts(target: Path) -> None:
    """Remove what killed processes left of `target`. No other process may be writing it."""
    for draft in target.parent.glob(f".{glob.escape(target.name)}.{'?' * 8}.partial"):
        _remove(draft)


def _remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


@contextmanager
def _naming(path: PathLike) -> Iterator[None]:
    """A failed write, as on a full disk, does not say which file it was."""
    try:
        yield
    except OSError as error:
        if error.errno and not error.filename:
            error.filename = os.fspath(path)
        raise
