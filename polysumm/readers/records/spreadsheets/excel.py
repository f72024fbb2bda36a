"""Excel's sheets as they are shown.

calamine reads the values quickly, but knows nothing of styles or of what is hidden. An .xlsx file's XML does.
"""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from lxml import etree
from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from polysumm.readers.documents.markup.inline import NOTE_MARK, shifted
from polysumm.readers.documents.markup.package import Package, attribute
from polysumm.readers.documents.office.colours import WHITE, blends_in
from polysumm.readers.records.spreadsheets import binary_excel
from polysumm.readers.records.spreadsheets.number_formats import BUILT_IN
from polysumm.readers.records.spreadsheets.sheet import (
    MOST_CELLS,
    MOST_COLUMNS,
    CellStyle,
    Sheet,
    cell_text,
    too_many_cells,
    unreadable_workbook,
)

# A sheet's XML is searched, since to parse it would take several times as long as calamine does.
_CELL = rb'<(?:\w+:)?c r="([A-Z]{1,3})(\d+)"'
_FILLED_CELL = re.compile(_CELL + rb"[^>]*+(?<!/)>")
_HIDDEN = re.compile(
    rb'<(?:\w+:)?(col|row) ([^>]*?\b(?:hidden="(?:1|true)"|(?:width|ht)="0(?:\.0*)?")[^>]*)>'
)
_NUMERIC_ATTRIBUTE = re.compile(rb'(\w+)="(\d+)"')
_STYLED_RUN = (b"<strike", b":strike", b"vertAlign")
_UNSTATED = etree.Element("unstated")
_PART_WITH_TEXT = re.compile(r"xl/(?:sharedstrings|worksheets/\w+)\.xml")


def excel_sheets(content: bytes, package: Package) -> list[Sheet]:
    """Those that are not hidden. An .xlsb file has no XML, so its styles are not known."""
    name = package.name
    parts, styles = {}, {}
    if "xl/workbook.xml" in package:
        relations = package.relations("xl/workbook.xml")
        for sheet in package.xml("xl/workbook.xml").iterfind("*/{*}sheet"):
            if (id := attribute(sheet, "id")) in relations:
                parts[sheet.get("name")] = relations[id][1]
        styles = _styles(package.xml("xl/styles.xml")) if "xl/styles.xml" in package else {}
        content = _with_marked_runs(package) or content
    binary_parts = binary_excel.sheet_parts(package) if binary_excel.WORKBOOK in package else {}
    with _opening(content, name):
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))

    def rows(sheet: Sheet) -> Iterator[tuple[int, list[str]]]:
        xml = package.read(parts[sheet.name]) if sheet.name in parts else b""
        _check_size(xml, name)
        _note_hidden(xml, sheet)
        if sheet.name in binary_parts:
            binary_excel.note_hidden(package.read(binary_parts[sheet.name]), sheet)
        with _opening(content, name):
            values = workbook.get_sheet_by_name(sheet.name, load_merged_cells=False)
        if values.start:
            yield from _rows(values, _styled_cells(xml, styles))

    shown = (entry for entry in workbook.sheets_metadata if entry.visible == SheetVisibleEnum.Visible)
    sheets = [Sheet(entry.name) for entry in shown if entry.typ == SheetTypeEnum.WorkSheet]
    for sheet in sheets:
        sheet.rows = rows(sheet)
    return sheets


@contextmanager
def _opening(content: bytes, name: str) -> Iterator[None]:
    try:
        yield
    except CalamineError as error:
        raise unreadable_workbook(name, content, error) from None


def _rows(values: Any, styled: dict[int, dict[int, CellStyle]]) -> Iterator[tuple[int, list[str]]]:
    margin = [""] * values.start[1]
    for number, cells in enumerate(values.iter_rows(), 1):
        texts = margin + list(map(cell_text, cells))
        for column, style in styled.get(number, {}).items():
            if len(margin) <= column < len(texts):
                texts[column] = cell_text(cells[column - len(margin)], style)
        yield number, texts


def _styles(root: Any) -> dict[int, CellStyle]:
    """The styles that change a cell's text, by their numbers."""
    formats = BUILT_IN | {
        int(each.get("numFmtId")): each.get("formatCode") for each in root.iterfind("{*}numFmts/*")
    }
    fonts, fills = dict(enumerate(root.iterfind("{*}fonts/*"))), dict(enumerate(root.iterfind("{*}fills/*")))
    # A conditional format may put a colour behind any cell.
    may_be_shaded = root.find("{*}dxfs//{*}fill") is not None
    styles = {}
    for number, style in enumerate(root.iterfind("{*}cellXfs/*")):
        format = formats.get(int(style.get("numFmtId", 0)))
        font = fonts.get(int(style.get("fontId", 0)), _UNSTATED)
        fill = fills.get(int(style.get("fillId", 0)), _UNSTATED)
        # A header's white letters, which are bold, often stand on a colour that its table's style gives.
        is_plain = not may_be_shaded and font.find("{*}b") is None
        is_unseen = _is_struck(font) or (
            is_plain and blends_in(_colour(font.find("{*}color")), _background(fill))
        )
        if is_unseen or re.search("[0#]|;;;", format or ""):
            styles[number] = CellStyle(format, is_unseen)
    return styles


def _colour(element: Any) -> str | None:
    if element is None or float(element.get("tint", 0)):
        return None
    return WHITE if element.get("theme") == "0" else element.get("rgb", "")[-6:]


def _background(fill: Any) -> str | None:
    pattern = fill[0].get("patternType", "none") if fill.find("{*}patternFill") is not None else None
    if pattern == "solid":
        return _colour(fill.find("*/{*}fgColor"))
    return WHITE if pattern == "none" else None


def _is_struck(font: Any) -> bool:
    strike = font.find("{*}strike")
    return strike is not None and strike.get("val") not in ("0", "false")


def _styled_cells(xml: bytes, styles: dict[int, CellStyle]) -> dict[int, dict[int, CellStyle]]:
    """By row, from 1, and by column, from 0."""
    cells: dict[int, dict[int, CellStyle]] = {}
    if styles:
        numbers = "|".join(map(str, styles)).encode()
        for cell in re.finditer(_CELL + rb'[^>]*? s="(%b)"[^>]*+(?<!/)>' % numbers, xml):
            cells.setdefault(int(cell[2]), {})[_column(cell[1])] = styles[int(cell[3])]
    return cells


def _note_hidden(xml: bytes, sheet: Sheet) -> None:
    if not any(sign in xml for sign in (b'hidden="1', b'hidden="t', b'width="0', b' ht="0')):
        return
    for element, attributes in _HIDDEN.findall(xml):
        values = {name: int(value) for name, value in _NUMERIC_ATTRIBUTE.findall(attributes)}
        if element == b"col":
            sheet.hidden_columns.update(range(values[b"min"] - 1, min(values[b"max"], MOST_COLUMNS)))
        elif b"r" in values:
            sheet.hidden_rows.add(values[b"r"])


def _check_size(xml: bytes, name: str) -> None:
    """calamine keeps a place in memory for every cell up to the last filled row and column."""
    columns, last_row = set(), 0
    for cell in _FILLED_CELL.finditer(xml):
        columns.add(cell[1])
        last_row = max(last_row, int(cell[2]))
    if last_row * (1 + max(map(_column, columns), default=0)) > MOST_CELLS:
        raise too_many_cells(name)


@cache
def _column(letters: bytes) -> int:
    number = 0
    for letter in letters:
        number = 26 * number + letter - ord("A") + 1
    return number - 1


def _with_marked_runs(package: Package) -> bytes | None:
    """calamine joins a cell's runs as plain text. In this copy, struck and raised ones bear marks."""
    marked = {}
    for part in filter(_PART_WITH_TEXT.fullmatch, package):
        xml = package.read(part)
        if any(sign in xml for sign in _STYLED_RUN):
            root = package.xml(part)
            for run in root.iter("{*}r"):
                _mark(run)
            marked[part] = etree.tostring(root, encoding="utf-8")
    return package.with_parts(marked) if marked else None


def _mark(run: Any) -> None:
    text, font = run.find("{*}t"), run.find("{*}rPr")
    if text is None or font is None:
        return
    if _is_struck(font):
        text.text = NOTE_MARK
    elif (shift := font.find("{*}vertAlign")) is not None:
        text.text = shifted(text.text or "", shift.get("val"))
