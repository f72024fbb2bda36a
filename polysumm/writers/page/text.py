"""A document's text in HTML: each block as what it is, and each sentence as a span to mark and link to."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from polysumm.support.parallel import chunks_of
from polysumm.text.document import ADDED_KINDS, Block, Document, Kind
from polysumm.text.layout import blocks_of, label_length
from polysumm.text.marks import LIST_MARKER, ends_sentence, joiner, unwrap
from polysumm.writers.markup import direction, escaped
from polysumm.writers.page.player import time_html

# The browser lays a long text out in stretches of this many elements, each only when it comes into view.
STRETCH = 100
_WRAPPERS = {
    Kind.LIST_ITEM: ("<ul>", "</ul>\n"),
    Kind.TABLE_ROW: ('<div class="table"><table>', "</table></div>\n"),
    Kind.CODE: ("<pre>", "</pre>\n"),
    Kind.SIGNATURE: ('<div class="added signature"><small>Signature</small>', "</div>\n"),
    Kind.QUOTED_REPLY: ('<blockquote class="added"><small>Quoted message</small>', "</blockquote>\n"),
    Kind.NOTICE: ('<div class="added"><small>Notice</small>', "</div>\n"),
}
# Subtitles have no paragraphs, so one is ended at the first chance after this many characters.
_SPOKEN_PARAGRAPH = 300
_CELL_GAP = re.compile(r" *\| *|\t+| {3,}")
# The line below a table's header or a heading, in plain text.
_RULE = re.compile(r"[-=|:+ ]{3,}")


class Mark(NamedTuple):
    """A span of the text, which the end of a block or a cell may cut into pieces."""

    start: int
    end: int
    # Empty if nothing links to it.
    id: str
    attributes: str


def in_stretches(elements: list[str]) -> str:
    if len(elements) <= 2 * STRETCH:
        return "".join(elements)
    return "".join(f'<div class="stretch">{"".join(some)}</div>' for some in chunks_of(elements, STRETCH))


class MarkedText:
    def __init__(
        self, document: Document, marks: Sequence[Mark], parts: Sequence[tuple[int, str]] = ()
    ) -> None:
        """`marks` are in order and do not overlap. `parts` are an outline's, as (start, id)."""
        self._document, self._text, self._marks = document, document.text, marks
        self._ends = [mark.end for mark in marks]
        self._placed: set[str] = set()
        self._parts = sorted(parts, reverse=True)

    def elements(self) -> Iterator[str]:
        """The paragraphs, lists and tables, and a line where a page begins."""
        blocks = _joined(blocks_of(self._document), self._text)
        for page, on_page in groupby(blocks, key=lambda block: block.page):
            if page is not None:
                yield f'<div class="page">page {page}</div>\n'
            for kind, run in groupby(filter(self._is_shown, on_page), key=_wrapped_as):
                alike = list(run)
                elements = self._rows(alike) if kind == Kind.TABLE_ROW else map(self._element, alike)
                if kind in _WRAPPERS:
                    opening, closing = _WRAPPERS[kind]
                    yield opening + "".join(elements) + closing
                else:
                    yield from elements

    def _is_shown(self, block: Block) -> bool:
        may_be_a_rule = block.kind in (Kind.TABLE_ROW, Kind.ASIDE)
        return not (may_be_a_rule and _RULE.fullmatch(self._text, block.start, block.end))

    def _element(self, block: Block) -> str:
        start, end = block.start, block.end
        text = self._text[start:end]
        way = direction(text)
        match block.kind:
            case Kind.HEADING:
                tag = f"h{min(2 + max(block.level, 1), 6)}"
                hashes = len(text) - len(text.lstrip("#")) if LIST_MARKER.match(text) else 0
                return f"<{tag}{way}>{self._span(start + hashes, end)}</{tag}>\n"
            case Kind.LIST_ITEM:
                own_marker = ' class="marked"' if LIST_MARKER.match(text) else ""
                return f"<li{own_marker}{way}>{self._span(start, end)}</li>"
            case Kind.CODE:
                return self._span(start, end, keeps_lines=True) + "\n"
        if block.kind in ADDED_KINDS:
            return f"<p{way}>{self._span(start, end, keeps_lines=True)}</p>"
        kind = "" if block.kind == Kind.PARAGRAPH else f' class="{block.kind}"'
        label_end = start + label_length(self._text, block)
        return f"<p{kind}{way}>{self._label(block, label_end)}{self._span(label_end, end)}</p>\n"

    def _rows(self, rows: list[Block]) -> Iterator[str]:
        """A bar at the start of every row is the table's border; otherwise it follows an empty cell."""
        has_border = all(self._text.startswith("|", row.start) for row in rows)
        for row in rows:
            cells = self._cells(row)
            if has_border:
                del cells[0]
            opening = '<td colspan="99">' if len(cells) == 1 else "<td>"
            content = "".join(f"{opening}{self._span(start, end)}</td>" for start, end in cells)
            kind = ' class="total"' if row.kind == Kind.TOTAL else ""
            yield f"<tr{kind}{direction(self._text[row.start : row.end])}>{content}</tr>"

    def _label(self, block: Block, label_end: int) -> str:
        """The time and the speaker, as the text has them or else as the file marks them."""
        if label_end > block.start:
            return f"<b>{self._span(block.start, label_end)}</b> "
        time = "" if block.time is None else f"{time_html(self._document, block.time)} "
        return time + (f"<b>{escaped(block.speaker)}:</b> " if block.speaker else "")

    def _cells(self, row: Block) -> list[tuple[int, int]]:
        cells, start = [], row.start
        for gap in _CELL_GAP.finditer(self._text, row.start, row.end):
            cells.append((start, gap.start()))
            start = gap.end()
        if start < row.end:
            cells.append((start, row.end))
        return cells

    def _span(self, start: int, end: int, keeps_lines: bool = False) -> str:
        """`text[start:end]` with its marks."""
        pieces, at = [], start
        while self._parts and self._parts[-1][0] < end:
            pieces.append(f'<a id="{self._parts.pop()[1]}"></a>')
        for mark in self._marks_in(start, end):
            first, last = max(mark.start, at), min(mark.end, end)
            text = self._text[first:last]
            pieces.append(self._gap(at, first, keeps_lines))
            pieces.append(f"<span{self._id(mark)}{mark.attributes}>")
            pieces.append(f"{escaped(text if keeps_lines else unwrap(text))}</span>")
            at = last
        return "".join(pieces) + self._gap(at, end, keeps_lines)

    def _gap(self, start: int, end: int, keeps_lines: bool) -> str:
        """What lies between marks. A line break there is a space, or nothing in a script without spaces."""
        text = self._text[start:end]
        if text in ("", " "):
            return text
        if keeps_lines or "\n" not in text:
            return escaped(text)
        if not text.isspace():
            leading = " " if text[0].isspace() else ""
            trailing = " " if text[-1].isspace() else ""
            return leading + escaped(unwrap(text)) + trailing
        before = self._text[max(start - 2, 0) : start]
        after = self._text[end : end + 1]
        return joiner(before or " ", after or " ")

    def _marks_in(self, start: int, end: int) -> Iterator[Mark]:
        index = bisect_right(self._ends, start)
        while index < len(self._marks) and self._marks[index].start < end:
            yield self._marks[index]
            index += 1

    def _id(self, mark: Mark) -> str:
        """The first piece has the id, and the others name it."""
        if not mark.id:
            return ""
        if mark.id in self._placed:
            return f' data-piece-of="{mark.id}"'
        self._placed.add(mark.id)
        return f' id="{mark.id}"'


def _wrapped_as(block: Block) -> Kind:
    return Kind.TABLE_ROW if block.kind == Kind.TOTAL else block.kind


def _joined(blocks: Sequence[Block], text: str) -> list[Block]:
    """A block that continues another is shown as part of it, unless a new page or speaker begins there."""
    joined = list(blocks[:1])
    for block in blocks[1:]:
        last = joined[-1]
        is_long_speech = block.time is not None and last.end - last.start > _SPOKEN_PARAGRAPH
        is_finished = is_long_speech and ends_sentence(text[last.end - 10 : last.end])
        if block.continues and (block.page, block.speaker) == (last.page, last.speaker) and not is_finished:
            joined[-1] = last._replace(end=block.end)
        else:
            joined.append(block)
    return joined
