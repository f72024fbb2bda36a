"""An OpenDocument text or presentation, zipped or flat, as LibreOffice writes them."""

from collections.abc import Callable, Iterator
from typing import Any

from lxml import etree

from polysumm.errors import PolysummError
from polysumm.readers.documents.builder import Piece
from polysumm.readers.documents.markup.formulas import from_mathml
from polysumm.readers.documents.markup.inline import NOTE_MARK, plain, shifted
from polysumm.readers.documents.markup.package import Package, attribute, beside, local_name, parse_xml
from polysumm.readers.documents.markup.rows import table_pieces
from polysumm.readers.documents.markup.untagged import TITLE, document_from, is_heading_like, title_of
from polysumm.readers.documents.office.colours import as_seen
from polysumm.readers.documents.office.limits import checked_xml
from polysumm.readers.documents.office.opendocument_shapes import Pages
from polysumm.readers.documents.office.opendocument_styles import Look, OpenDocumentStyles
from polysumm.readers.documents.office.slide_layout import TextBox, in_reading_order
from polysumm.readers.documents.office.titles import with_tidy_titles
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
_ON_EVERY_SLIDE = ("page-number", "footer", "header", "date-time")
_MOST_COLUMNS = 64
_CHARACTERS = {"s": " ", "tab": " ", "line-break": "\n"}


def read_opendocument(source: Source) -> Document:
    package = None
    if source.head.startswith(b"PK") or source.suffix in (".odt", ".odp"):
        package = Package(source, "an OpenDocument file")
        roots = style_roots(package, checked_xml)
    else:
        try:
            roots = [parse_xml(source.whole_bytes())]
        except etree.XMLSyntaxError:
            raise PolysummError(f"{source.name}: not an OpenDocument file, or a damaged one") from None
    reader = OpenDocumentReader(roots, package)
    pieces = with_tidy_titles(
        [piece for body in roots[-1].iterfind("{*}body") for piece in reader.body(body)]
    )
    title = title_of([piece for piece in pieces if piece.page in (None, 1)])
    return document_from(pieces + reader.notes, source.name, title)


def style_roots(package: Package, read: Callable[[Package, str], Any]) -> list[Any]:
    """The parts that hold styles. The last, which `read` parses, has the content too."""
    if "META-INF/manifest.xml" in package and b"encryption-data" in package.read("META-INF/manifest.xml"):
        raise PolysummError(f"{package.name}: the file is locked with a password")
    shared = [package.xml("styles.xml")] if "styles.xml" in package else []
    return [*shared, read(package, "content.xml")]


class OpenDocumentReader:
    def __init__(self, roots: list[Any], package: Package | None) -> None:
        self.notes: list[Piece] = []
        self.styles = OpenDocumentStyles(roots)
        self._pages = Pages(roots, self.styles)
        self._package = package

    def body(self, body: Any) -> Iterator[Piece]:
        slides = list(body.iter("{*}page"))
        if not slides:
            yield from self.pieces(body, Kind.PARAGRAPH, self._pages.paper())
        for page, slide in enumerate(slides, 1):
            if not self.is_hidden(slide):
                yield from (piece._replace(page=page) for piece in self._slide(slide))

    def _slide(self, slide: Any) -> list[Piece]:
        titles: list[Piece] = []
        boxes = []
        for shape, background in self._pages.visible_shapes(slide):
            role = attribute(shape.element, "class") or ""
            pieces = self.pieces(shape.element, _KIND_BY_FRAME.get(role, Kind.PARAGRAPH), background)
            if role == "title":
                titles += pieces
            elif role not in _ON_EVERY_SLIDE:
                boxes.append(TextBox(shape.box, [piece for piece in pieces if piece.text]))
        notes = self.pieces(slide.findall("{*}notes"), Kind.PARAGRAPH, None)
        return [*titles, *in_reading_order(boxes), *notes]

    def pieces(self, parent: Any, kind: Kind, background: str | None) -> Iterator[Piece]:
        for child in parent:
            name = local_name(child)
            if name in ("p", "h"):
                yield from self._paragraph(child, kind, background)
            elif name in _UNSEEN or attribute(child, "class") in _ON_EVERY_SLIDE or self.is_hidden(child):
                continue
            elif name == "table":
                # On a slide, a table's colours come from its template.
                behind = self._behind(child, None if attribute(child, "template-name") else background)
                rows = [
                    row
                    for row in child.xpath("(. | *)/*[local-name() = 'table-row']")
                    if not self.is_hidden(row)
                ]
                yield from table_pieces([list(self._cells(row, self._behind(row, behind))) for row in rows])
            else:
                yield from self.pieces(
                    child, _KIND_BY_ELEMENT.get(name, kind), self._behind(child, background)
                )

    def _cells(self, row: Any, background: str | None) -> Iterator[list[Piece] | None]:
        """None stands for more of the cell before."""
        spanned = 0
        for cell in row:
            repeats = attribute(cell, "number-columns-repeated") or "1"
            for _ in range(min(int(repeats), _MOST_COLUMNS)):
                if local_name(cell) == "table-cell":
                    yield list(self.pieces(cell, Kind.PARAGRAPH, self._behind(cell, background)))
                    spanned = int(attribute(cell, "number-columns-spanned") or "1") - 1
                elif local_name(cell) == "covered-table-cell":
                    yield None if spanned > 0 else []
                    spanned -= 1

    def _behind(self, element: Any, outer: str | None) -> str | None:
        if ":drawing:" in element.tag and local_name(element) != "text-box":
            return None
        look = self.styles.of(element, Look(background=outer))
        return look.background if look.fill in (None, "none") else None

    def is_hidden(self, element: Any) -> bool:
        is_marked = attribute(element, "display") == "none" or attribute(element, "is-hidden") == "true"
        return (
            is_marked
            or attribute(element, "visibility") == "collapse"
            or self.styles.of(element, Look()).is_unseen
        )

    def _paragraph(self, paragraph: Any, kind: Kind, background: str | None) -> Iterator[Piece]:
        look = self.styles.of(paragraph, Look(background=background))
        if look.fill not in (None, "none"):
            look = look._replace(background=look.fill_colour if look.fill == "solid" else None)
        if any(map(self.is_hidden, paragraph.iter("{*}hidden-paragraph"))):
            return
        frames: list[Any] = []
        runs = list(self._runs(paragraph, look, frames))
        text = plain(
            "".join(
                shifted(as_seen(text, look.colour, look.background), look.position) for text, look in runs
            )
        )
        worded = [look for text, look in runs if any(map(str.isalpha, text))]
        level = 0
        node: Any = None
        if local_name(paragraph) == "h" and kind is not Kind.CONTENTS:
            depth = attribute(paragraph, "outline-level") or ""
            kind, level = Kind.HEADING, int(depth) if depth.isdecimal() else 1
        elif Kind.HEADING in (kind, look.kind):
            kind, level, node = Kind.HEADING, 1, TITLE
        elif look.kind:
            kind = look.kind
        elif worded and all(look.kind is Kind.FORMULA for look in worded):
            kind = Kind.FORMULA
        elif worded and all(look.is_bold for look in worded) and is_heading_like(text):
            kind = Kind.HEADING if local_name(paragraph.getparent()) in ("text", "section") else kind
        if kind is Kind.LIST_ITEM:  # how far it is indented
            node = sum(1 for _ in paragraph.iterancestors("{*}list"))
        yield Piece(text, kind, level, node=node)
        for frame in frames:
            yield from self.pieces(frame, Kind.PARAGRAPH, None)

    def _runs(self, element: Any, look: Look, frames: list[Any]) -> Iterator[tuple[str, Look]]:
        """The visible text. Text boxes and drawings are added to `frames`, to be read after the paragraph."""
        if element.text and not look.is_unseen:
            yield element.text.replace("\n", " "), look
        for child in element:
            name = local_name(child)
            if name in _UNSEEN or attribute(child, "is-hidden") == "true":
                pass
            elif name in ("span", "a"):
                yield from self._runs(child, self.styles.of(child, look), frames)
            elif not look.is_unseen:
                yield from self._special(child, look, frames)
            if child.tail and not look.is_unseen:
                yield child.tail.replace("\n", " "), look

    def _special(self, element: Any, look: Look, frames: list[Any]) -> Iterator[tuple[str, Look]]:
        name = local_name(element)
        if name in _CHARACTERS:
            yield _CHARACTERS[name], Look()
        elif name == "note":
            pieces = self.pieces(element, Kind.FOOTNOTE, look.background)
            self.notes.append(Piece(" ".join(piece.text for piece in pieces), Kind.FOOTNOTE))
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
