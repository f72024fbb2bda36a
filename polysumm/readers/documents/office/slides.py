"""A PowerPoint presentation: the slides that are shown, each with its speaker's notes."""

from functools import cache, partial
from typing import Any

from polysumm.readers.documents.builder import Piece
from polysumm.readers.documents.markup.package import Package, attribute, local_name
from polysumm.readers.documents.markup.rows import table_pieces
from polysumm.readers.documents.markup.untagged import document_from, title_of
from polysumm.readers.documents.office.drawing_text import diagram_in, paragraphs_in
from polysumm.readers.documents.office.slide_layout import (
    Box,
    Shape,
    TextBox,
    in_reading_order,
    visible_shapes,
)
from polysumm.readers.documents.office.slide_shapes import Design, role_of, shape_elements
from polysumm.readers.source import Source
from polysumm.text.document import Document, Kind
from polysumm.text.marks import ends_sentence

_TITLES = ("title", "ctrTitle")
# The slide's number, the date, its footer and header, and its picture on the page of notes.
_ON_EVERY_SLIDE = ("sldNum", "dt", "ftr", "hdr", "sldImg")
_LONGEST_SUBTITLE = 100


def read_slides(source: Source) -> Document:
    package = Package(source, "a PowerPoint presentation")
    main = package.related("", "officeDocument") or "ppt/presentation.xml"
    parts, presentation = package.relations(main), package.xml(main)
    deck = _Deck(package, presentation.find("{*}sldSz"))
    pieces = []
    for page, entry in enumerate(presentation.iterfind("{*}sldIdLst/{*}sldId"), 1):
        if (id := attribute(entry, "id") or "") not in parts:
            raise package.damaged(f"slide {page} is missing")
        pieces += [piece._replace(page=page) for piece in deck.slide(parts[id][1], is_first=page == 1)]
    return document_from(pieces, source.name, title_of([piece for piece in pieces if piece.page == 1]))


class _Deck:
    def __init__(self, package: Package, size: Any) -> None:
        self._package = package
        self._area = None if size is None else Box(0, 0, float(size.get("cx")), float(size.get("cy")))
        self._design_of = cache(partial(Design, package))

    def slide(self, part: str, is_first: bool) -> list[Piece]:
        slide = self._package.xml(part)
        if slide.get("show") in ("0", "false"):
            return []
        relations = self._package.relations(part)
        part_by_type = dict(relations.values())
        design = self._design_of(part_by_type.get("slideLayout"))
        backdrop = Shape(slide, self._area, design.background(slide))
        titles, boxes = [], []
        for shape, background in visible_shapes(design.shapes(slide), design.decorations, backdrop):
            role = role_of(shape.element)
            if local_name(shape.element) == "graphicFrame":
                pieces = _table(shape.element) or diagram_in(shape.element, self._package, relations)
            else:
                kind = Kind.LIST_ITEM if role else Kind.PARAGRAPH
                pieces = paragraphs_in(shape.element, kind, partial(design.as_seen, background))
            if role in _TITLES:
                titles.append(_title(pieces))
            elif pieces and role not in _ON_EVERY_SLIDE:
                boxes.append(TextBox(shape.box, _subtitle(pieces) if role == "subTitle" else pieces))
        if is_first and not titles and _is_title_slide(boxes):
            pieces = [
                _title(boxes[0].pieces),
                *(piece for box in boxes[1:] for piece in _subtitle(box.pieces)),
            ]
        else:
            pieces = titles + in_reading_order(boxes)
        if notes := part_by_type.get("notesSlide"):
            for element in shape_elements(self._package.xml(notes)):
                pieces += [] if role_of(element) in _ON_EVERY_SLIDE else paragraphs_in(element)
        return pieces


def _table(frame: Any) -> list[Piece]:
    rows = frame.iterfind(".//{*}tbl/{*}tr")
    return table_pieces([[_cell(cell) for cell in row.iterfind("{*}tc")] for row in rows])


def _cell(cell: Any) -> list[Piece] | None:
    """A cell that another has been merged over keeps its text, unseen."""
    if cell.get("hMerge") in ("1", "true"):
        return None
    return [] if cell.get("vMerge") in ("1", "true") else paragraphs_in(cell)


def _is_title_slide(boxes: list[TextBox]) -> bool:
    """Many templates put the title into an ordinary box. Such a slide has a few lines, and no sentence."""
    lines = [piece for box in boxes for piece in box.pieces]
    is_prose = any(line.kind is Kind.TABLE_ROW or ends_sentence(line.text) for line in lines)
    return bool(boxes) and len(boxes[0].pieces) <= 2 and len(lines) <= 5 and not is_prose


def _title(pieces: list[Piece]) -> Piece:
    return Piece(" ".join(piece.text for piece in pieces), Kind.HEADING, 1)


def _subtitle(pieces: list[Piece]) -> list[Piece]:
    return [
        piece._replace(kind=Kind.ASIDE if len(piece.text) < _LONGEST_SUBTITLE else Kind.PARAGRAPH)
        for piece in pieces
    ]
