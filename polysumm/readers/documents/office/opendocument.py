"""An OpenDocument text or presentation, zipped or flat, as LibreOffice writes them."""

from collections.abc import Iterator
from typing import Any

from lxml import etree

from polysumm.errors import PolysummError
from polysumm.readers.documents.builder import Piece
from polysumm.readers.documents.markup.formulas import from_mathml
from polysumm.readers.documents.markup.inline import NOTE_MARK, plain, shifted
from polysumm.readers.documents.markup.package import Package, attribute, beside, local_name, parse_xml
from polysumm.readers.documents.markup.rows import table_pieces
from polysumm.readers.documents.markup.untagged import TITLE, document_from, is_heading_like, title_of
from polysumm.readers.documents.office.opendocument_styles import Look, OpenDocumentStyles
from polysumm.readers.source import Source
from polysumm.text.document import Document, Kind

_UNSEEN = {
    "tracked-changes", "deletion", "annotation", "ruby-text", "note-citation", "number",
    "forms", "script", "placeholder", "hidden-paragraph",
}  # fmt: skip
_KIND_BY_ELEMENT = {
    "list": Kind.LIST_ITEM,
    "bibliography": Kind.REFERENCE,
    **dict.fromkeys(
        ("table-of-content", "alphabetical-index", "illustration-index", "table-index"), Kind.CONTENTS
    ),
}
_KIND_BY_FRAME = {"title": Kind.HEADING, "subtitle": Kind.ASIDE}
_FURNITURE = ("page-number", "footer", "header", "date-time")
_CHARACTERS = {"s": " ", "tab": " ", "line-break": "\n"}


def read_opendocument(source: Source) -> Document:
    package = None
    if source.head.startswith(b"PK") or source.suffix in (".odt", ".odp"):
        package = Package(source, "an OpenDocument file")
        if "META-INF/manifest.xml" in package and b"encryption-data" in package.read("META-INF/manifest.xml"):
            raise PolysummError(f"{source.name}: the file is locked with a password")
        content = package.xml("content.xml")
        styles = [package.xml("styles.xml"), content] if "styles.xml" in package else [content]
    else:
        try:
            content = parse_xml(source.whole_bytes())
        except etree.XMLSyntaxError:
            raise PolysummError(f"{source.name}: not an OpenDocument file, or a damaged one") from None
        styles = [content]
    reader = _Reader(OpenDocumentStyles(styles), package)
    pieces = [piece for body in content.iterfind("{*}body") for piece in reader.pieces(body, Kind.PARAGRAPH)]
    title = title_of([piece for piece in pieces if piece.page in (None, 1)])
    return document_from(pieces + reader.notes, source.name, title)


class _Reader:
    def __init__(self, styles: OpenDocumentStyles, package: Package | None) -> None:
        self.notes: list[Piece] = []
        self._styles = styles
        self._package = package
        self._page = 0

    def pieces(self, parent: Any, kind: Kind) -> Iterator[Piece]:
        for child in parent:
            name = local_name(child)
            role = attribute(child, "class")
            self._page += name == "page"
            if name in ("p", "h"):
                yield from self._paragraph(child, kind)
            elif name in _UNSEEN or role in _FURNITURE or self._is_hidden(child):
                continue
            elif name == "table":
                rows = child.xpath("(. | *)/*[local-name() = 'table-row']")
                yield from table_pieces(
                    [[list(self.pieces(cell, Kind.PARAGRAPH)) for cell in row] for row in rows]
                )
            else:
                yield from self.pieces(
                    child, _KIND_BY_FRAME.get(role or "") or _KIND_BY_ELEMENT.get(name, kind)
                )

    def _is_hidden(self, element: Any) -> bool:
        return attribute(element, "display") == "none" or self._styles.of(element, Look()).is_unseen

    def _paragraph(self, paragraph: Any, kind: Kind) -> Iterator[Piece]:
        look = self._styles.of(paragraph, Look())
        if any(
            attribute(mark, "is-hidden") == "true" for mark in paragraph.iterfind(".//{*}hidden-paragraph")
        ):
            return
        frames: list[Any] = []
        runs = list(self._runs(paragraph, look, frames))
        text = plain("".join(shifted(text, look.position) for text, look in runs))
        worded = [look for text, look in runs if any(map(str.isalpha, text))]
        level, node = 0, None
        if local_name(paragraph) == "h" and kind is not Kind.CONTENTS:
            depth = attribute(paragraph, "outline-level") or ""
            kind, level = Kind.HEADING, int(depth) if depth.isdecimal() else 1
        elif Kind.HEADING in (kind, look.kind):
            kind, level, node = Kind.HEADING, 1, TITLE
        elif look.kind:
            kind = look.kind
        elif worded and all(look.kind is Kind.FORMULA for look in worded):
            kind = Kind.FORMULA
        elif local_name(paragraph.getparent()) in ("text", "section") and all(
            look.is_bold for look in worded
        ):
            kind = Kind.HEADING if worded and is_heading_like(text) else kind
        yield Piece(text, kind, level, self._page or None, node=node)
        for frame in frames:
            yield from self.pieces(frame, Kind.PARAGRAPH)

    def _runs(self, element: Any, look: Look, frames: list[Any]) -> Iterator[tuple[str, Look]]:
        """The visible text. Text boxes and drawings are added to `frames`, to be read after the paragraph."""
        if element.text and not look.is_unseen:
            yield element.text.replace("\n", " "), look
        for child in element:
            name = local_name(child)
            if name in _UNSEEN or attribute(child, "is-hidden") == "true":
                pass
            elif name in ("span", "a"):
                yield from self._runs(child, self._styles.of(child, look), frames)
            elif not look.is_unseen:
                yield from self._special(child, look, frames)
            if child.tail and not look.is_unseen:
                yield child.tail.replace("\n", " "), look

    def _special(self, element: Any, look: Look, frames: list[Any]) -> Iterator[tuple[str, Look]]:
        name = local_name(element)
        if name in _CHARACTERS:
            yield _CHARACTERS[name], Look()
        elif name == "note":
            self.notes.append(
                Piece(" ".join(piece.text for piece in self.pieces(element, Kind.FOOTNOTE)), Kind.FOOTNOTE)
            )
            yield NOTE_MARK, Look()
        elif name == "bibliography-mark" and (element.text or "").startswith("["):
            yield NOTE_MARK, Look()
        elif ":drawing:" not in element.tag:
            yield from self._runs(element, look, frames)
        elif (formula := self._formula(element)) is not None:
            yield from_mathml(formula), Look(kind=Kind.FORMULA)
        else:
            frames.append(element)

    def _formula(self, frame: Any) -> Any:
        """The MathML of a frame that holds a formula, or None."""
        inserted = frame.find("{*}object")
        if inserted is None:
            return None
        part = beside("", f"{attribute(inserted, 'href')}/content.xml")
        if self._package and part in self._package:
            inserted = self._package.xml(part)
        return next(inserted.iter("{*}math"), None)
