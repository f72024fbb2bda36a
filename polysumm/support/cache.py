"""Models that are prepared once for each user."""

import os
import shutil
from collections.abc import Callable
from pathlib import Path

from platformdirs import user_cache_path

from polysumm.errors import PolysummError
from polysumm.support.files import output_directory, remove_drafts

_NEARLY_FULL = 10_000_000


def cache_path() -> Path:
    chosen = os.environ.get("POLYSUMM_CACHE")
    return Path(chosen).expanduser().absolute() if chosen else user_cache_path("polysumm")


def cached_directory(name: str, fill: Callable[[Path], None]) -> Path:
    """The cache's folder `name`, which `fill` makes on first use while other processes wait.

    It gets its name only when it is whole.
    """
    target = cache_path() / name
    if target.is_dir():
        return target
    from filelock import FileLock

    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{target}.lock"):
            if not target.is_dir():
                _prepare(target, fill)
    except OSError as error:
        is_elsewhere = error.filename and not Path(error.filename).is_relative_to(cache_path())
        if is_elsewhere and target.parent.exists():
            raise  # one of the files that it is made from
        raise _unwritable(error.strerror or str(error)) from None
    return target


def _prepare(target: Path, fill: Callable[[Path], None]) -> None:
    remove_drafts(target)  # we hold the lock, so their process was killed
    with output_directory(target, marker="") as draft:
        try:
            fill(draft)
        except Exception as error:
            # Libraries tell of a full disk in many ways, or only fail to read what they wrote.
            if isinstance(error, PolysummError) or shutil.disk_usage(draft).free > _NEARLY_FULL:
                raise
            raise _unwritable("the disk is full") from None


def _unwritable(cause: str) -> PolysummError:
    return PolysummError(
        f"{cache_path()}: the model cannot be stored there ({cause}); "
        "free some space, or set POLYSUMM_CACHE to a folder elsewhere"
    )
