"""The records of JSON Lines, JSON and Parquet files, one at a time."""

import io
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from polysumm.errors import PolysummError
from polysumm.readers.source import MOST_CHARACTERS, Source, too_long

# Where a record is, and the record. A bad one is yielded as its error, so that reading can go on after it.
Located = tuple[str, Any]

_JSON = json.JSONDecoder(strict=False)
_BETWEEN_VALUES = re.compile(r"[\s,]*")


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
    """The items of one array, or values that follow one another."""
    chunks, text, at, line = source.chunks(), "", 0, 1
    in_array = None

    def read_more() -> bool:
        """Double what is unread, so that a long value is parsed only a few times."""
        nonlocal text, at
        pieces, wanted = [text[at:]], len(text) - at
        if wanted > MOST_CHARACTERS:
            raise too_long(f"{source.name}:{line}")
        for chunk in chunks:
            pieces.append(chunk)
            if (wanted := wanted - len(chunk)) < 0:
                break
        text, at = "".join(pieces), 0
        return len(pieces) > 1

    while at < len(text) or read_more():
        origin = f"{source.name}:{line}"
        if (gap := _BETWEEN_VALUES.match(text, at)) and gap[0]:
            end = gap.end()
        elif text[at] == ("]" if in_array else "["):
            in_array, end = not in_array, at + 1
        else:
            try:
                value, end = _JSON.raw_decode(text, at)
            except json.JSONDecodeError as error:
                is_cut_short = error.msg.startswith("Unterminated") or error.pos > len(text) - 16
                line_of_error = line + text.count("\n", at, error.pos)
                if is_cut_short and read_more():
                    continue
                raise _json_error(f"{source.name}:{line_of_error}", error) from None
            except (ValueError, RecursionError) as error:
                raise _json_error(origin, error) from None
            try:
                source.check_decoded(text[at:end], origin)
            except PolysummError as error:
                value = error
            yield origin, value
        line, at = line + text.count("\n", at, end), end
    if in_array:
        raise PolysummError(f"{source.name}:{line}: broken JSON (the array is never closed)")


def _json_error(origin: str, error: Exception) -> PolysummError:
    if isinstance(error, PolysummError):
        return error
    if isinstance(error, RecursionError):
        return PolysummError(f"{origin}: the JSON is nested too deeply")
    cause = (
        error.msg.removesuffix(" at").removesuffix(" starting")
        if isinstance(error, json.JSONDecodeError)
        else error
    )
    return PolysummError(f"{origin}: broken JSON ({cause})")


def field_key(name: object) -> str:
    """Field names match whatever their case, and with a space for an underscore."""
    return "_".join(str(name).casefold().split())


def parquet_rows(source: Source, path: Path | None) -> Iterator[Located]:
    """`path` is the file if it can be read in place."""
    try:
        import pyarrow
        import pyarrow.parquet
    except ModuleNotFoundError:
        raise PolysummError(
            f"{source.name}: Parquet needs pyarrow; install Polysumm's parquet extra"
        ) from None
    try:
        content = path or io.BytesIO(source.whole_bytes())
        with pyarrow.parquet.ParquetFile(content, pre_buffer=False, buffer_size=1 << 20) as file:
            batches = file.iter_batches(batch_size=32, use_threads=False)
            for number, row in enumerate((row for batch in batches for row in batch.to_pylist()), 1):
                yield f"{source.name}: row {number}", row
    except (pyarrow.ArrowException, OSError, UnicodeError) as error:
        raise PolysummError(f"{source.name}: damaged Parquet ({' '.join(str(error).split())})") from None
