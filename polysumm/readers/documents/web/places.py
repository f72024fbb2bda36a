"""Which blocks of a page stand in the same kind of place, as the sections of one article do."""

import re
from functools import lru_cache
from typing import Any

from polysumm.readers.documents.builder import Piece
from polysumm.readers.documents.web.roles import heading_of

# The elements that divide a page. Quotations and figures stand inside a division.
_DIVISIONS = {"div", "section", "article", "main", "aside", "header", "footer", "form", "td"}
_APPENDED = {"comments", "comment", "respond", "sidebar", "footer", "related", "newsletter"}


class Places:
    """Gives two divisions the same number if they look alike, and so do all their ancestors."""

    def __init__(self, by_ids: bool) -> None:
        self._by_ids = by_ids
        self._numbers: dict[tuple[Any, ...], int] = {}
        self._known: dict[Any, int] = {}

    def of(self, piece: Piece) -> tuple[int, str]:
        """The number of the piece's division, and the piece's own class."""
        element = piece.node.element
        unknown = []
        ancestor = element
        while ancestor is not None and ancestor not in self._known:
            unknown.append(ancestor)
            ancestor = ancestor.getparent()
        number = self._known.get(ancestor, 0)
        for ancestor in reversed(unknown):
            if look := self._look(ancestor):
                number = self._numbers.setdefault((number, *look), len(self._numbers) + 1)
            self._known[ancestor] = number
        return number, "" if element.tag in _DIVISIONS else element.get("class", "")

    def _look(self, element: Any) -> tuple[Any, ...]:
        tag, classes = element.tag, element.get("class")
        id = element.get("id") if self._by_ids else None
        if tag == "td":  # each cell of a page's layout is a place of its own
            return (element,)
        if tag in ("ul", "ol") and self._by_ids and (classes or id):
            return tag, classes, id
        if tag not in _DIVISIONS:
            return ()
        # A section's id names its subject, which may well be "cookies" or "public comments".
        heading = _heading_tag(element)
        if (heading or tag == "section") and element.find(".//form") is None:
            return (tag,) if tag == "section" else (tag, classes, heading)
        return tag, classes, id


def is_appended(element: Any) -> bool:
    """Whether it stands in what sites put below an article, by that part's very name."""
    for ancestor in element.iterancestors(*_DIVISIONS):
        names = f"{ancestor.get('id', '')} {ancestor.get('class', '')}".lower().split()
        if not _APPENDED.isdisjoint(names) and not _is_next_section(ancestor, element):
            return True
    return False


def is_named_by_a_phrase(element: Any) -> bool:
    """An id such as "comments-from-the-board" names a part of the text. A site's own parts have short ids."""
    words = re.split("[-_]", element.getparent().get("id", ""))
    return len(words) > 2 and all(map(str.isalpha, words))


def is_in_section(element: Any) -> bool:
    """Whether it is a section's heading or stands straight below one, in a part that asks for no click."""
    return _is_section(element.getparent())


@lru_cache(maxsize=1)  # its paragraphs ask one after the other
def _is_section(section: Any) -> bool:
    if section is None or section.tag not in ("section", "div") or (heading := heading_of(section)) is None:
        return False
    is_teaser = heading.find(".//a[@href]") is not None and not (heading.text or "").strip()
    return not is_teaser and next(section.iter("form", "button", "input", "iframe"), None) is None


def _is_next_section(division: Any, element: Any) -> bool:
    """A report may have a section "Comments". Its text stands in it, where readers' comments have boxes."""
    before = division.getprevious()
    if before is None or element.getparent() is not division or not is_in_section(element):
        return False
    return before.tag == division.tag and _heading_tag(before) == _heading_tag(division)


def _heading_tag(element: Any) -> str | None:
    heading = heading_of(element)
    return None if heading is None else heading.tag
