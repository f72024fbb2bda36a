"""The text of an HTML tree as a browser shows it, in blocks."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from lxml import etree

from polysumm.readers.documents.builder import Piece
from polysumm.readers.documents.markup import inline
from polysumm.readers.documents.markup.formulas import from_mathml
from polysumm.readers.documents.markup.rows import table_pieces
from polysumm.readers.documents.markup.untagged import TEXT_KINDS
from polysumm.readers.documents.web import roles
from polysumm.readers.documents.web.box import BREAK, Box
from polysumm.readers.documents.web.grid import Grid
from polysumm.readers.documents.web.styles import Sheet, Style, Styles, is_block, is_struck, position_of
from polysumm.text.document import Kind

_BESIDE = (Kind.ASIDE, Kind.CAPTION, Kind.CONTENTS, Kind.FORMULA)
# A part that only its class calls a caption or a byline is none if it has more characters.
_LONGEST_ASIDE = 1500
# A longer one was never closed.
_LONGEST_LINK = 500


def pieces_of(tree: Any, sheets: Iterable[Sheet] = (), *, is_web_page: bool = False) -> list[Piece]:
    """`sheets` are style sheets besides the page's own. A web page loses its menus and its footer."""
    walker = _Walker(tree, Styles(tree, sheets), is_web_page)
    # Not by recursion, since unclosed tags nest a page thousands deep.
    walk = etree.iterwalk(tree, events=("start", "end"))
    endings: list[str] = []
    for event, element in walk:
        if event == "end":
            walker.leave(element, endings.pop())
        elif (ending := walker.enter(element)) is None:
            walk.skip_subtree()
            endings.append("")
        else:
            endings.append(ending)
    return walker.pieces


class _Walker:
    def __init__(self, tree: Any, styles: Styles, is_web_page: bool) -> None:
        self.pieces: list[Piece] = []
        self._styles = styles
        self._is_web_page = is_web_page
        self._tree = tree
        self._boxes = [Box(None)]
        self._grids: list[Grid] = []
        self._links: list[Any] = []
        self._bold: list[Any] = []

    def enter(self, element: Any) -> str | None:
        """The text to write when the element ends, or None if its content is to be passed over."""
        tag = element.tag
        if (formula := _formula(element)) is not None:
            self._boxes[-1].write(formula, is_formula=True)
            return None
        if tag in roles.NO_TEXT and not roles.is_named_button(element):
            return None
        names = roles.names_of(element) if element.attrib else []
        style = self._styles.of(element)
        is_unseen = style and self._styles.is_unseen(element, style) and not _is_shown_later(element)
        if is_unseen or (style and is_struck(style)):
            return None
        if roles.is_note_mark(element, names):
            self._write(inline.NOTE_MARK)
            return None
        if roles.is_control(element, names):
            return None
        ending = ""
        if tag in roles.BLOCKS:
            self._flush()
            if self._is_web_page and roles.is_furniture(element) and not self._is_wrapper(element):
                return None
            self._open(element, roles.marked_kind(element, names), names)
        elif kind := roles.floating_kind(element, names):
            self._open(element, kind, names)
        else:
            opening, ending = self._inline(element, style)
            self._write(opening)
        self._write(element.text)
        return ending

    def leave(self, element: Any, ending: str) -> None:
        self._write(ending)
        for opened in self._links, self._bold:
            if opened and opened[-1] is element:
                opened.pop()
        if self._boxes[-1].element is element:
            self._flush()
            self._close()
        self._write(element.tail)

    def _inline(self, element: Any, style: Style) -> tuple[str, str]:
        """The text before and after an inline element's own."""
        tag = element.tag
        if tag == "a" and "href" in element.attrib and _size(element, _LONGEST_LINK) < _LONGEST_LINK:
            self._links.append(element)
        elif tag in ("b", "strong"):
            self._bold.append(element)
        elif tag == "br":
            return BREAK, ""
        elif tag == "q":
            return "“", "”"
        position = position_of(style) if style else ""
        if "sup" in (tag, position):
            return inline.RAISE, inline.END_RAISE
        if "sub" in (tag, position):
            return inline.LOWER, inline.END_LOWER
        return (BREAK, BREAK) if is_block(style) else ("", "")

    def _write(self, text: str | None) -> None:
        if text:
            link = self._links[-1].get("href") if self._links else None
            self._boxes[-1].write(text, link, is_bold=bool(self._bold))

    def _open(self, element: Any, kind: Kind | None, names: list[str]) -> None:
        if element.tag == "table":
            self._grids.append(Grid())
        outer = self._boxes[-1]
        was_never_closed = outer.kind is Kind.HEADING and element.tag != "div"
        inherited = Kind.PARAGRAPH if was_never_closed else outer.kind
        # A list in a bibliography is still a bibliography.
        is_overruled = inherited not in TEXT_KINDS and kind in (*TEXT_KINDS, Kind.ASIDE)
        if kind is None or is_overruled:
            kind = inherited
        elif kind is not inherited and kind in _BESIDE and self._is_wrapper(element):
            kind = inherited if inherited in TEXT_KINDS else Kind.PARAGRAPH
        level = roles.HEADINGS.get(element.tag, outer.level) if kind is Kind.HEADING else 0
        self._boxes.append(
            Box(element, kind, level, len(self.pieces), outer.in_infobox or "infobox" in names)
        )

    @cached_property
    def _page_size(self) -> int:
        return _size(self._tree)

    def _is_wrapper(self, element: Any) -> bool:
        """Whether it holds the page's text, because its tag was never closed or its name misleads."""
        if not self._is_web_page or next(element.iter("p", "br"), None) is None:
            return False
        size = _size(element)
        is_named_only = element.tag in ("div", "section") and "role" not in element.attrib
        return size > 0.7 * self._page_size or (is_named_only and size > _LONGEST_ASIDE)

    def _close(self) -> None:
        box = self._boxes.pop()
        if box.element.tag in ("td", "th") and self._grids:
            self._grids[-1].add(box.element, self.pieces[box.first :])
            del self.pieces[box.first :]
        elif box.element.tag == "table":
            rows = self._grids.pop().rows
            if box.kind in TEXT_KINDS or box.in_infobox:
                self.pieces += table_pieces(rows, holds_data=box.in_infobox)
            else:
                self.pieces += [piece for row in rows for cell in row for piece in cell or ()]

    def _flush(self) -> None:
        if piece := self._boxes[-1].take():
            self.pieces.append(piece)


def _formula(element: Any) -> str | None:
    """The text of MathML, of TeX that waits for a script, or of a formula's picture."""
    tag = element.tag
    if tag == "math" or tag.endswith(":math"):
        return from_mathml(element)
    if tag == "script" and element.get("type", "").startswith("math/"):
        return element.text or ""
    if tag == "img" and roles.is_formula_picture(element):
        return element.get("alt", "")
    return None


def _is_shown_later(element: Any) -> bool:
    """A whole page is hidden only until a script runs, and a formula because its picture is shown."""
    if element.tag in ("html", "body") or element.find(".//main") is not None:
        return True
    return len(element) == 1 and element[0].tag == "math"


def _size(element: Any, enough: float = float("inf")) -> int:
    size = 0
    for inner in element.iter():
        if inner.tag not in ("script", "style"):
            size += len((inner.text or "").strip())
        if inner is not element:
            size += len((inner.tail or "").strip())
        if size >= enough:
            break
    return size
