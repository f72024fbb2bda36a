"""Models that are prepared once for each user, and prepared again if they are damaged."""

import json
import logging
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from polysumm.errors import PolysummError
from polysumm.support.files import file_digest, output_directory, output_file, remove_drafts

logger = logging.getLogger(__name__)

# For each file in a folder of the cache, its size, its time of change and its digest.
_LISTING = ".contents.json"
_NEARLY_FULL = 10_000_000


def cache_path() -> Path:
    return user_cache_path("polysumm")


def cached_directory(name: str, fill: Callable[[Path], None]) -> Path:
    """The cache's folder `name`, which `fill` makes on first use while other processes wait."""
    target = cache_path() / name
    if _is_whole(target):
        return target
    from filelock import FileLock

    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{target}.lock"):
            if not _is_whole(target):
                _prepare(target, fill)
    except OSError as error:
        if (
            error.filename
            and not Path(error.filename).is_relative_to(cache_path())
            and target.parent.exists()
        ):
            raise  # one of the files that it is made from
        raise _unwritable(error.strerror or str(error)) from None
    return target


def _prepare(target: Path, fill: Callable[[Path], None]) -> None:
    remove_drafts(target)  # we hold the lock, so their process was killed
    if target.exists():
        logger.warning("%s is damaged; preparing it again", target)
        shutil.rmtree(target)
    with output_directory(target, marker="") as draft:
        try:
            fill(draft)
        except Exception as error:
            # Libraries tell of a full disk in many ways, or only fail to read what they wrote.
            if isinstance(error, PolysummError) or shutil.disk_usage(draft).free > _NEARLY_FULL:
                raise
            raise _unwritable("the disk is full") from None
        _write_listing(draft, {path: file_digest(path) for path in draft.rglob("*") if path.is_file()})


def _unwritable(cause: str) -> PolysummError:
    return PolysummError(
        f"{cache_path()}: the model cannot be stored there ({cause}); "
        "free some space, or set XDG_CACHE_HOME to a folder elsewhere"
    )


def _write_listing(folder: Path, digests: dict[Path, str]) -> None:
    listing = {
        str(path.relative_to(folder)): (path.stat().st_size, path.stat().st_mtime_ns, digest)
        for path, digest in digests.items()
    }
    with output_file(folder / _LISTING) as stream:
        stream.write(json.dumps(listing).encode())


def _is_whole(folder: Path) -> bool:
    """Only a file whose time has changed is read, as after the cache was copied."""
    try:
        if not (folder / _LISTING).exists():  # version 0.1 wrote none
            return any(folder.iterdir())
        listing = json.loads((folder / _LISTING).read_bytes())
        is_touched = False
        for name, (size, modified, digest) in listing.items():
            status = (folder / name).stat()
            if (status.st_size, status.st_mtime_ns) != (size, modified):
                is_touched = True
                if status.st_size != size or file_digest(folder / name) != digest:
                    return False
    except (OSError, ValueError):
        return False
    if is_touched:
        with suppress(OSError):
            _write_listing(folder, {folder / name: digest for name, (*_, digest) in listing.items()})
    return True
