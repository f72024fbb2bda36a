"""The blocks of a table. Tables hold data, but they also lay out pages and forms full of prose."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from polysumm.readers.documents.builder import Piece
from polysumm.text.document import Kind
from polysumm.text.marks import BULLETS, LIST_MARKER, ends_sentence

# The pieces of each cell. None stands for a further column that the cell on its left spans.
Row = Sequence[list[Piece] | None]

# In bytes, since Chinese says in one character what English says in three.
_SHORTEST_SENTENCE, _SHORTEST_PROSE = 15, 80
# In characters: of a column's heading, and of a cell below it.
_LONGEST_HEADING, _LONGEST_HEADED = 30, 400
# Financial reports give these signs cells of their own, to line up the figures.
_BEFORE_A_FIGURE = re.compile(r"[$€£¥(]+")
_AFTER_A_FIGURE = re.compile(r"[%)]+")


class _Cell(NamedTuple):
    pieces: list[Piece]
    # The first and the last column of the grid that it covers.
    first: int
    last: int

    @property
    def text(self) -> str:
        return " ".join(" ".join(piece.text for piece in self.pieces).split())


def table_pieces(rows: Sequence[Row], *, holds_data: bool = False) -> list[Piece]:
    """Cells of prose keep their blocks, and neighbouring cells of data become one row with bars between."""
    filled = [cells for row in rows if (cells := _filled(row))]
    has_columns = any(len(cells) > 1 for cells in filled)
    columns = _columns([cell for cells in filled for cell in cells])
    headings = _headings(filled[0]) if filled else {}
    pieces: list[Piece] = []
    for cells in filled:
        if holds_data:
            pieces.append(_data_row(cells, columns))
        elif not has_columns or all(_is_sentence(cell.pieces[-1].text) for cell in cells):
            pieces += [piece for cell in cells for piece in _headed(cell, headings)]
        else:
            pieces += _mixed_row(cells, columns)
    return pieces


def _headings(first_row: list[_Cell]) -> dict[tuple[int, int], str]:
    """By the columns that they span, if the row has only a few words in each cell."""
    headings = {(cell.first, cell.last): cell.text.rstrip(":") for cell in first_row}
    is_header = all(len(text) <= _LONGEST_HEADING and not ends_sentence(text) for text in headings.values())
    return headings if is_header and len(headings) > 1 else {}


def _headed(cell: _Cell, headings: dict[tuple[int, int], str]) -> list[Piece]:
    """Out of its column, a sentence below "Don't" or "Myth" would pass for advice or for a fact."""
    heading = headings.get((cell.first, cell.last))
    if not heading or len(cell.text) > _LONGEST_HEADED:  # or the table only lays out a page
        return cell.pieces
    return [piece._replace(text=f"{heading}: {piece.text}") for piece in cell.pieces]


def _filled(row: Row) -> list[_Cell]:
    spans: list[_Cell] = []
    for column, pieces in enumerate(row):
        if pieces is None and spans:
            spans[-1] = spans[-1]._replace(last=column)
        else:
            spans.append(_Cell([piece for piece in pieces or () if piece.text], column, column))
    spans = [cell for cell in spans if cell.pieces]
    cells: list[_Cell] = []
    for cell in spans:
        if cells and (joined := _joined(cells[-1], cell, is_alone=len(spans) == 2)):
            cells[-1] = joined
        else:
            cells.append(cell)
    return cells


def _joined(left: _Cell, right: _Cell, is_alone: bool) -> _Cell | None:
    """One cell for a figure and its sign, or for a list's bullet and its item."""
    before, after = left.pieces[-1].text, right.pieces[0].text
    has_sign_before = _BEFORE_A_FIGURE.fullmatch(before) and not after[0].isalpha()
    if has_sign_before or (_AFTER_A_FIGURE.fullmatch(after) and before[-1].isdigit()):
        piece = right.pieces[0]._replace(text=before + after)
    elif is_alone and _is_marker(before) and after[0].isalpha():
        piece = right.pieces[0]._replace(text=f"{before} {after}")
    else:
        return None
    return _Cell([*left.pieces[:-1], piece, *right.pieces[1:]], left.first, right.last)


def _is_marker(text: str) -> bool:
    """A dash or a hash by itself also stands for "none" or "number"."""
    return text in BULLETS or (text.endswith((".", ")")) and LIST_MARKER.fullmatch(f"{text} ") is not None)


def _columns(cells: list[_Cell]) -> list[int]:
    """The fewest columns of the grid that pass through every cell. The others only hold space."""
    columns: list[int] = []
    for cell in sorted(cells, key=lambda cell: cell.last):
        if not columns or cell.first > columns[-1]:
            columns.append(cell.last)
    return columns


def _mixed_row(cells: list[_Cell], columns: list[int]) -> list[Piece]:
    pieces: list[Piece] = []
    for is_prose, group in groupby(cells, _is_prose):
        run = list(group)
        if is_prose:
            pieces += [piece for cell in run for piece in cell.pieces]
        else:
            first = bisect_left(columns, run[0].first) if pieces else 0
            pieces.append(_data_row(run, columns[first:]))
    return pieces


def _data_row(cells: list[_Cell], columns: list[int]) -> Piece:
    """An empty cell keeps its place, so that each figure stays under its heading."""
    texts = {bisect_left(columns, cell.first): cell.text for cell in cells}
    text = " | ".join(texts.get(column, "") for column in range(max(texts) + 1))
    return cells[0].pieces[0]._replace(text=" ".join(text.split()), kind=Kind.TABLE_ROW, level=0)


def _is_sentence(text: str) -> bool:
    return ends_sentence(text) and len(text.encode()) >= _SHORTEST_SENTENCE


def _is_prose(cell: _Cell) -> bool:
    if any(piece.kind in (Kind.HEADING, Kind.TABLE_ROW) for piece in cell.pieces):
        return True
    size = sum(len(piece.text.encode()) for piece in cell.pieces)
    has_sentence = any(ends_sentence(line) for piece in cell.pieces for line in piece.text.split("\n"))
    return size >= (_SHORTEST_PROSE if has_sentence else 5 * _SHORTEST_PROSE)
