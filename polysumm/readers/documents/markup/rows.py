"""The blocks of a table's row. Tables hold data, but they also lay out pages and forms full of prose."""

from itertools import groupby

from polysumm.readers.documents.builder import Piece
from polysumm.text.document import Kind
from polysumm.text.marks import ends_sentence

# In bytes, since Chinese says in one character what English says in three.
_SHORTEST_SENTENCE, _SHORTEST_PROSE = 15, 80


def table_pieces(rows: list[list[list[Piece]]]) -> list[Piece]:
    """`rows` holds the pieces of each cell of each row."""
    has_columns = any(len(cells) > 1 for cells in rows)
    return [piece for cells in rows for piece in row_pieces(cells, has_columns)]


def row_pieces(cells: list[list[Piece]], has_columns: bool) -> list[Piece]:
    """Cells of prose keep their blocks, and neighbouring cells of data become one row with bars between."""
    cells = [filled for cell in cells if (filled := [piece for piece in cell if piece.text])]
    if all(_is_sentence(cell[-1].text) for cell in cells):
        return [piece for cell in cells for piece in cell]
    pieces: list[Piece] = []
    for is_prose, run in groupby(cells, lambda cell: not has_columns or _is_prose(cell)):
        if is_prose:
            pieces += [piece for cell in run for piece in cell]
        else:
            pieces += data_row(list(run))
    return pieces


def data_row(cells: list[list[Piece]]) -> list[Piece]:
    cells = [cell for cell in cells if cell]
    if not cells:
        return []
    texts = (" ".join(" ".join(piece.text for piece in cell).split()) for cell in cells)
    return [cells[0][0]._replace(text=" | ".join(texts), kind=Kind.TABLE_ROW, level=0)]


def _is_sentence(text: str) -> bool:
    return ends_sentence(text) and len(text.encode()) >= _SHORTEST_SENTENCE


def _is_prose(cell: list[Piece]) -> bool:
    if any(piece.kind in (Kind.HEADING, Kind.TABLE_ROW) for piece in cell):
        return True
    size = sum(len(piece.text.encode()) for piece in cell)
    has_sentence = any(ends_sentence(piece.text) for piece in cell)
    return size >= (_SHORTEST_PROSE if has_sentence else 5 * _SHORTEST_PROSE)
