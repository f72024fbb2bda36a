"""The files, folders and addresses that a user names, as the files to read."""

import glob
import logging
import os
import re
from collections import Counter
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import NamedTuple

from polysumm.errors import PolysummError
from polysumm.readers.formats import FORMAT_BY_SUFFIX
from polysumm.readers.source import Source, name_of, open_source
from polysumm.support.files import PathLike, suffix_of

logger = logging.getLogger(__name__)

_ADDRESS = re.compile(r"https?://", re.IGNORECASE)
# Hidden files, and the ones with which Word locks a document that is open.
_PASSED_OVER = (".", "~$")
# Apple Mail exports a mailbox as a folder "Name.mbox" that holds this file and an index.
_APPLE_MAILBOX = "mbox"


class InputFile(NamedTuple):
    path: PathLike
    # What its documents' default ids start with.
    label: str
    is_address: bool = False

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
                files.append(InputFile(path, name_of(path.relative_to(name) if len(inputs) == 1 else path)))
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
    known = [path for path in found if any_suffix or _is_known(path)]
    if not known:
        raise PolysummError(f"{folder}: the folder has no file of a known kind; see --input-format")
    if others := sorted(set(found) - set(known)):
        logger.warning(
            "%s: left out %d of a kind that is not read, such as %s", folder, len(others), others[0].name
        )
    return known


def _is_known(path: Path) -> bool:
    return suffix_of(path) in FORMAT_BY_SUFFIX or path.name == _APPLE_MAILBOX
