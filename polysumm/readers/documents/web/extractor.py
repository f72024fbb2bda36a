"""Which blocks of a page trafilatura takes for its article.

It tells an article from menus and comments well, but its own text loses dates, captions and raised digits. So
it gets an outline of the page with a number on each block, and only the numbers are read from its answer.
"""

import re
import warnings
from typing import Any

import lxml.html

from polysumm.readers.documents.builder import Piece
from polysumm.readers.documents.web.roles import BLOCKS
from polysumm.text.document import Kind

_NUMBER = re.compile(r"⟦(\d+)⟧")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff⟦]")
_JUDGED = (Kind.PARAGRAPH, Kind.LIST_ITEM, Kind.HEADING, Kind.TABLE_ROW, Kind.CODE, Kind.ASIDE)


def chosen_among(pieces: list[Piece], tree: Any) -> set[int]:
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
    size = round(len(text) * (1 - piece.node.linked))
    unlinked, linked = text[:size], text[size:]
    if unlinked:
        unlinked = number + unlinked
    else:
        linked = number + linked
    if copy.text or next(iter(copy), None) is not None:
        copy.append(lxml.html.Element("br"))
        copy[-1].tail = unlinked
    else:
        copy.text = unlinked
    if linked:
        copy.append(lxml.html.Element("a", href="/"))
        copy[-1].text = linked


def _clean(text: str) -> str:
    return _NOT_XML.sub(" ", text)
