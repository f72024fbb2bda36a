"""The rows of an Excel or LibreOffice workbook, as records."""

import io
import logging
import re
from collections.abc import Iterator
from datetime import date, time, timedelta
from itertools import chain
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from polysumm.errors import PolysummError
from polysumm.readers import ReadOptions
from polysumm.readers.documents.markup.inline import has_marks, plain
from polysumm.readers.documents.markup.package import Package
from polysumm.readers.records.cell_runs import with_marked_runs
from polysumm.readers.records.parsing import Located
from polysumm.readers.records.tables import table_records
from polysumm.readers.source import Source

logger = logging.getLogger(__name__)

# The library keeps a place in memory for every cell up to the last filled row and column.
MOST_CELLS = 20_000_000
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c r="([A-Z]{1,3})(\d+)"[^>]*+(?<!/)>')


def read_spreadsheet(source: Source, options: ReadOptions) -> Iterator[Located]:
    """Every visible sheet that has the column with the text."""
    role = options.needed_role
    names = options.fields.names(role)
    expected = f"a {names[0]!r} column; name it with --{role}-field"
    passed_over: list[PolysummError] = []
    was_read = False
    for origin, rows in _sheets(source):
        records = table_records(rows, origin, [names], expected)
        try:
            first = next(records, None)
        except PolysummError as error:
            passed_over.append(error)
            continue
        if first:
            was_read = True
            yield from chain([first], records)
    if passed_over and not was_read:
        raise passed_over[0]
    for reason in passed_over:
        logger.warning("left out %s", reason)


def _sheets(source: Source) -> Iterator[tuple[str, Iterator[list[str]]]]:
    """The place for messages and the rows of each sheet that is neither hidden nor empty."""
    content = source.whole_bytes()
    if content.startswith(b"PK"):
        package = Package(source, "a spreadsheet")
        _check_size(package)
        content = with_marked_runs(package) or content
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        names = [
            sheet.name
            for sheet in workbook.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        ]
        for name in names:
            sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
            if sheet.height:
                origin = source.name if len(names) == 1 else f"{source.name}: sheet {name!r}"
                yield origin, ([_value(cell) for cell in row] for row in sheet.iter_rows())
    except CalamineError as error:
        if "password" in str(error).lower():
            raise PolysummError(f"{source.name}: the spreadsheet is locked with a password") from None
        raise PolysummError(f"{source.name}: not a spreadsheet, or a damaged one ({error})") from None


def _value(cell: Any) -> str:
    """As a CSV file would have it, so that both give the same records."""
    if isinstance(cell, str):
        text = cell.replace("\r\n", "\n")
        return plain(text) if has_marks(text) else text
    if isinstance(cell, date | time):
        return cell.isoformat()
    return str(cell) if isinstance(cell, timedelta) else str(cell).removesuffix(".0")


def _check_size(package: Package) -> None:
    for part in package:
        if part.startswith("xl/worksheets/") and part.endswith(".xml"):
            columns, last_row = set(), 0
            for cell in _FILLED_CELL.finditer(package.read(part)):
                columns.add(cell[1])
                last_row = max(last_row, int(cell[2]))
            if last_row * max(map(_column_number, columns), default=0) > MOST_CELLS:
                raise PolysummError(
                    f"{package.name}: a sheet spans more than {MOST_CELLS:,} cells; save it as CSV"
                )


def _column_number(letters: bytes) -> int:
    number = 0
    for letter in letters:
        number = 26 * number + letter - ord("A") + 1
    return number
