"""Models that are prepared once for each user."""

from collections.abc import Callable
from pathlib import Path

from platformdirs import user_cache_path

from polysumm.files import output_directory


def cached_directory(name: str, fill: Callable[[Path], None]) -> Path:
    """The cache's folder `name`, which `fill` makes on first use while other processes wait."""
    target = user_cache_path("polysumm") / name
    if not target.is_dir():
        from filelock import FileLock

        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{target}.lock"):
            if not target.is_dir():
                with output_directory(target, marker="") as draft:
                    fill(draft)
    return target
