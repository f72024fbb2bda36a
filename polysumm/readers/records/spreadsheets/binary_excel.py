"""What an .xlsb file hides, which calamine does not tell. The records are those of [MS-XLSB]."""

import io
import struct
from collections.abc import Iterator

from polysumm.readers.documents.markup.package import Package
from polysumm.readers.records.spreadsheets.sheet import MOST_COLUMNS, Sheet

WORKBOOK = "xl/workbook.bin"
_ROW, _COLUMNS, _SHEET = 0, 60, 156
_ROW_IS_HIDDEN, _COLUMN_IS_HIDDEN = 0x1000, 0x1


def sheet_parts(package: Package) -> dict[str, str]:
    """Each sheet's part, by the sheet's name."""
    parts, relations = {}, package.relations(WORKBOOK)
    for kind, record in _records(package.read(WORKBOOK)):
        if kind == _SHEET:
            stream = io.BytesIO(record[8:])
            id, name = _string(stream), _string(stream)
            if id in relations:
                parts[name] = relations[id][1]
    return parts


def note_hidden(part: bytes, sheet: Sheet) -> None:
    for kind, record in _records(part):
        if kind == _ROW:
            row, _, _, flags = struct.unpack_from("<IIHH", record)
            if flags & _ROW_IS_HIDDEN:
                sheet.hidden_rows.add(row + 1)
        elif kind == _COLUMNS:
            first, last, width, _, flags = struct.unpack_from("<IIIIH", record)
            if flags & _COLUMN_IS_HIDDEN or not width:
                sheet.hidden_columns.update(range(first, min(last + 1, MOST_COLUMNS)))


def _records(part: bytes) -> Iterator[tuple[int, bytes]]:
    stream = io.BytesIO(part)
    while stream.tell() < len(part):
        kind = _number(stream)
        yield kind, stream.read(_number(stream))


def _number(stream: io.BytesIO) -> int:
    """Seven bits to a byte, the lowest first. The eighth says that another byte follows."""
    number = 0
    for shift in (0, 7, 14, 21):
        byte = int.from_bytes(stream.read(1))
        number |= (byte & 0x7F) << shift
        if byte < 0x80:
            break
    return number


def _string(stream: io.BytesIO) -> str:
    length = int.from_bytes(stream.read(4), "little")
    return stream.read(2 * length).decode("utf-16-le", "replace")
