"""The article in a web page.

trafilatura tells the article from the rest of the page, but it also drops dates, sections and captions. So it
gets the page's outline with a number on each block, and only says which blocks it would keep.
"""

import re
import warnings
from typing import Any

import lxml.html

from polysumm.text.document import Document, Kind
from polysumm.text.reading.builder import Piece
from polysumm.text.reading.markup.habits import document_from
from polysumm.text.reading.source import Source
from polysumm.text.reading.web.parsing import parse_html
from polysumm.text.reading.web.roles import BLOCKS, HEADINGS
from polysumm.text.reading.web.walk import pieces_of

_NUMBER = re.compile(r"⟦(\d+)⟧")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff⟦]")
_PROSE = (Kind.PARAGRAPH, Kind.LIST_ITEM)
_JUDGED = (*_PROSE, Kind.HEADING, Kind.TABLE_ROW, Kind.CODE, Kind.ASIDE)
# The elements that divide a page. Lists, quotations and figures stand inside a division.
_DIVISIONS = {"div", "section", "article", "main", "aside", "header", "footer", "form", "td"}
_APPENDED = {"comments", "comment", "respond", "sidebar", "footer", "related", "newsletter"}


def read_page(source: Source) -> Document:
    return article_of(source.whole_text(), source.name)


def article_of(markup: str, origin: str) -> Document:
    tree = parse_html(markup, origin)
    pieces = pieces_of(tree, is_web_page=True)
    if not any(piece.kind in _PROSE for piece in pieces):
        pieces = pieces_of(tree)
    article = _article(pieces, tree)
    return document_from(article, origin, _title(article, tree))


def _title(article: list[Piece], tree: Any) -> str:
    page_title = " ".join((tree.findtext(".//title") or "").split())
    for piece in article:
        if piece.kind is Kind.HEADING and (piece.level == 1 or piece.text == page_title):
            return " ".join(piece.text.split())
        if piece.kind is Kind.PARAGRAPH and len(piece.text) > 80:
            break
    return page_title


def _article(pieces: list[Piece], tree: Any) -> list[Piece]:
    """What trafilatura keeps, what stands in the same kind of place, and the non-prose in between."""
    divisions = _Divisions()
    places = [divisions.of(piece) for piece in pieces]
    if len(set(places)) <= 1 and not any(map(_is_links, pieces)):
        return pieces
    chosen = _chosen(pieces, tree)
    prose = [index for index in chosen if pieces[index].kind in _PROSE]
    if not prose:
        return pieces
    first, last = min(prose), max(prose)
    homes = {places[index] for index in prose if not _is_links(pieces[index])}
    # Captions, notes and headings have classes of their own.
    home_divisions = {division for division, _ in homes}
    kept = set()
    for index, (piece, place) in enumerate(zip(pieces, places, strict=True)):
        is_at_home = place in homes if piece.kind in _PROSE else place[0] in home_divisions
        if first <= index <= last:
            is_kept = is_at_home or index in chosen
        elif _is_links(piece):
            is_kept = index in chosen and piece.kind is Kind.HEADING
        else:
            is_kept = index in chosen or (is_at_home and not _is_appended(piece.node.element))
        if is_kept:
            kept.add(index)
    return _with_what_lies_between(pieces, kept)


def _with_what_lies_between(pieces: list[Piece], kept: set[int]) -> list[Piece]:
    """Inside the article only links are lost. Other prose there, such as an advertisement, is an aside."""
    start, end = min(kept), max(kept)
    article = []
    for index, piece in enumerate(pieces[start:], start):
        is_note = piece.kind in (Kind.FOOTNOTE, Kind.REFERENCE)
        is_text = piece.kind in (*_PROSE, Kind.ASIDE)
        if index in kept or is_note or (index < end and not is_text):
            article.append(piece)
        elif index < end and not _is_links(piece):
            article.append(piece._replace(kind=Kind.ASIDE))
    return article


def _is_links(piece: Piece) -> bool:
    return piece.node.linked > 0.5


class _Divisions:
    """Numbers the kinds of places in a page: two divisions are alike if all their ancestors are too."""

    def __init__(self) -> None:
        self._numbers: dict[tuple[Any, ...], int] = {}
        self._known: dict[Any, int] = {}

    def of(self, piece: Piece) -> tuple[int, str]:
        element = piece.node.element
        unknown = []
        ancestor = element
        while ancestor is not None and ancestor not in self._known:
            unknown.append(ancestor)
            ancestor = ancestor.getparent()
        number = self._known.get(ancestor, 0)
        for ancestor in reversed(unknown):
            if look := _look(ancestor):
                number = self._numbers.setdefault((number, *look), len(self._numbers) + 1)
            self._known[ancestor] = number
        return number, "" if element.tag in _DIVISIONS else element.get("class", "")


def _look(element: Any) -> tuple[Any, ...]:
    if element.tag == "td":  # each cell of a page's layout is a place of its own
        return (element,)
    if element.tag not in _DIVISIONS:
        return (
            (element.get("class"), element.get("id"))
            if element.tag in ("ul", "ol") and element.attrib
            else ()
        )
    # The id of a section with a heading names its subject, which may well be "comments" or "cookies".
    if len(element) and element[0].tag in HEADINGS and element.find(".//form") is None:
        return element.tag, element[0].tag, element.tag == "section" or element.get("class")
    return element.tag, element.get("class"), element.get("id")


def _is_appended(element: Any) -> bool:
    for ancestor in element.iterancestors(*_DIVISIONS):
        if not _APPENDED.isdisjoint(f"{ancestor.get('id', '')} {ancestor.get('class', '')}".lower().split()):
            return True
    return False


def _chosen(pieces: list[Piece], tree: Any) -> set[int]:
    with warnings.catch_warnings(action="ignore"):  # about downloading, which it never does here
        import trafilatura

    outline = lxml.html.Element("html")
    copies = {tree: outline}
    for index, piece in enumerate(pieces):
        if piece.kind in _JUDGED:
            _write(_copy(piece.node.element, copies), f"⟦{index}⟧", piece)
    # It tells a forum, whose comments are its text, by this data.
    for data in tree.iterfind(".//script[@type='application/ld+json']"):
        if "DiscussionForumPosting" in (data.text or ""):
            outline.append(lxml.html.Element("script", type="application/ld+json"))
            outline[-1].text = '{"@type": "DiscussionForumPosting"}'
    text = trafilatura.extract(outline, include_comments=False) or ""
    return {int(number) for number in _NUMBER.findall(text)}


def _copy(element: Any, copies: dict[Any, Any]) -> Any:
    """The outline's copy of a block element, made along with those of its ancestors."""
    missing = []
    while element not in copies:
        missing.append(element)
        element = element.getparent()
    copy = copies[element]
    for element in reversed(missing):
        if element.tag in BLOCKS:
            # A menu that is still here holds the whole page.
            tag = "div" if element.tag in ("nav", "figcaption") else element.tag
            names = {name: element.get(name) for name in ("id", "class", "role", "itemprop")}
            copy.append(
                lxml.html.Element(tag, {name: _clean(value) for name, value in names.items() if value})
            )
            copy = copy[-1]
        copies[element] = copy
    return copy


def _write(copy: Any, number: str, piece: Piece) -> None:
    text = " ".join(_clean(piece.text).split())
    unlinked = round(len(text) * (1 - piece.node.linked))
    if copy.text or next(iter(copy), None) is not None:
        copy.append(lxml.html.Element("br"))
        copy[-1].tail = number * bool(unlinked) + text[:unlinked]
    else:
        copy.text = number * bool(unlinked) + text[:unlinked]
    if unlinked < len(text):
        copy.append(lxml.html.Element("a", href="/"))
        copy[-1].text = number * (not unlinked) + text[unlinked:]


def _clean(text: str) -> str:
    return _NOT_XML.sub(" ", text)
