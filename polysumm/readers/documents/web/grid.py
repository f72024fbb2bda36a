"""Where the cells of an HTML table lie, given that some span several columns or rows."""

from typing import Any

from polysumm.readers.documents.builder import Piece

# Pages write a huge number for "all the rest".
_WIDEST_SPAN = 100


class Grid:
    def __init__(self) -> None:
        # As `table_pieces` takes them.
        self.rows: list[list[list[Piece] | None]] = []
        # For a column, the number of the last row that a cell from above covers.
        self._covered_until: dict[int, int] = {}
        self._row_element = None

    def add(self, cell: Any, pieces: list[Piece]) -> None:
        if cell.getparent() is not self._row_element:
            self._row_element = cell.getparent()
            self.rows.append([])
        row, number = self.rows[-1], len(self.rows)
        while self._covered_until.get(len(row), 0) >= number:
            row.append([])
        width, height = min(_span(cell, "colspan"), _WIDEST_SPAN), _span(cell, "rowspan")
        if height > 1:
            self._covered_until |= dict.fromkeys(range(len(row), len(row) + width), number + height - 1)
        row += [pieces, *[None] * (width - 1)]


def _span(cell: Any, name: str) -> int:
    value = cell.get(name, "").strip()
    return max(1, int(value[:6])) if value.isdecimal() else 1
