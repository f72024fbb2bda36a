"""What the places of a slide's shapes say: which can be seen, on what, and in which order they are read."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from polysumm.readers.documents.builder import Piece
from polysumm.readers.documents.markup.untagged import is_heading_like
from polysumm.text.document import Kind

# A shape's fill, where it is not one plain colour.
NO_FILL, UNKNOWN_FILL = "none", "unknown"
_COLONS = (":", "：")
_LEFT_TO_RIGHT, _TOP_TO_BOTTOM = 0, 1


class Box(NamedTuple):
    """From the slide's upper left corner."""

    left: float
    top: float
    right: float
    bottom: float

    def share_in(self, other: "Box") -> float:
        """How much of this box lies in the other."""
        width = min(self.right, other.right) - max(self.left, other.left)
        height = min(self.bottom, other.bottom) - max(self.top, other.top)
        if width < 0 or height < 0:
            return 0
        area = (self.right - self.left) * (self.bottom - self.top)
        return width * height / area if area else 1

    def span(self, axis: int) -> tuple[float, float]:
        """Without its margins, by which neighbours often overlap."""
        start, end = (self.left, self.right) if axis == _LEFT_TO_RIGHT else (self.top, self.bottom)
        margin = (end - start) / 10
        return start + margin, end - margin


class Shape(NamedTuple):
    element: Any
    # None where the file does not say.
    box: Box | None
    fill: str = NO_FILL
    # It hides all that lies behind its box, and for as long as the slide is shown.
    is_opaque: bool = False


class TextBox(NamedTuple):
    box: Box | None
    pieces: list[Piece]

    @property
    def is_label(self) -> bool:
        """One line that names what another box says, such as "Don't"."""
        first = self.pieces[0]
        is_text = len(self.pieces) == 1 and first.kind in (Kind.PARAGRAPH, Kind.LIST_ITEM)
        return is_text and (first.text.endswith(_COLONS) or is_heading_like(first.text))


def visible_shapes(shapes: list[Shape], design: list[Shape], slide: Shape) -> Iterator[tuple[Shape, str]]:
    """Those that are on the slide and not covered, each with the colour behind its text.

    `shapes` are in the order of their drawing, over the `design` that many slides share.
    """
    filled = [(order, shape) for order, shape in enumerate([*design, *shapes]) if shape.fill != NO_FILL]
    for order, shape in enumerate(shapes, len(design)):
        if shape.box is None:
            yield shape, UNKNOWN_FILL if filled else slide.fill
            continue
        if slide.box and not shape.box.share_in(slide.box):
            continue
        background = slide.fill
        for other_order, other in filled:
            share = shape.box.share_in(other.box) if other.box else 0.5
            if other_order > order and other.is_opaque and share > 0.9:
                break
            if other_order <= order and share:
                background = other.fill if share > 0.9 else UNKNOWN_FILL
        else:
            yield shape, background


def in_reading_order(boxes: list[TextBox]) -> list[Piece]:
    """A label that has items below it gets a colon, so that a summary takes no item without it."""
    boxes = [box._replace(pieces=_with_introductions(box.pieces)) for box in boxes if box.pieces]
    if all(box.box for box in boxes):
        boxes = _ordered(boxes)
    pieces: list[Piece] = []
    # A label, and the boxes so far that it introduces.
    group: list[TextBox] = []
    for box in boxes:
        if group and _joins(group, box):
            if len(group) == 1:
                pieces[-1] = _introduction(pieces[-1])._replace(kind=Kind.PARAGRAPH)
            group.append(box)
            pieces += map(_item, box.pieces)
        else:
            group = [box] if box.is_label else []
            pieces += box.pieces
    return pieces


def _ordered(boxes: list[TextBox]) -> list[TextBox]:
    """Cut the slide where empty space runs right across it, and then each part in the same way."""
    columns, column_gap = _cut(boxes, _LEFT_TO_RIGHT)
    rows, row_gap = _cut(boxes, _TOP_TO_BOTTOM)
    if len(columns) == len(rows) == 1 or not boxes:
        return sorted(boxes, key=lambda box: (box.box.top, box.box.left) if box.box else (0, 0))
    if len(columns) == 1:
        parts = _sections(rows)
    elif len(rows) == 1:
        parts = columns
    else:  # a grid is read from its labels, or else along its narrower gaps
        labels_above, labels_left = (all(box.is_label for box in first) for first in (rows[0], columns[0]))
        by_column = labels_above if labels_above != labels_left else column_gap > row_gap
        parts = columns if by_column else rows
    return [box for part in parts for box in _ordered(part)]


def _cut(boxes: list[TextBox], axis: int) -> tuple[list[list[TextBox]], float]:
    """The boxes in groups that have empty space between them, and the widest such space."""
    groups: list[list[TextBox]] = []
    reach = widest = 0.0
    placed = [(box.box.span(axis), box) for box in boxes if box.box]
    for (start, end), box in sorted(placed, key=lambda pair: pair[0]):
        if groups and start < reach:
            groups[-1].append(box)
            reach = max(reach, end)
        else:
            widest = max(widest, start - reach) if groups else 0
            groups.append([box])
            reach = end
    return groups, widest


def _sections(rows: list[list[TextBox]]) -> list[list[TextBox]]:
    """Rows that are in columns stay together, apart from a box that runs across them."""
    sections = rows[:1]
    for row in rows[1:]:
        columns, _ = _cut(sections[-1] + row, _LEFT_TO_RIGHT)
        if len(columns) > 1:
            sections[-1] = sections[-1] + row
        else:
            sections.append(row)
    return sections


def _joins(group: list[TextBox], box: TextBox) -> bool:
    """A label's first box is below it or on its right, and any others are stacked under that one."""
    last = group[-1]
    if (
        not (last.box and box.box)
        or box.is_label
        or box.pieces[0].kind not in (Kind.PARAGRAPH, Kind.LIST_ITEM)
    ):
        return False
    if len(group) == 1:
        return any(len(_cut([last, box], axis)[0]) == 1 for axis in (_LEFT_TO_RIGHT, _TOP_TO_BOTTOM))
    shift = abs(box.box.left - last.box.left) + abs(box.box.right - last.box.right)
    return shift < (last.box.right - last.box.left) / 4


def _with_introductions(pieces: list[Piece]) -> list[Piece]:
    """Inside a box, a label has no bullet above items that have, or is indented less than they are."""
    marked = list(pieces)
    for index, (piece, following) in enumerate(pairwise(pieces)):
        if following.kind is not Kind.LIST_ITEM or not is_heading_like(piece.text):
            continue
        is_outer_item = piece.kind is Kind.LIST_ITEM and (piece.node or 0) < (following.node or 0)
        if is_outer_item or piece.kind is Kind.PARAGRAPH:
            marked[index] = _introduction(piece)
    return marked


def _introduction(label: Piece) -> Piece:
    return label if label.text.endswith(_COLONS) else label._replace(text=f"{label.text}:")


def _item(piece: Piece) -> Piece:
    return piece._replace(kind=Kind.LIST_ITEM) if piece.kind is Kind.PARAGRAPH else piece
