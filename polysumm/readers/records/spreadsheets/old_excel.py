"""The sheets of an .xls file. Unlike calamine, xlrd reads their styles and what they hide."""

import io
from collections.abc import Iterator
from typing import Any

import xlrd

from polysumm.errors import PolysummError
from polysumm.readers.documents.office.colours import WHITE, blends_in
from polysumm.readers.records.spreadsheets.sheet import CellStyle, Sheet, cell_text, unreadable_workbook


def old_excel_sheets(content: bytes, name: str) -> list[Sheet]:
    """Those that are not hidden."""
    if not content:  # xlrd would look for a file instead
        raise PolysummError(f"{name}: the file is empty")
    try:
        book = xlrd.open_workbook(
            file_contents=content,
            formatting_info=True,
            ragged_rows=True,
            ignore_workbook_corruption=True,
            logfile=io.StringIO(),
        )
    except (xlrd.XLRDError, xlrd.compdoc.CompDocError) as error:
        raise unreadable_workbook(name, content, error) from None
    styles = [_style(book, format) for format in book.xf_list]
    return [
        Sheet(
            sheet.name,
            _rows(sheet, styles),
            {column for column, look in sheet.colinfo_map.items() if look.hidden or not look.width},
            {row + 1 for row, look in sheet.rowinfo_map.items() if look.hidden},
        )
        for sheet in book.sheets()
        if not sheet.visibility
    ]


def _style(book: Any, format: Any) -> CellStyle:
    def colour(index: int) -> str:
        return bytes(book.colour_map.get(index) or ()).hex()

    font, fill = book.font_list[format.font_index], format.background
    background = colour(fill.pattern_colour_index) if fill.fill_pattern else WHITE
    is_unseen = font.struck_out or (not font.bold and blends_in(colour(font.colour_index), background))
    return CellStyle(book.format_map[format.format_key].format_str, bool(is_unseen))


def _rows(sheet: Any, styles: list[CellStyle]) -> Iterator[tuple[int, list[str]]]:
    for number, cells in enumerate(sheet.get_rows(), 1):
        yield number, [cell_text(_value(cell, sheet.book), styles[cell.xf_index]) for cell in cells]


def _value(cell: Any, book: Any) -> Any:
    if cell.ctype == xlrd.XL_CELL_DATE:
        moment = xlrd.xldate_as_datetime(cell.value, book.datemode)
        if cell.value < 1:
            return moment.time()
        return moment if cell.value % 1 else moment.date()
    if cell.ctype == xlrd.XL_CELL_BOOLEAN:
        return bool(cell.value)
    return "" if cell.ctype == xlrd.XL_CELL_ERROR else cell.value
