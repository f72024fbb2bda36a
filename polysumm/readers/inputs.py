"""The files, folders and addresses that a user names, as the files to read."""

import glob
import logging
import os
import re
import shutil
from collections import Counter
from contextlib import AbstractContextManager, nullcontext
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from polysumm.errors import PolysummError
from polysumm.readers.formats import FORMAT_BY_SUFFIX
from polysumm.readers.source import NoSpeech, Source, name_of, open_source
from polysumm.support.files import PathLike, suffix_of

logger = logging.getLogger(__name__)

_ADDRESS = re.compile(r"https?://", re.IGNORECASE)
# Hidden files, and the ones with which Word locks a document that is open.
_PASSED_OVER = (".", "~$")
# Apple Mail exports a mailbox as a folder "Name.mbox" that holds this file and an index.
_APPLE_MAILBOX = "mbox"
# In a folder, a picture is often a mere logo or figure, and a recording may be a song.
_EXCUSED: dict[str | None, tuple[type[PolysummError], ...]] = {
    "image": (PolysummError,),
    "recording": (NoSpeech,),
}
_UNKNOWN = "of a kind that is not read"


class InputFile(NamedTuple):
    path: PathLike
    # What its documents' default ids start with.
    label: str
    is_address: bool = False
    # The errors for which it is skipped with a note.
    excused: tuple[type[PolysummError], ...] = ()

    def open(self, encoding: str | None) -> AbstractContextManager[Source]:
        if not self.is_address:
            return open_source(self.path, encoding)
        from polysumm.readers.download import download

        return nullcontext(download(str(self.path), encoding))


def expanded(names: list[str]) -> list[str]:
    """With the files that match in place of a pattern such as "*.pdf", which Windows' shells pass on."""
    paths = []
    for name in names:
        is_literal = _ADDRESS.match(name) or os.path.lexists(name)
        matches = [] if is_literal else sorted(glob.glob(name))  # noqa: PTH207  it may be absolute
        paths += matches or [name]
    return paths


def files_of(inputs: list[PathLike], *, any_suffix: bool, fetch: bool) -> list[InputFile]:
    """A missing file is an error now, rather than after hours of work on the others."""
    files = []
    for name in inputs:
        if fetch and isinstance(name, str) and _ADDRESS.match(name):
            files.append(InputFile(name, name, is_address=True))
        elif name != "-" and not Path(name).exists():
            raise PolysummError(f"{name_of(name)}: No such file or directory")
        elif name == "-" or not Path(name).is_dir():
            files.append(InputFile(name, name_of(name)))
        else:
            for path in _folder_files(Path(name), any_suffix):
                label = name_of(path.relative_to(name) if len(inputs) == 1 else path)
                files.append(InputFile(path, label, excused=_EXCUSED.get(_format_of(path), ())))
    seen: Counter[str] = Counter()
    for index, file in enumerate(files):
        seen[file.label] += 1
        if seen[file.label] > 1:
            files[index] = file._replace(label=f"{file.label}#{seen[file.label]}")
    return files


def _folder_files(folder: Path, any_suffix: bool) -> list[Path]:
    def refuse(error: OSError) -> None:
        raise PolysummError(f"{error.filename}: {error.strerror}")

    found = []
    for parent, folders, names in os.walk(folder, onerror=refuse):
        if _APPLE_MAILBOX in names and suffix_of(parent) == ".mbox":
            names = [_APPLE_MAILBOX]
        folders[:] = [name for name in folders if not name.startswith(".")]
        found += [Path(parent, name) for name in names if not name.startswith(_PASSED_OVER)]
    found.sort()
    transcribed = {path.with_suffix("") for path in found if _format_of(path) == "subtitles"}
    by_reason: dict[str | None, list[Path]] = {}
    for path in found:
        by_reason.setdefault(None if any_suffix else _reason_to_leave_out(path, transcribed), []).append(path)
    known = by_reason.pop(None, [])
    notes = [
        f"left out {len(paths)} {reason}, such as {paths[0].name}" for reason, paths in by_reason.items()
    ]
    if not known:
        advice = "; ".join(notes) if set(by_reason) - {_UNKNOWN} else "see --input-format"
        raise PolysummError(f"{folder}: the folder has no file of a known kind; {advice}")
    for note in notes:
        logger.warning("%s: %s", folder, note)
    return known


def _reason_to_leave_out(path: Path, transcribed: set[Path]) -> str | None:
    match _format_of(path):
        case None:
            return _UNKNOWN
        case "recording" if path.with_suffix("") in transcribed:
            return "of the recordings, whose subtitles are read instead"
        case "recording" if not find_spec("faster_whisper"):
            return "of a kind that needs Polysumm's audio extra"
        case "image" if not shutil.which("tesseract"):
            return "of a kind that needs Tesseract"
    return None


def _format_of(path: Path) -> str | None:
    return "mbox" if path.name == _APPLE_MAILBOX else FORMAT_BY_SUFFIX.get(suffix_of(path))
