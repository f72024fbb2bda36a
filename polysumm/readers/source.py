"""One input, a file or standard input, gzipped or not, as bytes or as text."""

import codecs
import gzip
import io
import json
import os
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import IO, TYPE_CHECKING, cast

from polysumm.errors import PolysummError
from polysumm.readers.encodings import UNDECODABLE, declared_in, encoding_of, is_ascii
from polysumm.support.files import PathLike, suffix_of

if TYPE_CHECKING:
    from zipfile import ZipFile

# For one document, record or line. "War and Peace" has about 3 million.
MOST_CHARACTERS = 20_000_000
# For what has to be read whole: a PDF, a zip file, a message, a download, Parquet from a pipe.
MOST_BYTES = 200_000_000

_CHUNK = 1 << 16
_LINE_END = re.compile(r"\r\n?")


class NoSpeech(PolysummError):
    """An intact recording with no words in it."""


class Source:
    """Can be read once, by any one of its methods. `head` and `opening` use nothing up."""

    def __init__(self, name: str, stream: IO[bytes], encoding: str | None, path: Path | None = None) -> None:
        self.name = name
        self.suffix = suffix_of(name)
        # Only of a file that can be read in place: not gzipped, and no pipe.
        self.path = path
        # What a server or a message says that the encoding is.
        self.declared_encoding: str | None = None
        self._stream = stream
        self._named_encoding = self._encoding = encoding
        self.head = self._read(_CHUNK)

    def whole_bytes(self) -> bytes:
        return self._content

    @cached_property
    def archive(self) -> "ZipFile | None":
        """None unless it is a whole zip file."""
        import zipfile

        try:
            return zipfile.ZipFile(self._stream if self.path else io.BytesIO(self._content))
        except (zipfile.BadZipFile, NotImplementedError, ValueError):
            return None

    def byte_lines(self) -> Iterator[bytes]:
        """The lines with their ends, for a format such as e-mail whose parts each have their own encoding."""
        if b"\0" in self.head[:100] or self._named_encoding:  # an editor saved the whole file anew
            yield from (f"{line}\n".encode(errors="replace") for line in self.lines())
            return
        rest = b""
        for chunk in self._chunks_of_bytes():
            *lines, rest = (rest + chunk).splitlines(keepends=True)
            yield from lines
            if len(rest) > MOST_CHARACTERS:
                raise too_long(self.name)
        yield rest

    @cached_property
    def opening(self) -> str:
        """The first bytes as text, roughly, to tell the format by. Unlike `start`, it never fails."""
        encoding = json.detect_encoding(self.head[:4])
        text = self.head.decode(self._named_encoding or encoding, errors="replace")
        return _LINE_END.sub("\n", text.replace("\ufeff", ""))

    @cached_property
    def start(self) -> str:
        """The first few pages of the text."""
        return next(self._decoder, "")

    def chunks(self) -> Iterator[str]:
        """The text in pieces, with every kind of line end as "\\n"."""
        return filter(None, chain([self.start], self._decoder))

    def lines(self) -> Iterator[str]:
        """The lines without their ends. Pass each to `check_decoded`."""
        pending: list[str] = []
        count = size = 0
        for chunk in self.chunks():
            *lines, rest = chunk.split("\n")
            if lines:
                lines[0] = "".join([*pending, lines[0]])
                pending, count, size = [], count + len(lines), 0
                yield from lines
            pending.append(rest)
            if (size := size + len(rest)) > MOST_CHARACTERS:
                raise too_long(f"{self.name}:{count + 1}")
        if size:
            yield "".join(pending)

    def whole_text(self, *, strict: bool = True) -> str:
        """Unless `strict`, a stray byte becomes U+FFFD, as it does in a browser or a mail program."""
        pieces, size = [], 0
        for chunk in self.chunks():
            if (size := size + len(chunk)) > MOST_CHARACTERS:
                raise too_long(self.name)
            pieces.append(chunk)
        text = "".join(pieces)
        if not strict:
            return text.replace(UNDECODABLE, "\ufffd")
        if (place := text.find(UNDECODABLE)) >= 0:
            line = text.count("\n", 0, place) + 1
            self.check_decoded(text, f"{self.name}:{line}")
        return text

    def check_decoded(self, text: str, origin: str) -> str:
        if UNDECODABLE in text:
            raise PolysummError(f"{origin}: bytes that are not {self._encoding}; save the file as UTF-8")
        return text

    @cached_property
    def _content(self) -> bytes:
        if self.path:  # `archive` may have moved on in it
            self._stream.seek(len(self.head))
        content = self.head + self._read(MOST_BYTES)
        if len(content) > MOST_BYTES:
            raise too_many_bytes(self.name)
        return content

    @cached_property
    def _decoder(self) -> Iterator[str]:
        held = ""
        for text in self._decoded():
            if "\0" in text:
                raise PolysummError(
                    f"{self.name}: not text (it has NUL bytes), nor a kind of file that Polysumm reads"
                )
            # A byte-order mark also turns up in mid-file, where files were concatenated.
            text = held + text.replace("\ufeff", "")
            held = "\r" if text.endswith("\r") else ""
            yield _LINE_END.sub("\n", text.removesuffix(held)) if "\r" in text else text
        if held:
            yield "\n"

    def _decoded(self) -> Iterator[str]:
        chunks = self._chunks_of_bytes()
        is_page = "htm" in self.suffix or self.head.lstrip().startswith(b"<")
        declared = self.declared_encoding
        for chunk in chunks:
            if is_page and not declared:
                declared = declared_in(chunk)
            # ASCII says nothing of the encoding, so the choice waits for the first other byte.
            if not self._encoding and is_ascii(chunk):
                yield chunk.decode()
                continue
            chunk += next(chunks, b"")
            self._encoding = self._encoding or encoding_of(chunk, declared, self.name)
            try:
                yield from codecs.iterdecode(chain([chunk], chunks), self._encoding, "polysumm")
            except UnicodeError as error:  # UTF-16 was named, but there is no byte-order mark
                raise PolysummError(f"{self.name}: {error}") from None

    def _chunks_of_bytes(self) -> Iterator[bytes]:
        return chain(filter(None, [self.head]), iter(lambda: self._read(_CHUNK), b""))

    def _read(self, size: int) -> bytes:
        try:
            return self._stream.read(size)
        except (EOFError, zlib.error, gzip.BadGzipFile) as error:
            raise PolysummError(f"{self.name}: damaged gzip data ({error})") from None


@contextmanager
def open_source(path: PathLike, encoding: str | None = None) -> Iterator[Source]:
    with ExitStack() as stack:
        try:
            stream = sys.stdin.buffer if path == "-" else stack.enter_context(Path(path).open("rb"))
        except OSError as error:
            raise PolysummError(f"{path}: {error.strerror}") from None
        content = unzipped(stream)
        is_in_place = path != "-" and content is stream and stream.seekable()
        yield Source(name_of(path), content, encoding, Path(path) if is_in_place else None)


def unzipped(stream: IO[bytes]) -> IO[bytes]:
    if isinstance(stream, io.BufferedReader) and stream.peek(2).startswith(b"\x1f\x8b"):
        return cast(IO[bytes], gzip.GzipFile(fileobj=stream))
    return stream


def decoded(content: bytes, origin: str, declared_encoding: str | None = None) -> str:
    """The text of a part of a file, such as a book's chapter or a message's body."""
    source = Source(origin, io.BytesIO(content), None)
    source.declared_encoding = declared_encoding
    return source.whole_text(strict=False)


def name_of(path: PathLike) -> str:
    return "stdin" if path == "-" else os.fsencode(path).decode(errors="backslashreplace")


def unreadable(origin: str, error: Exception) -> PolysummError:
    """The error to report for whatever a reader or its library raised."""
    if isinstance(error, PolysummError):
        return error
    if isinstance(error, RecursionError):
        return PolysummError(f"{origin}: the file is nested too deeply")
    cause = " ".join(f"{type(error).__name__}: {error}".split())
    return PolysummError(f"{origin}: could not be read ({cause[:200]})")


def too_long(origin: str) -> PolysummError:
    return PolysummError(f"{origin}: longer than the limit of {MOST_CHARACTERS:,} characters for a document")


def too_many_bytes(origin: str) -> PolysummError:
    return PolysummError(f"{origin}: larger, once unzipped, than the limit of {MOST_BYTES // 10**6} MB")
