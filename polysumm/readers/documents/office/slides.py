"""A PowerPoint presentation: the slides that are shown, each with its speaker's notes."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from polysumm.readers.documents.builder import Piece
from polysumm.readers.documents.markup.formulas import from_office_math
from polysumm.readers.documents.markup.inline import plain, shifted
from polysumm.readers.documents.markup.package import Package, attribute, local_name
from polysumm.readers.documents.markup.rows import table_pieces
from polysumm.readers.documents.markup.untagged import document_from, title_of
from polysumm.readers.source import Source
from polysumm.text.document import Document, Kind
from polysumm.text.marks import ends_sentence

_TITLES = ("title", "ctrTitle")
_FURNITURE = ("sldNum", "dt", "ftr", "hdr", "sldImg")
_ON = ("1", "true")


def read_slides(source: Source) -> Document:
    package = Package(source, "a PowerPoint presentation")
    main = package.related("", "officeDocument") or "ppt/presentation.xml"
    parts = package.relations(main)
    pieces = []
    for page, entry in enumerate(package.xml(main).iterfind("{*}sldIdLst/{*}sldId"), 1):
        if (id := attribute(entry, "id")) not in parts:
            raise package.damaged(f"slide {page} is missing")
        pieces += [piece._replace(page=page) for piece in _slide(package, parts[id or ""][1], page == 1)]
    return document_from(pieces, source.name, title_of([piece for piece in pieces if piece.page == 1]))


def _slide(package: Package, part: str, is_first: bool) -> Iterator[Piece]:
    slide = package.xml(part)
    if slide.get("show") in ("0", "false"):
        return
    shapes = sorted(_shapes(slide), key=lambda shape: _role(shape) not in _TITLES)
    roles = list(map(_role, shapes))
    if is_first and _is_unmarked_title_slide(shapes):
        roles = ["title", *["subTitle"] * (len(shapes) - 1)]
    for shape, role in zip(shapes, roles, strict=True):
        if (table := shape.find(".//{*}tbl")) is not None:
            rows = [[_paragraphs(cell) for cell in row.iterfind("{*}tc")] for row in table.iterfind("{*}tr")]
            yield from table_pieces(rows)
        elif (diagram := attribute(shape.find(".//{*}relIds"), "dm")) and diagram in package.relations(part):
            yield from _paragraphs(package.xml(package.relations(part)[diagram][1]), Kind.LIST_ITEM)
        else:
            yield from _text(shape, role)
    if notes := package.related(part, "notesSlide"):
        for shape in _shapes(package.xml(notes)):
            yield from _paragraphs(shape)


def _shapes(parent: Any) -> Iterator[Any]:
    for child in parent:
        name = local_name(child)
        description = child.find("*/{*}cNvPr")
        if name == "Fallback" or (description is not None and description.get("hidden") in _ON):
            continue
        if name not in ("sp", "graphicFrame"):
            yield from _shapes(child)
        elif _role(child) not in _FURNITURE:
            yield child


def _role(shape: Any) -> str | None:
    """What the slide's layout means the shape for, or None for a free text box."""
    placeholder = shape.find("*/*/{*}ph")
    return None if placeholder is None else placeholder.get("type", "body")


def _is_unmarked_title_slide(shapes: list[Any]) -> bool:
    """Many templates put the title into an ordinary box. Such a slide has a few lines, and no sentence."""
    if not shapes or _role(shapes[0]) in _TITLES or any(local_name(shape) != "sp" for shape in shapes):
        return False
    first, *others = ([piece.text for piece in _paragraphs(shape) if piece.text] for shape in shapes)
    lines = [*first, *chain.from_iterable(others)]
    return 0 < len(first) <= 2 and len(lines) <= 5 and not any(map(ends_sentence, lines))


def _text(shape: Any, role: str | None) -> list[Piece]:
    if role in _TITLES:
        return [Piece(" ".join(piece.text for piece in _paragraphs(shape)).strip(), Kind.HEADING, 1)]
    if role == "subTitle":
        return [
            piece._replace(kind=Kind.ASIDE) if len(piece.text) < 100 else piece
            for piece in _paragraphs(shape)
        ]
    return _paragraphs(shape, Kind.LIST_ITEM if role else Kind.PARAGRAPH)


def _paragraphs(shape: Any, usual_kind: Kind = Kind.PARAGRAPH) -> list[Piece]:
    pieces = []
    for paragraph in shape.iter("{*}p"):
        settings = {local_name(setting) for setting in paragraph.iterfind("{*}pPr/*")}
        if "buNone" in settings:
            kind = Kind.PARAGRAPH
        else:
            kind = Kind.LIST_ITEM if settings & {"buChar", "buAutoNum", "buBlip"} else usual_kind
        if paragraph.find("{*}r") is None and paragraph.find("{*}m") is not None:
            kind = Kind.FORMULA
        pieces.append(Piece(plain("".join(map(_run, paragraph))), kind))
    return pieces


def _run(run: Any) -> str:
    name = local_name(run)
    if name == "br":
        return "\n"
    if name == "m":
        return from_office_math(run)
    style = run.find("{*}rPr")
    text = run.findtext("{*}t") or ""
    if style is None:
        return text
    if style.get("strike", "noStrike") != "noStrike":
        return ""
    baseline = style.get("baseline", "0").strip("0%")
    return shifted(text, "sub" if baseline.startswith("-") else "sup") if baseline else text
