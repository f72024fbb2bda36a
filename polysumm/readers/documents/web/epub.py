"""An EPUB book: its chapters in reading order, as one document."""

from typing import Any

from polysumm.errors import PolysummError
from polysumm.readers.documents.builder import Piece
from polysumm.readers.documents.markup.package import Package, beside
from polysumm.readers.documents.markup.untagged import document_from
from polysumm.readers.documents.web.parsing import parse_html
from polysumm.readers.documents.web.roles import kind_of_name
from polysumm.readers.documents.web.styles import Sheet
from polysumm.readers.documents.web.walk import pieces_of
from polysumm.readers.source import MOST_CHARACTERS, Source, decoded, too_long
from polysumm.text.document import Document, Kind
from polysumm.text.layout.kinds import numbered_level

_ENCRYPTION = "META-INF/encryption.xml"
_KIND_BY_GUIDE = {
    **dict.fromkeys(("toc", "index"), Kind.CONTENTS),
    **dict.fromkeys(("copyright-page", "colophon"), Kind.ASIDE),
    "bibliography": Kind.REFERENCE,
    "notes": Kind.FOOTNOTE,
}


def read_epub(source: Source) -> Document:
    package = Package(source, "an EPUB book")
    root_file = package.xml("META-INF/container.xml").find(".//{*}rootfile")
    if root_file is None:
        raise package.damaged("it names no contents")
    listing = root_file.get("full-path", "")
    book = package.xml(listing)
    items = {item.get("id"): item for item in book.iterfind(".//{*}manifest/{*}item")}
    locked = _encrypted_parts(package)
    kinds = _kinds_of_parts(book, listing)
    pieces: list[Piece] = []
    sheets: dict[str, Sheet] = {}
    size = 0
    for entry in book.iterfind(".//{*}spine/{*}itemref"):
        item = items.get(entry.get("idref"))
        if item is None or "html" not in item.get("media-type", "html"):
            continue
        part = beside(listing, item.get("href", ""))
        if part in locked:
            raise PolysummError(f"{source.name}: the book is locked with DRM")
        chapter = _chapter(package, part, sheets)
        kind = Kind.CONTENTS if "nav" in item.get("properties", "").split() else kinds.get(part)
        pieces += [_in_book(piece, kind or piece.kind) for piece in chapter]
        size += sum(len(piece.text) for piece in chapter)
        if size > MOST_CHARACTERS:
            raise too_long(source.name)
    return document_from(pieces, source.name, " ".join(book.findtext(".//{*}title", "").split()))


def _in_book(piece: Piece, kind: Kind) -> Piece:
    """Each file counts its headings from the top, so a number such as 4.1 shows the depth better."""
    level = max(piece.level, numbered_level(piece.text)) if kind is Kind.HEADING else 0
    return Piece(piece.text, kind, level)


def _chapter(package: Package, part: str, sheets: dict[str, Sheet]) -> list[Piece]:
    """`sheets` keeps the style sheets by their parts, since chapters share them."""
    origin = f"{package.name}: {part}"
    tree = parse_html(decoded(package.read(part), origin), origin)
    links = (beside(part, link.get("href", "")) for link in tree.iterfind(".//link[@rel='stylesheet']"))
    present = [link for link in links if link in package]
    for link in present:
        if link not in sheets:
            sheets[link] = Sheet(package.read(link).decode(errors="replace"))
    pieces = pieces_of(tree, [sheets[link] for link in present])
    roles = tree.xpath("string(//body/@*[name()='epub:type'])").split()
    kind = Kind.ASIDE if "titlepage" in roles else next(filter(None, map(kind_of_name, roles)), None)
    return [piece._replace(kind=kind) for piece in pieces] if kind else pieces


def _kinds_of_parts(book: Any, listing: str) -> dict[str, Kind]:
    """The files that the book's guide calls its contents, its copyright page and so on."""
    if len(book.findall(".//{*}spine/{*}itemref")) < 2:
        return {}
    return {
        beside(listing, reference.get("href", "")): _KIND_BY_GUIDE[reference.get("type")]
        for reference in book.iterfind(".//{*}guide/{*}reference")
        # With a place after "#", the file holds other things too.
        if reference.get("type") in _KIND_BY_GUIDE and "#" not in reference.get("href", "")
    }


def _encrypted_parts(package: Package) -> set[str]:
    """Books without DRM encrypt their fonts too."""
    if _ENCRYPTION not in package:
        return set()
    return {beside("", part.get("URI", "")) for part in package.xml(_ENCRYPTION).iter("{*}CipherReference")}
