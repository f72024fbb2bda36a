"""Downloads from the Hugging Face hub, with one line for each failure."""

import errno
import logging
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from http import HTTPStatus
from pathlib import Path
from typing import Any

from polysumm.errors import PolysummError
from polysumm.support.console import progress


class DownloadError(PolysummError):
    """The model may well exist, but its files cannot be had now."""


def download(model: str, name: str, revision: str = "") -> Path | None:
    """The model's file `name`, or None if it has none. A cached file of a pinned revision needs no hub."""
    from huggingface_hub import errors, hf_hub_download, try_to_load_from_cache

    with _hub_errors(model):
        cached = revision and try_to_load_from_cache(model, name, revision=revision)
        if cached:
            return Path(cached) if isinstance(cached, str) else None  # the cache also knows what is absent
        try:
            return _fetched(model, partial(hf_hub_download, filename=name, revision=revision or None))
        except errors.RemoteEntryNotFoundError:
            return None


def download_folder(model: str, patterns: list[str], revision: str | None = None) -> Path:
    """A folder, named by the revision, with the files at the model's top level that match `patterns`."""
    from huggingface_hub import snapshot_download

    wanted: dict[str, Any] = {"allow_patterns": patterns, "ignore_patterns": "*/*", "revision": revision}
    with _hub_errors(model):
        return _fetched(model, partial(snapshot_download, tqdm_class=progress, **wanted))


def _fetched(model: str, fetch: Callable[..., Any]) -> Path:
    """The hub refuses an expired or revoked token even for a public model, which needs none."""
    try:
        return Path(fetch(model))
    except Exception as error:
        if not _is_unauthorized(error) or "Authorization" not in _response(error).request.headers:
            raise
    try:
        return Path(fetch(model, token=False))
    except Exception as error:
        if not _is_unauthorized(error):
            raise
        raise PolysummError(
            f"{model}: the hub rejects your token, and gives no such model without one; "
            "check the name, then correct HF_TOKEN or run: hf auth login"
        ) from None


def _is_unauthorized(error: BaseException) -> bool:
    return getattr(_response(error), "status_code", None) == HTTPStatus.UNAUTHORIZED


def _response(error: BaseException) -> Any:
    """The answer behind a failure, if there was one. The library often wraps the error that has it."""
    return getattr(error, "response", None) or getattr(error.__cause__, "response", None)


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
        raise DownloadError(f"{model}: {_explained(error)}") from error
    finally:
        hub_logger.setLevel(level)


def _explained(error: BaseException) -> str:
    from huggingface_hub import constants

    if constants.is_offline_mode():
        return "it is not downloaded, and HF_HUB_OFFLINE is set; unset that"
    if isinstance(error, (ValueError, FileNotFoundError)) and error.__cause__:
        error = error.__cause__  # the hub wraps the failure of its first request
    cause = getattr(error, "strerror", None) or str(error).strip().partition("\n")[0] or type(error).__name__
    is_full = getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
    if is_full or os.strerror(errno.ENOSPC) in cause:
        cache = constants.HF_HUB_CACHE
        return f"no room to download it in {cache}; free some space, or set HF_HOME to a folder elsewhere"
    if isinstance(error, OSError) and error.filename:
        return f"cannot write {error.filename} ({cause}); set HF_HOME to a folder that you can write to"
    if type(error).__name__ == "ProxyError":
        return f"the proxy refused the download ({cause}); check HTTPS_PROXY"
    if response := _response(error):
        is_forbidden = response.status_code in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN)
        advice = "check that your token and your proxy allow it" if is_forbidden else "try again later"
        return f"the hub or a proxy refused the download (HTTP {response.status_code}); {advice}"
    return f"the download failed ({cause[:200]}); check the connection and run again"
