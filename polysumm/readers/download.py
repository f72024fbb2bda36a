"""Fetch an http or https address that the user typed on the command line."""

import http.client
import io
import mimetypes
import re
import time
import urllib.error
import urllib.request
from typing import Any
from urllib.parse import quote, urljoin, urlsplit

from polysumm import __version__
from polysumm.errors import PolysummError
from polysumm.readers.formats import FORMAT_BY_SUFFIX
from polysumm.readers.source import MOST_BYTES, Source, too_many_bytes, unzipped
from polysumm.support.files import suffix_of

# In seconds: for each answer of the server, and for the whole download.
LONGEST_SILENCE = 30
LONGEST_DOWNLOAD = 300
_LOGIN = re.compile(r"\w+://[^/?#]*@")
_MOST_REFRESHES = 5
_REFRESH = re.compile(r"""(?i)\s*(?:10|\d)(?:\.\d*)?\s*[;,]\s*(?:url\s*=\s*)?["']?(?P<target>[^"']+)""")
_RESERVED = "%/:?=&#+@!$,;'()*[]~"
_TYPES = {"text/html": ".html", "application/xhtml+xml": ".html", "text/markdown": ".md", "text/vtt": ".vtt"}


def download(address: str, encoding: str | None) -> Source:
    if login := _LOGIN.match(address):  # the address would be printed, as the document's id
        raise PolysummError(f"{address[login.end() :]}: an address with a password is not fetched")
    opener, target = _opener(), address
    for _ in range(_MOST_REFRESHES):
        response, content = _fetch(opener, target, address)
        source = Source(address, unzipped(io.BufferedReader(io.BytesIO(content))), encoding)
        source.suffix = _suffix(response)
        source.declared_encoding = response.headers.get_content_charset()
        target = _refresh_target(source, response.url)
        if not target:
            return source
    raise PolysummError(f"{address}: the page keeps redirecting, at last to {target}")


def _fetch(opener: urllib.request.OpenerDirector, target: str, address: str) -> tuple[Any, bytes]:
    """The response from `target`, and its content. Errors name `address`, which the user gave."""
    try:
        request = urllib.request.Request(_in_ascii(target), headers={"User-Agent": f"polysumm/{__version__}"})
        with opener.open(request, timeout=LONGEST_SILENCE) as response:
            return response, _content(response, address)
    except PolysummError:
        raise
    except urllib.error.HTTPError as error:
        error.close()
        reason = " ".join(str(error.reason).split())
        raise PolysummError(f"{address}: the server answered {error.code} ({reason})") from None
    except (OSError, http.client.HTTPException, ValueError) as error:
        cause = getattr(error, "reason", error)
        if isinstance(cause, TimeoutError):
            cause = f"no answer in {LONGEST_SILENCE} seconds"
        explanation = getattr(cause, "strerror", None) or cause
        raise PolysummError(f"{address}: could not be fetched ({explanation})") from None


def _refresh_target(source: Source, address: str) -> str:
    """Where a page sends a browser within a few seconds, or "". In <noscript>, it only asks for scripts."""
    if source.suffix != ".html" or "refresh" not in source.opening.lower():
        return ""
    from polysumm.readers.documents.web.parsing import parse_html

    for meta in parse_html(source.opening, source.name).xpath("//meta[not(ancestor::noscript)]"):
        refresh = _REFRESH.match(meta.get("content", ""))
        if refresh and meta.get("http-equiv", "").lower() == "refresh":
            target = urljoin(address, refresh["target"].strip())
            return "" if target == address else target
    return ""


def _in_ascii(address: str) -> str:
    parts = urlsplit(address)
    host = parts.netloc.encode("idna").decode()
    return quote(parts._replace(netloc=host, fragment="").geturl(), safe=_RESERVED)


def _opener() -> urllib.request.OpenerDirector:
    """Unlike the usual one, it opens no file and no FTP address. Cookies last for one download."""
    opener = urllib.request.OpenerDirector()
    for handler in (
        urllib.request.ProxyHandler,
        urllib.request.UnknownHandler,
        urllib.request.HTTPHandler,
        urllib.request.HTTPSHandler,
        urllib.request.HTTPCookieProcessor,
        urllib.request.HTTPDefaultErrorHandler,
        urllib.request.HTTPRedirectHandler,
        urllib.request.HTTPErrorProcessor,
    ):
        opener.add_handler(handler())
    return opener


def _content(response: Any, address: str) -> bytes:
    if (response.length or 0) > MOST_BYTES:
        raise too_many_bytes(address)
    deadline = time.monotonic() + LONGEST_DOWNLOAD
    content = io.BytesIO()
    while chunk := response.read1(1 << 16):
        content.write(chunk)
        if content.tell() > MOST_BYTES:
            raise too_many_bytes(address)
        if time.monotonic() > deadline:
            raise PolysummError(f"{address}: not fetched after {LONGEST_DOWNLOAD} seconds; download the file")
    if response.length:  # what was promised and never came
        raise PolysummError(f"{address}: the connection was dropped before the end")
    return content.getvalue()


def _suffix(response: Any) -> str:
    """The server's word counts, since a page about "notes.md" is HTML. But it calls much plain text."""
    if file_name := response.headers.get_filename():
        return suffix_of(file_name)
    type = response.headers.get_content_type()
    stated = _TYPES.get(type) or mimetypes.guess_extension(type)
    if stated in FORMAT_BY_SUFFIX and stated != ".txt":
        return stated
    return suffix_of(urlsplit(response.url).path)
