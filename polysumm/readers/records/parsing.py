"""The records of JSON Lines, JSON and Parquet files, one at a time."""

import io
import json
import re
from collections.abc import Iterator
from typing import Any

from polysumm.errors import PolysummError
from polysumm.readers.source import MOST_CHARACTERS, Source, too_long

# Where a record is, and the record. A bad one is yielded as its error, so that reading can go on after it.
Located = tuple[str, Any]

_JSON = json.JSONDecoder(strict=False)
_VALUE_START = re.compile(r"[^\s,]")


def json_lines(source: Source) -> Iterator[Located]:
    for number, line in enumerate(source.lines(), 1):
        if line := line.strip():
            origin = f"{source.name}:{number}"
            try:
                # On short lines, `decode` would spend a third of its time looking for space around the value.
                record, end = _JSON.raw_decode(source.check_decoded(line, origin))
                if end < len(line):
                    raise ValueError("Extra data")
            except (ValueError, RecursionError) as error:
                record = _json_error(origin, error)
            yield origin, record


def json_values(source: Source) -> Iterator[Located]:
    """The items of one array, or values that follow one another.

    Python's parser is fed piece by piece. ijson would change half an emoji into "?", refuse the NaN that
    Python itself writes, and name no line in an error.
    """
    text = _UnreadText(source)
    in_array = False
    while character := text.next_character():
        if character == ("]" if in_array else "["):
            in_array = not in_array
            text.take(1)
            continue
        origin = text.origin
        value, length = text.value()
        try:
            source.check_decoded(text.take(length), origin)
        except PolysummError as error:
            value = error
        yield origin, value
    if in_array:
        raise PolysummError(f"{text.origin}: broken JSON (the array is never closed)")


class _UnreadText:
    def __init__(self, source: Source) -> None:
        self._name, self._chunks = source.name, source.chunks()
        self._text, self._start, self._line = "", 0, 1

    @property
    def origin(self) -> str:
        return f"{self._name}:{self._line}"

    def take(self, length: int) -> str:
        taken = self._text[self._start : self._start + length]
        self._start += length
        self._line += taken.count("\n")
        return taken

    def next_character(self) -> str:
        """Past blanks and commas; "" at the end."""
        while not (found := _VALUE_START.search(self._text, self._start)):
            self.take(len(self._text) - self._start)
            if not self._read_more():
                return ""
        self.take(found.start() - self._start)
        return found[0]

    def value(self) -> tuple[Any, int]:
        """The value that starts here, and its length."""
        while True:
            try:
                value, end = _JSON.raw_decode(self._text, self._start)
                return value, end - self._start
            except json.JSONDecodeError as error:
                is_cut_short = error.msg.startswith("Unterminated") or error.pos > len(self._text) - 16
                line = self._line + self._text.count("\n", self._start, error.pos)
                if not (is_cut_short and self._read_more()):
                    raise _json_error(f"{self._name}:{line}", error) from None
            except (ValueError, RecursionError) as error:
                raise _json_error(self.origin, error) from None

    def _read_more(self) -> bool:
        """Double what is unread, so that a long value is parsed only a few times."""
        unread = self._text[self._start :]
        if len(unread) > MOST_CHARACTERS:
            raise too_long(self.origin)
        more = ""
        while len(more) <= len(unread) and (chunk := next(self._chunks, "")):
            more += chunk
        self._text, self._start = unread + more, 0
        return bool(more)


def _json_error(origin: str, error: Exception) -> PolysummError:
    if isinstance(error, PolysummError):
        return error
    if isinstance(error, RecursionError):
        return PolysummError(f"{origin}: the JSON is nested too deeply")
    cause = error.msg if isinstance(error, json.JSONDecodeError) else str(error)
    return PolysummError(f"{origin}: broken JSON ({cause.removesuffix(' at').removesuffix(' starting')})")


def field_key(name: object) -> str:
    """Field names match whatever their case, and with a space for an underscore."""
    return "_".join(str(name).casefold().split())


def parquet_rows(source: Source) -> Iterator[Located]:
    try:
        import pyarrow
        import pyarrow.parquet
    except ModuleNotFoundError:
        raise PolysummError(
            f"{source.name}: Parquet needs pyarrow; install Polysumm's parquet extra"
        ) from None
    try:
        content = source.path or io.BytesIO(source.whole_bytes())
        with pyarrow.parquet.ParquetFile(content, pre_buffer=False, buffer_size=1 << 20) as file:
            batches = file.iter_batches(batch_size=32, use_threads=False)
            for number, row in enumerate((row for batch in batches for row in batch.to_pylist()), 1):
                yield f"{source.name}: row {number}", row
    except (pyarrow.ArrowException, OSError, UnicodeError) as error:
        raise PolysummError(f"{source.name}: damaged Parquet ({' '.join(str(error).split())})") from None
