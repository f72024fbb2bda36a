"""CSV and TSV: find the separator, and keep a stray quotation mark from merging rows."""

import csv
import logging
import re
from collections import deque
from collections.abc import Iterator

from polysumm.errors import PolysummError
from polysumm.readers.records.parsing import Located
from polysumm.readers.records.tables import (
    ROWS_ABOVE_HEADER,
    Wanted,
    best_header,
    possible_headers,
    records_below,
)
from polysumm.readers.source import MOST_CHARACTERS, Source

logger = logging.getLogger(__name__)

_SEPARATORS = ",;\t|"
# For a single column, which has no separator: spreadsheets leave the other locale's unquoted.
_NO_SEPARATOR = "\x1f"
_DIGITS = re.compile(r"\d+")
_NAME = re.compile(r"[\w.@-]{1,40}")
_INCHES = re.compile(r'\d"$')
_PROSE = re.compile(r"\S+ \S")


def table_rows(source: Source, wanted: Wanted, expected: str) -> Iterator[Located]:
    """The rows below the header, by `field_key`. `expected` ends the message "no header row with"."""
    csv.field_size_limit(MOST_CHARACTERS)
    if not source.start:
        raise PolysummError(f"{source.name}: the file is empty")
    header_line, separator, names = _find_header(source, wanted, expected)
    rows = _checked_rows(source, header_line, separator, len(names))
    yield from records_below(names, f"{source.name}:{header_line}", rows, wanted)


def _find_header(source: Source, wanted: Wanted, expected: str) -> tuple[int, str, list[str]]:
    # Past the last line that may be the header, to see what stands below it.
    lines = source.start.split("\n")[: 2 * ROWS_ABOVE_HEADER]
    found = []
    for separator in _SEPARATORS:
        rows: list[list[str]] = [[] for _ in lines]
        for number, cells in _rows(iter(lines), separator):
            rows[number - 1] = [] if isinstance(cells, csv.Error) else cells
        found += [(header, separator) for header in possible_headers(rows, wanted)]
    best = best_header(header for header, _ in found if header.position < ROWS_ABOVE_HEADER)
    if not best:
        first_line = next((line.strip() for line in lines if line.strip()), "")
        raise PolysummError(f"{source.name}: no header row with {expected} (it starts {first_line[:80]!r})")
    separator = next(separator for header, separator in found if header is best)
    if len(best.names) == 1:
        separator = "\t" if source.suffix == ".tsv" else _NO_SEPARATOR
    return best.position + 1, separator, best.names


def _checked_rows(source: Source, header_line: int, separator: str, width: int) -> Iterator[Located]:
    # Most programs that write tabs quote nothing, and a single column has no ids to tell its rows by.
    is_in_doubt = width == 1 and separator == "\t"
    for number, cells in _rows(source.lines(), separator, width, source.name):
        if number <= header_line:
            continue
        origin = f"{source.name}:{number}"
        if is_in_doubt and isinstance(cells, list) and "\n" in "".join(cells):
            logger.warning("%s: took the lines between two quotation marks as one cell", origin)
            is_in_doubt = False
        try:
            if isinstance(cells, csv.Error):
                raise PolysummError(f"{origin}: broken quoting ({cells})")
            if len(cells) > width and "".join(cells[width:]).strip():
                raise PolysummError(
                    f"{origin}: {len(cells)} cells under {width} headings; "
                    f"put quotes around a cell that holds {separator!r}"
                )
            source.check_decoded("".join(cells), origin)
        except PolysummError as error:
            yield origin, error
        else:
            yield origin, cells


def _rows(
    lines: Iterator[str], separator: str, width: int = 0, name: str = ""
) -> Iterator[tuple[int, list[str] | csv.Error]]:
    """Each row with its first line's number. After broken quoting, goes on at the next line."""
    again: deque[str] = deque()
    taken: list[str] = []

    def next_line() -> str | None:
        if taken and again:  # a quotation that is open here has failed once, and would again
            return None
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
            if len(taken) > 1 and width and _are_rows(taken, separator, width):
                if separator == "\t":
                    logger.warning("%s:%d: took a quotation mark as text, as rows follow it", name, number)
                raise csv.Error(f"a quotation mark takes in the rows up to line {number + len(taken) - 1}")
        except StopIteration:
            return
        except csv.Error as error:
            again.extendleft(reversed(taken[1:]))
            del taken[1:]
            # Most programs that write tabs quote nothing, so a cell may well start with a quotation mark.
            row = taken[0].split(separator) if separator in ("\t", _NO_SEPARATOR) else error
        yield number, row
        number += len(taken)


def _are_rows(lines: list[str], separator: str, width: int) -> bool:
    """Whether the lines that a pair of quotation marks joins are each a row of their own."""
    rows = [line.split(separator) for line in lines if line]
    if len(rows) < 2:
        return False
    if width == 1:  # any line could be a row, so only a closing mark that stands for inches tells
        return separator == "\t" and _INCHES.search(lines[-1]) is not None
    # A tab is rare in prose, but for indenting.
    if separator == "\t" and all(len(cells) == width and cells[0].strip() for cells in rows):
        return True
    # Prose has commas, so it takes more: a key at the start, or at the end, of every line.
    if any(len(cells) < (2 if separator == "\t" else width) for cells in rows):
        return False
    firsts, lasts = [cells[0] for cells in rows], [cells[-1] for cells in rows]
    if _are_ids(firsts) or _are_ids(lasts):
        return True
    # Names have no shape, but prose would have a space after the comma.
    opens_with_names = all(map(_NAME.fullmatch, firsts)) and all(_PROSE.match(cells[1]) for cells in rows)
    return len(rows) > 2 and opens_with_names


def _are_ids(cells: list[str]) -> bool:
    """Whether they differ only in their numbers, as "a9" and "a10" do."""
    shape, size = _DIGITS.sub("0", cells[0]), len(cells[0])
    return "0" in shape and all(
        _DIGITS.sub("0", cell) == shape and abs(len(cell) - size) <= 1 for cell in cells
    )
