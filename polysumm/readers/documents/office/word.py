"""A Word document, in the usual or the strict variant of its format."""

import io
from collections.abc import Iterator
from typing import Any

from polysumm.readers.documents.builder import Piece
from polysumm.readers.documents.markup.inline import plain
from polysumm.readers.documents.markup.package import Package, attribute, local_name
from polysumm.readers.documents.markup.rows import table_pieces
from polysumm.readers.documents.markup.untagged import TITLE, document_from, is_heading_like, title_of
from polysumm.readers.documents.office.drawing_text import diagram_in
from polysumm.readers.documents.office.limits import checked_xml
from polysumm.readers.documents.office.titles import with_tidy_titles
from polysumm.readers.documents.office.word_backgrounds import Backgrounds
from polysumm.readers.documents.office.word_runs import UNSEEN, RunReader, is_placeholder
from polysumm.readers.documents.office.word_styles import (
    Settings,
    WordStyles,
    is_on,
    kind_and_level,
    settings_in,
)
from polysumm.readers.formats import format_of
from polysumm.readers.source import Source
from polysumm.text.document import Document, Kind
from polysumm.text.layout import blocks_of

_KIND_BY_GALLERY = {"Table of Contents": Kind.CONTENTS, "Bibliographies": Kind.REFERENCE}
_KIND_BY_FIELD = {
    r"\s*(?:TOC|INDEX)\b": Kind.CONTENTS,
    r"\s*(?:BIBLIOGRAPHY|ADDIN .*(?:BIBL|REFLIST))": Kind.REFERENCE,
}


def read_word(source: Source) -> Document:
    package = Package(source, "a Word document")
    main = package.related("", "officeDocument") or "word/document.xml"
    body = checked_xml(package, main).find("{*}body")
    if body is None:
        raise package.damaged("it has no body")
    reader = _Reader(package, main, body)
    pieces = with_tidy_titles(list(reader.pieces(body)))
    pieces += reader.notes()
    return document_from(pieces, source.name, title_of(pieces))


class _Reader:
    def __init__(self, package: Package, main: str, body: Any) -> None:
        self._package = package
        self._parts = package.relations(main)
        self._styles = WordStyles(next(self._roots("styles"), None))
        self._runs = RunReader(self._styles, Backgrounds(body, list(self._roots("header")), self._styles))
        # The text of a drop cap, and of paragraphs whose ends a tracked change removed.
        self._carried: list[str] = []

    def _roots(self, type: str) -> Iterator[Any]:
        parts = (part for its_type, part in self._parts.values() if its_type == type)
        return (self._package.xml(part) for part in parts if part in self._package)

    def pieces(self, parent: Any) -> Iterator[Piece]:
        for child in parent:
            name = local_name(child)
            if name == "p":
                yield from self._paragraph(child)
            elif name == "tbl":
                yield from self._table(child)
            elif name == "altChunk":
                yield from self._inserted(attribute(child, "id") or "")
            elif name not in UNSEEN and not is_placeholder(child):
                gallery = attribute(child.find("{*}sdtPr/*/{*}docPartGallery"), "val")
                kind = _KIND_BY_GALLERY.get(gallery or "")
                yield from (
                    piece._replace(kind=kind, level=0) if kind else piece for piece in self.pieces(child)
                )

    def notes(self) -> Iterator[Piece]:
        """Those that the text which has been read refers to."""
        for name in "footnote", "endnote":
            for note in next(self._roots(f"{name}s"), ()):
                if (name, attribute(note, "id")) in self._runs.notes:
                    yield Piece(" ".join(piece.text for piece in self.pieces(note)), Kind.FOOTNOTE)

    def _table(self, table: Any) -> list[Piece]:
        if is_on(self._styles.of_table(table), "vanish"):
            return []
        rows = [row for row in _within(table, "tr") if _is_shown(row)]
        return table_pieces([list(self._cells(row)) for row in rows])

    def _cells(self, row: Any) -> Iterator[list[Piece] | None]:
        """One for each column of the table's grid. None stands for more of the cell before."""
        for _ in range(_count(row, "{*}trPr/{*}gridBefore")):
            yield []
        for cell in _within(row, "tc"):
            yield list(self.pieces(cell))
            for _ in range(1, _count(cell, "{*}tcPr/{*}gridSpan")):
                yield None

    def _inserted(self, id: str) -> list[Piece]:
        """Programs that write reports put in a whole page or document, which Word converts on opening."""
        if id not in self._parts:
            raise self._package.damaged("an inserted file is missing")
        part = self._parts[id][1]
        source = Source(f"{self._package.name}: {part}", io.BytesIO(self._package.read(part)), None)
        format = format_of(source)
        if format.holds_many:
            raise self._package.damaged(f"{part} is no document")
        document = format.load(source.name)(source)
        blocks = blocks_of(document)
        return [Piece(document.text[block.start : block.end], block.kind, block.level) for block in blocks]

    def _paragraph(self, paragraph: Any) -> Iterator[Piece]:
        settings = self._styles.of_paragraph(paragraph)
        runs = self._runs.read(paragraph, settings)
        if _runs_on(paragraph, settings):
            self._carried += runs.parts
        else:
            text = plain("".join(self._carried + runs.parts))
            self._carried = []
            kind, level = kind_and_level(settings)
            if kind is Kind.PARAGRAPH and text:
                kind = self._unstyled_kind(text, runs.is_bold, runs.is_formula, paragraph)
            yield Piece(text, kind, level, node=TITLE if settings.get("kind") == Kind.HEADING else None)
        for drawing in runs.drawings:
            if local_name(drawing) == "txbxContent":
                yield from self.pieces(drawing)
            else:
                yield from diagram_in(drawing, self._package, self._parts)

    def _unstyled_kind(self, text: str, is_bold: bool, is_formula: bool, paragraph: Any) -> Kind:
        for pattern, kind in _KIND_BY_FIELD.items():
            if self._runs.is_in_field(pattern):
                return kind
        if is_formula and paragraph.find(".//{*}oMath") is not None:
            return Kind.FORMULA
        in_table = local_name(paragraph.getparent()) == "tc"
        return Kind.HEADING if is_bold and not in_table and is_heading_like(text) else Kind.PARAGRAPH


def _runs_on(paragraph: Any, settings: Settings) -> bool:
    is_drop_cap = settings.get("dropCap", "none") != "none"
    if not is_drop_cap and paragraph.find("{*}pPr/{*}rPr/{*}del") is None:
        return False
    following = next(paragraph.itersiblings("{*}p", "{*}tbl"), None)
    return following is not None and local_name(following) == "p"


def _count(element: Any, path: str) -> int:
    """Of a table's columns, of which Word allows 63."""
    value = attribute(element.find(path), "val") or ""
    return min(int(value), 63) if value.isdecimal() else 0


def _within(parent: Any, name: str) -> Iterator[Any]:
    """A table's rows or a row's cells, which forms wrap in other elements."""
    for child in parent:
        if local_name(child) == name:
            yield child
        else:
            yield from _within(child, name)


def _is_shown(row: Any) -> bool:
    settings = settings_in(row.find("{*}trPr"))
    return "del" not in settings and not is_on(settings, "hidden")
