"""LibreOffice's sheets, whose file has each cell's text as it is shown.

calamine is not used: it gives 15% as 0.15, reads hidden columns, and aborts on one stray cell far down.
"""

from collections.abc import Iterator
from functools import cache
from typing import Any

from polysumm.readers.documents.markup.package import Package
from polysumm.readers.documents.office.colours import WHITE, blends_in
from polysumm.readers.documents.office.opendocument import OpenDocumentReader, style_roots
from polysumm.readers.documents.office.opendocument_styles import Look
from polysumm.readers.records.spreadsheets.sheet import MOST_CELLS, Sheet, too_many_cells
from polysumm.text.document import Kind

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_DATE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}date-value"
_PARAGRAPH = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}p"
_ROW, _COLUMN, _CELL = (f"{_TABLE}table-{name}" for name in ("row", "column", "cell"))
_ROWS, _COLUMNS = (f"{_TABLE}number-{name}-repeated" for name in ("rows", "columns"))
_STYLE, _DEFAULT_STYLE, _VISIBILITY = (
    _TABLE + name for name in ("style-name", "default-cell-style-name", "visibility")
)
_MOST_COLUMNS = 16_384


def libreoffice_sheets(package: Package) -> list[Sheet]:
    """Those that are not hidden."""
    roots = style_roots(package, Package.xml)
    reader = OpenDocumentReader(roots, package)
    tables = roots[-1].iterfind("{*}body/*/{*}table")
    return [_sheet(table, reader, package.name) for table in tables if not reader.is_hidden(table)]


def _sheet(table: Any, reader: OpenDocumentReader, name: str) -> Sheet:
    sheet = Sheet(table.get(f"{_TABLE}name"))
    # A conditional format may put a colour behind any cell.
    paper = WHITE if table.find("{*}conditional-formats") is None else None
    column_styles: list[str | None] = []
    for column in table.iter(_COLUMN):
        first = len(column_styles)
        column_styles += [column.get(_DEFAULT_STYLE)] * min(
            int(column.get(_COLUMNS, 1)), _MOST_COLUMNS - first
        )
        if column.get(_VISIBILITY, "visible") != "visible":
            sheet.hidden_columns.update(range(first, len(column_styles)))
    column_styles += [None] * (_MOST_COLUMNS - len(column_styles))

    @cache
    def is_seen(style: str | None) -> bool:
        look = reader.styles.named(style, Look(background=paper))
        return not look.is_unseen and not blends_in(look.colour, look.background)

    def cells_of(row: Any) -> list[str]:
        cells: list[str] = []
        column = 0
        for cell in row:
            repeats = min(int(cell.get(_COLUMNS, 1)), _MOST_COLUMNS - column)
            if (
                repeats
                and len(cell)
                and cell.tag == _CELL
                and is_seen(cell.get(_STYLE) or column_styles[column])
            ):
                cells += [""] * (column - len(cells)) + [_text(cell, reader)] * repeats
            column += repeats
        return cells

    def rows() -> Iterator[tuple[int, list[str]]]:
        number, size = 1, 0
        for row in table.iter(_ROW):
            repeats = int(row.get(_ROWS, 1))
            if cells := cells_of(row):
                if (size := size + repeats * len(cells)) > MOST_CELLS:
                    raise too_many_cells(name)
                if row.get(_VISIBILITY, "visible") != "visible":
                    sheet.hidden_rows.update(range(number, number + repeats))
                yield from ((number + repeat, cells) for repeat in range(repeats))
            number += repeats

    sheet.rows = rows()
    return sheet


def _text(cell: Any, reader: OpenDocumentReader) -> str:
    if date := cell.get(_DATE):  # as it is shown, its day and month cannot be told apart
        return date
    if len(cell) == 1 and not len(paragraph := cell[0]) and paragraph.tag == _PARAGRAPH:
        return paragraph.text or ""
    return "\n".join(piece.text for piece in reader.pieces(cell.findall(_PARAGRAPH), Kind.PARAGRAPH, None))
