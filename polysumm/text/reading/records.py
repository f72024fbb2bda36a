"""The records of JSON Lines, JSON, CSV, TSV and Parquet files, one at a time."""

import csv
import io
import json
import re
from collections import deque
from collections.abc import Collection, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

from polysumm.errors import PolysummError
from polysumm.text.reading.source import MOST_CHARACTERS, Source, too_long

# Where a record is, and the record. A bad one is yielded as its error, so that reading can go on after it.
Located = tuple[str, Any]

_JSON = json.JSONDecoder(strict=False)
_BETWEEN_VALUES = re.compile(r"[\s,]*")
_SEPARATORS = ",;\t|"
_ROWS_ABOVE_HEADER = 50


def json_lines(source: Source) -> Iterator[Located]:
    for number, line in enumerate(source.lines(), 1):
        if line and not line.isspace():
            origin = f"{source.name}:{number}"
            try:
                record = _JSON.decode(source.check_decoded(line, origin))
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


def table_rows(source: Source, wanted: Sequence[Collection[str]], expected: str) -> Iterator[Located]:
    """The rows below the header, by `field_key`. The header has one name out of each group in `wanted`."""
    csv.field_size_limit(MOST_CHARACTERS)
    if not source.start:
        raise PolysummError(f"{source.name}: the file is empty")
    header_line, separator, header = _find_header(source, wanted, expected)
    if repeated := [name for group in wanted for name in group if header.count(name) > 1]:
        raise PolysummError(f"{source.name}:{header_line}: two columns are named {repeated[0]!r}")
    for number, cells in _rows(source.lines(), separator):
        origin = f"{source.name}:{number}"
        if number <= header_line:
            continue
        try:
            if isinstance(cells, csv.Error):
                raise PolysummError(f"{origin}: broken quoting ({cells})")
            if any(cell.strip() for cell in cells[len(header) :]):
                raise PolysummError(
                    f"{origin}: {len(cells)} cells under {len(header)} headings; "
                    f"put quotes around a cell that holds {separator!r}"
                )
            if not source.check_decoded("".join(cells), origin).strip():
                continue
        except PolysummError as error:
            yield origin, error
        else:
            if (
                field_key(cells[0]) != header[0] or list(map(field_key, cells)) != header
            ):  # concatenated files
                yield origin, dict(zip(header, chain(cells, [""] * len(header)), strict=False))


def _find_header(
    source: Source, wanted: Sequence[Collection[str]], expected: str
) -> tuple[int, str, list[str]]:
    found = []
    for separator in _SEPARATORS:
        for number, cells in _rows(iter(source.start.split("\n")[:_ROWS_ABOVE_HEADER]), separator):
            names = [] if isinstance(cells, csv.Error) else list(map(field_key, cells))
            if all(any(name in group for name in names) for group in wanted):
                found.append((number, separator, names))
    if not found:
        raise PolysummError(f"{source.name}: no header row with {expected}")
    # The widest, since a title above the table may be a column's name too.
    number, separator, names = min(
        found, key=lambda header: (-sum(map(bool, header[2])), -len(header[2]), header[0])
    )
    # A single column has no separator, and spreadsheets leave the other locale's unquoted.
    return number, separator if len(names) > 1 else "\x1f", names


def _rows(lines: Iterator[str], separator: str) -> Iterator[tuple[int, list[str] | csv.Error]]:
    """Each row with its first line's number. After broken quoting, goes on at the next line."""
    again: deque[str] = deque()
    taken: list[str] = []

    def next_line() -> str | None:
        line = again.popleft() if again else next(lines, None)
        if line is None:
            return None
        taken.append(line)
        return line + "\n"

    number = 1
    while True:
        taken.clear()
        try:
            row: list[str] | csv.Error = next(
                csv.reader(iter(next_line, None), delimiter=separator, strict=True, skipinitialspace=True)
            )
        except StopIteration:
            return
        except csv.Error as error:
            again.extendleft(reversed(taken[1:]))
            del taken[1:]
            # Most programs that write tabs quote nothing, so a cell may well start with a quotation mark.
            row = error if separator in _SEPARATORS.replace("\t", "") else taken[0].split(separator)
        yield number, row
        number += len(taken)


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
