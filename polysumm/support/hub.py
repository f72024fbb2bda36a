"""Downloads from the Hugging Face hub: checked against their digests, and with one line for each failure."""

import errno
import json
import logging
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from polysumm.errors import PolysummError
from polysumm.support.cache import cache_path
from polysumm.support.console import progress
from polysumm.support.files import file_digest

logger = logging.getLogger(__name__)

_SHA256 = re.compile("[0-9a-f]{64}")


class DownloadError(PolysummError):
    """The model may well exist, but its files cannot be had now."""


def download(model: str, name: str, revision: str = "") -> Path | None:
    """The model's file `name`, or None if it has none. A cached file of a pinned revision needs no hub."""
    from huggingface_hub import errors, hf_hub_download, try_to_load_from_cache

    with _hub_errors(model):
        cached = revision and try_to_load_from_cache(model, name, revision=revision)
        if cached and not isinstance(cached, str):  # the cache also knows what is absent
            return None
        try:
            path = Path(cached or hf_hub_download(model, name, revision=revision or None))
        except errors.RemoteEntryNotFoundError:
            return None
        _repair(model, name, path)
    return path


def download_folder(model: str, patterns: list[str], revision: str | None = None) -> Path:
    """A folder, named by the revision, with the files at the model's top level that match `patterns`."""
    from huggingface_hub import snapshot_download

    with _hub_errors(model):
        wanted: dict[str, Any] = {
            "allow_patterns": patterns,
            "ignore_patterns": "*/*",
            "tqdm_class": progress,
        }
        folder = Path(snapshot_download(model, revision=revision, **wanted))
        for path in {path for pattern in patterns for path in folder.glob(pattern)}:
            _repair(model, path.name, path)
    return folder


@contextmanager
def _hub_errors(model: str) -> Iterator[None]:
    """Turns the failures of a call to the hub into one line, in place of its log of retries."""
    from huggingface_hub import constants, errors

    constants.HF_HUB_DISABLE_TELEMETRY = True  # in case the hub's library was imported before ours
    hub_logger = logging.getLogger("huggingface_hub")
    level = hub_logger.level
    hub_logger.setLevel(logging.CRITICAL)
    try:
        yield
    except PolysummError:
        raise
    except errors.GatedRepoError:
        raise PolysummError(f"{model}: accept its terms on the hub, then run: hf auth login") from None
    except (errors.HFValidationError, errors.RepositoryNotFoundError, errors.RevisionNotFoundError):
        raise PolysummError(f"{model}: no such folder, nor such a model on the hub") from None
    except Exception as error:  # its HTTP client and its Xet client each have errors of their own
        raise DownloadError(f"{model}: {_explained(error, constants.HF_HUB_CACHE)}") from error
    finally:
        hub_logger.setLevel(level)


def _explained(error: BaseException, cache: str) -> str:
    from huggingface_hub import constants

    if constants.is_offline_mode():
        return "it is not downloaded, and HF_HUB_OFFLINE is set; unset that"
    if isinstance(error, (ValueError, FileNotFoundError)) and error.__cause__:
        error = error.__cause__  # the hub wraps the failure of its first request
    cause = getattr(error, "strerror", None) or str(error).strip().partition("\n")[0] or type(error).__name__
    is_full = getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
    if is_full or os.strerror(errno.ENOSPC) in cause:
        return f"no room to download it in {cache}; free some space, or set HF_HOME to a folder elsewhere"
    if isinstance(error, OSError) and error.filename:
        return f"cannot write {error.filename} ({cause}); set HF_HOME to a folder that you can write to"
    if type(error).__name__ == "ProxyError":
        return f"the proxy refused the download ({cause}); check HTTPS_PROXY"
    if (response := getattr(error, "response", None)) is not None:
        return f"the hub or a proxy refused the download (HTTP {response.status_code}); try again later"
    return f"the download failed ({cause[:200]}); check the connection and run again"


def _repair(model: str, name: str, path: Path) -> None:
    from huggingface_hub import hf_hub_download

    if _is_sound(path):
        return
    logger.warning("%s: %s is damaged; fetching it again", model, name)
    revision = path.parents[name.count("/")].name
    hf_hub_download(model, name, revision=revision, force_download=True)
    if not _is_sound(path):
        raise DownloadError(f"{model}: {name} arrives damaged; check your proxy or mirror")


def _is_sound(path: Path) -> bool:
    """The hub's cache links each large file to a copy that is named by its SHA-256 digest."""
    blob = path.parent / path.readlink() if path.is_symlink() else path
    for leftover in blob.parent.glob(f"{blob.name}.*incomplete"):  # of a download that was killed
        with suppress(OSError):
            leftover.unlink()
    if not _SHA256.fullmatch(blob.name):
        return path.suffix != ".json" or _is_json(path)
    status = path.stat()
    stamp = cache_path() / "checked" / f"{blob.name}-{status.st_size}-{status.st_mtime_ns}"
    if stamp.exists():
        return True
    if file_digest(path) != blob.name:
        return False
    with suppress(OSError):  # without the stamp, it is only checked again
        stamp.parent.mkdir(parents=True, exist_ok=True)
        stamp.touch()
    return True


def _is_json(path: Path) -> bool:
    try:
        json.loads(path.read_bytes())
    except ValueError:
        return False
    return True
