"""A Word document, in the usual or the strict variant of its format."""

import io
from collections.abc import Iterator
from typing import Any

from polysumm.readers.documents.builder import Piece
from polysumm.readers.documents.markup.inline import plain
from polysumm.readers.documents.markup.package import Package, attribute, local_name
from polysumm.readers.documents.markup.rows import table_pieces
from polysumm.readers.documents.markup.untagged import TITLE, document_from, is_heading_like, title_of
from polysumm.readers.documents.office.word_runs import UNSEEN, RunReader, is_placeholder
from polysumm.readers.documents.office.word_styles import WordStyles, is_on, kind_and_level, settings_in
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
    body = package.xml(main).find("{*}body")
    if body is None:
        raise package.damaged("it has no body")
    styles = package.related(main, "styles")
    reader = _Reader(WordStyles(package.xml(styles) if styles and styles in package else None), package, main)
    pieces = list(reader.pieces(body))
    for name in "footnote", "endnote":
        if (part := package.related(main, f"{name}s")) and part in package:
            pieces += reader.notes(package.xml(part), name)
    return document_from(pieces, source.name, title_of(pieces))


class _Reader:
    def __init__(self, styles: WordStyles, package: Package, main: str) -> None:
        self._package = package
        self._parts = package.relations(main)
        self._styles = styles
        self._runs = RunReader(styles)
        # The text of paragraphs whose ends a tracked change removed.
        self._carried: list[str] = []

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

    def notes(self, notes: Any, name: str) -> Iterator[Piece]:
        for note in notes:
            if (name, attribute(note, "id")) in self._runs.notes:
                yield Piece(" ".join(piece.text for piece in self.pieces(note)), Kind.FOOTNOTE)

    def _table(self, table: Any) -> list[Piece]:
        if is_on(self._styles.of_table(table), "vanish"):
            return []
        rows = [row for row in _within(table, "tr") if _is_shown(row)]
        return table_pieces([[list(self.pieces(cell)) for cell in _within(row, "tc")] for row in rows])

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
        if _runs_on(paragraph):
            self._carried += runs.parts
        else:
            text = plain("".join(self._carried + runs.parts))
            self._carried = []
            kind, level = kind_and_level(settings)
            if kind is Kind.PARAGRAPH and text:
                kind = self._unstyled_kind(text, runs.is_bold, runs.is_formula, paragraph)
            yield Piece(text, kind, level, node=TITLE if settings.get("kind") == Kind.HEADING else None)
        for box in runs.text_boxes:
            yield from self.pieces(box)

    def _unstyled_kind(self, text: str, is_bold: bool, is_formula: bool, paragraph: Any) -> Kind:
        for pattern, kind in _KIND_BY_FIELD.items():
            if self._runs.is_in_field(pattern):
                return kind
        if is_formula and paragraph.find(".//{*}oMath") is not None:
            return Kind.FORMULA
        in_table = local_name(paragraph.getparent()) == "tc"
        return Kind.HEADING if is_bold and not in_table and is_heading_like(text) else Kind.PARAGRAPH


def _runs_on(paragraph: Any) -> bool:
    following = paragraph.getnext()
    is_followed = following is not None and local_name(following) == "p"
    return is_followed and paragraph.find("{*}pPr/{*}rPr/{*}del") is not None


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
