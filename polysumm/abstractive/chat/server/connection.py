"""HTTP to the one server that the user has named."""

import ipaddress
import logging
import os
import re
import time
import weakref
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from email.utils import parsedate_to_datetime
from http import HTTPStatus
from typing import Any

import httpx2

from polysumm import __version__
from polysumm.errors import PolysummError

logger = logging.getLogger(__name__)

KEY_VARIABLE = "POLYSUMM_API_KEY"
_BUSY = (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE)
_RETRIES = 4
# In seconds. A CPU can take long to read a prompt, and until then the server sends nothing.
_LONGEST_PAUSE, _LONGEST_CONNECTING, _LONGEST_SILENCE, _LONGEST_LOOKUP = 120, 10, 3600, 10
_LONGEST_MESSAGE = 400


class Refusal(PolysummError):
    """The server has answered with an error."""

    def __init__(self, address: str, status: int, reason: str) -> None:
        self.status, self.reason = status, reason
        what = "reports an error" if status == HTTPStatus.OK else f"answered {status}"
        super().__init__(f"{address}: the server {what}{f' ({reason})' if reason else ''}")


class Connection:
    def __init__(self, address: str) -> None:
        url = _checked(address)
        self.address = str(url).rstrip("/").removesuffix("/chat/completions")
        self._key = os.environ.get(KEY_VARIABLE, "").strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise PolysummError(f"{KEY_VARIABLE} has a character that no key has; set it again")
        headers = {"User-Agent": f"polysumm/{__version__}"}
        if self._key:
            headers["Authorization"] = f"Bearer {self._key}"
        # A proxy can read plain HTTP, and its loopback is not the user's. A given transport takes no proxy.
        may_use_proxy = url.scheme == "https" and not _is_this_machine(url.host)
        self._client = httpx2.Client(
            headers=headers,
            timeout=httpx2.Timeout(_LONGEST_SILENCE, connect=_LONGEST_CONNECTING),
            transport=None if may_use_proxy else httpx2.HTTPTransport(),
            follow_redirects=False,
        )
        weakref.finalize(self, self._client.close).atexit = False

    def look_up(self, path: str) -> Any:
        """The JSON at `path`, or None. A path that starts with a slash lies beside /v1, not in it."""
        url = self.address.removesuffix("/v1") + path if path.startswith("/") else f"{self.address}/{path}"
        with suppress(httpx2.HTTPError, ValueError):
            return self._client.get(url, timeout=_LONGEST_LOOKUP).raise_for_status().json()
        return None

    @contextmanager
    def post(self, path: str, body: dict[str, Any]) -> Iterator[httpx2.Response]:
        """A successful response, which is still to be read."""
        try:
            for retry in range(_RETRIES + 1):
                with self._client.stream("POST", f"{self.address}/{path}", json=body) as response:
                    if response.is_success:
                        yield response
                        return
                    refusal = self._refusal(response)
                    if response.status_code not in _BUSY:
                        raise refusal
                    pause = _stated_pause(response.headers.get("Retry-After", ""), 2**retry)
                if pause > _LONGEST_PAUSE:
                    raise PolysummError(f"{refusal}, and asks to wait {pause:,.0f} seconds; run again then")
                if retry < _RETRIES:
                    logger.info("%s; trying again in %.0f s", refusal, pause)
                    time.sleep(pause)
            raise PolysummError(
                f"{refusal}, {_RETRIES + 1} times in a row; run again later, or with --workers 1"
            )
        except httpx2.HTTPError as error:
            raise PolysummError(f"{self.address}: {self.without_key(_explained(error))}") from None

    def refusal(self, status: int, content: Any) -> Refusal:
        """Each server nests its message in its own way."""
        while isinstance(content, dict) and (
            key := next(filter(content.get, ["error", "message", "detail"]), "")
        ):
            content = content[key]
        reason = self.without_key(" ".join(str(content).split()))
        return Refusal(self.address, status, reason[:_LONGEST_MESSAGE])

    def without_key(self, text: str) -> str:
        """A server that needs no key is often given a word such as "ollama", which may stay."""
        return text.replace(self._key, "[key]") if self._key and not _is_placeholder(self._key) else text

    def _refusal(self, response: httpx2.Response) -> PolysummError:
        if response.is_redirect:
            target = self.without_key(response.headers.get("Location", "").partition("?")[0])
            return PolysummError(
                f"{self.address}: the server redirects to {target}; documents go only to the address that "
                "you name, so name the right one"
            )
        if response.status_code in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):  # it may quote the key
            advice = f"check {KEY_VARIABLE}" if self._key else f"put your key in {KEY_VARIABLE}"
            return PolysummError(
                f"{self.address}: the server refuses access ({response.status_code}); {advice}"
            )
        response.read()
        try:
            content = response.json()
        except ValueError:
            content = response.reason_phrase if response.text.lstrip().startswith("<") else response.text
        return self.refusal(response.status_code, content)


def _checked(address: str) -> httpx2.URL:
    if re.search("[@?#]", address):  # it is not repeated, since it may hold a secret
        raise PolysummError(
            f"the server's address may have no password and no query; put a key in {KEY_VARIABLE}"
        )
    with suppress(httpx2.InvalidURL):
        url = httpx2.URL(address.strip())
        if url.scheme in ("http", "https") and url.host:
            return url
    raise PolysummError(f"{address}: not the address of a server, such as http://localhost:11434/v1")


def _is_this_machine(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified


def _is_placeholder(key: str) -> bool:
    return key.lower() in ("ollama", "lm-studio", "empty", "none") or len(key) < 4


def _stated_pause(retry_after: str, default: float) -> float:
    """The header has seconds or a date."""
    with suppress(ValueError):
        return max(0.0, float(retry_after))
    with suppress(ValueError):
        return max(0.0, parsedate_to_datetime(retry_after).timestamp() - time.time())
    return default


def _explained(error: httpx2.HTTPError) -> str:
    if isinstance(error, httpx2.ConnectError | httpx2.ConnectTimeout):
        return f"cannot connect ({error}); start the server, or check its address"
    if isinstance(error, httpx2.TimeoutException):
        return f"the server has sent nothing for {_LONGEST_SILENCE // 60} minutes; try a smaller --read"
    if isinstance(error, httpx2.ProxyError):
        return f"the proxy refused ({error}); check HTTPS_PROXY and NO_PROXY"
    return f"the connection broke off ({error})"
