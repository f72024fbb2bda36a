"""Fetch an http or https address that the user typed on the command line."""

import http.client
import io
import mimetypes
import re
import time
import urllib.error
import urllib.request
from typing import Any
from urllib.parse import quote, urlsplit

from polysumm import __version__
from polysumm.errors import PolysummError
from polysumm.readers.formats import FORMAT_BY_SUFFIX
from polysumm.readers.source import MOST_BYTES, Source, too_many_bytes, unzipped
from polysumm.support.files import suffix_of

# In seconds: for each answer of the server, and for the whole download.
LONGEST_SILENCE = 30
LONGEST_DOWNLOAD = 300
_LOGIN = re.compile(r"\w+://[^/?#]*@")
_RESERVED = "%/:?=&#+@!$,;'()*[]~"
_TYPES = {"text/html": ".html", "application/xhtml+xml": ".html", "text/markdown": ".md", "text/vtt": ".vtt"}


def download(address: str, encoding: str | None) -> Source:
    if login := _LOGIN.match(address):  # the address would be printed, as the document's id
        raise PolysummError(f"{address[login.end() :]}: an address with a password is not fetched")
    try:
        request = urllib.request.Request(
            _in_ascii(address), headers={"User-Agent": f"polysumm/{__version__}"}
        )
        with _opener().open(request, timeout=LONGEST_SILENCE) as response:
            content = _content(response, address)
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
        raise PolysummError(
            f"{address}: could not be fetched ({getattr(cause, 'strerror', None) or cause})"
        ) from None
    source = Source(address, unzipped(io.BufferedReader(io.BytesIO(content))), encoding)
    source.suffix = _suffix(response.headers.get_content_type(), urlsplit(response.url).path)
    source.declared_encoding = response.headers.get_content_charset()
    return source


def _in_ascii(address: str) -> str:
    parts = urlsplit(address)
    host = parts.netloc.encode("idna").decode()
    return quote(parts._replace(netloc=host, fragment="").geturl(), safe=_RESERVED)


def _opener() -> urllib.request.OpenerDirector:
    """Unlike the usual one, it follows no redirection to FTP."""
    opener = urllib.request.OpenerDirector()
    for handler in (
        urllib.request.ProxyHandler,
        urllib.request.UnknownHandler,
        urllib.request.HTTPHandler,
        urllib.request.HTTPSHandler,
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


def _suffix(type: str, path: str) -> str:
    """The server's word counts, since a page about "notes.md" is HTML. But it calls much plain text."""
    stated = _TYPES.get(type) or mimetypes.guess_extension(type)
    return stated if stated in FORMAT_BY_SUFFIX and stated != ".txt" else suffix_of(path)
