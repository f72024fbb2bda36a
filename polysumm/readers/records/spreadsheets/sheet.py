"""A sheet of a workbook and its cells, whatever its format."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date, time, timedelta
from typing import Any, NamedTuple

from polysumm.errors import PolysummError
from polysumm.readers.documents.markup.inline import has_marks, plain
from polysumm.readers.records.spreadsheets.number_formats import shown_number

MOST_CELLS, MOST_COLUMNS = 20_000_000, 16_384
_SHOWS_NOTHING = ";;;"


@dataclass
class Sheet:
    name: str
    # Each row's number, from 1, and its cells. An empty row may be left out.
    rows: Iterable[tuple[int, list[str]]] = ()
    # These fill as the rows are read. Columns count from 0.
    hidden_columns: set[int] = field(default_factory=set)
    hidden_rows: set[int] = field(default_factory=set)

    def shown_rows(self) -> Iterator[tuple[int, list[str]]]:
        for number, cells in self.rows:
            if self.hidden_columns:
                cells = [cell for column, cell in enumerate(cells) if column not in self.hidden_columns]
            if number not in self.hidden_rows and any(cells):
                yield number, cells


class CellStyle(NamedTuple):
    number_format: str | None = None
    is_unseen: bool = False


def cell_text(value: Any, style: CellStyle | None = None) -> str:
    """As a CSV file would have it, so that both give the same records."""
    if style and (style.is_unseen or style.number_format == _SHOWS_NOTHING):
        return ""
    if isinstance(value, str):
        text = value.replace("\r\n", "\n")
        return plain(text) if has_marks(text) else text
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, bool | timedelta):
        return str(value)
    shown = shown_number(value, style.number_format) if style and style.number_format else None
    return str(value).removesuffix(".0") if shown is None else shown


def unreadable_workbook(name: str, content: bytes, error: Exception) -> PolysummError:
    if re.search("(?i)password|encrypted", str(error)) or "EncryptedPackage".encode("utf-16-le") in content:
        return PolysummError(f"{name}: the spreadsheet is locked with a password")
    return PolysummError(f"{name}: not a spreadsheet, or a damaged one ({error})")


def too_many_cells(name: str) -> PolysummError:
    return PolysummError(f"{name}: a sheet spans more than {MOST_CELLS:,} cells; save it as CSV")
