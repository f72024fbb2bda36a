"""A document's text in HTML: each block as what it is, and each sentence as a span to mark and link to."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from polysumm.text.document import Block, Document, Kind
from polysumm.text.layout import blocks_of, label_length
from polysumm.text.marks import LIST_MARKER, ends_sentence, joiner, unwrap
from polysumm.writers.markup import clock, direction, escaped

_WRAPPERS = {
    Kind.LIST_ITEM: ("<ul>", "</ul>\n"),
    Kind.TABLE_ROW: ('<div class="table"><table>', "</table></div>\n"),
    Kind.CODE: ("<pre>", "</pre>\n"),
}
# Subtitles have no paragraphs, so one is ended at the first chance after this many characters.
_SPOKEN_PARAGRAPH = 300
_CELL_GAP = re.compile(r" ?\| ?|\t+| {3,}")
# The line below a table's header or a heading, in plain text.
_RULE = re.compile(r"[-=|:+ ]{3,}")


class Mark(NamedTuple):
    """A span of the text. One that is cut by a block's or a cell's end gives its `id` to the first piece."""

    start: int
    end: int
    id: str
    attributes: str


class MarkedText:
    def __init__(
        self, document: Document, marks: Sequence[Mark], parts: Sequence[tuple[int, str]] = ()
    ) -> None:
        """`marks` are in order and do not overlap. `parts` are an outline's, as (start, id)."""
        self._document, self._text, self._marks = document, document.text, marks
        self._ends = [mark.end for mark in marks]
        self._unplaced = {mark.id for mark in marks}
        self._parts = sorted(parts, reverse=True)

    def elements(self) -> Iterator[str]:
        """The paragraphs, lists and tables, and a line where a page begins."""
        for page, on_page in groupby(
            _joined(blocks_of(self._document), self._text), key=lambda block: block.page
        ):
            if page is not None:
                yield f'<div class="page">page {page}</div>\n'
            for kind, blocks in groupby(on_page, key=lambda block: block.kind):
                elements = filter(None, map(self._element, blocks))
                if kind in _WRAPPERS:
                    yield "".join(elements).join(_WRAPPERS[kind])
                else:
                    yield from elements

    def _element(self, block: Block) -> str:
        start, end = block.start, block.end
        text = self._text[start:end]
        way = direction(text)
        if block.kind in (Kind.TABLE_ROW, Kind.ASIDE) and _RULE.fullmatch(text):
            return ""
        if block.kind == Kind.HEADING:
            tag = f"h{min(3 + max(block.level - 1, 0), 6)}"
            hashes = len(text) - len(text.lstrip("#")) if LIST_MARKER.match(text) else 0
            return f"<{tag}{way}>{self._span(start + hashes, end)}</{tag}>\n"
        if block.kind == Kind.LIST_ITEM:
            own_marker = ' class="marked"' if LIST_MARKER.match(text) else ""
            return f"<li{own_marker}{way}>{self._span(start, end)}</li>"
        if block.kind == Kind.TABLE_ROW:
            cells = [self._span(*cell) for cell in self._cells(block)]
            opening = '<td colspan="99">' if len(cells) == 1 else "<td>"
            return f"<tr{way}>{''.join(f'{opening}{cell}</td>' for cell in cells)}</tr>"
        if block.kind == Kind.CODE:
            return self._span(start, end, keeps_lines=True) + "\n"
        kind = "" if block.kind == Kind.PARAGRAPH else f' class="{block.kind}"'
        label_end = start + label_length(self._text, block)
        return f"<p{kind}{way}>{self._label(block, label_end)}{self._span(label_end, end)}</p>\n"

    def _label(self, block: Block, label_end: int) -> str:
        """The time and the speaker, as the text has them or else as the file marks them."""
        if label_end > block.start:
            return f"<b>{self._span(block.start, label_end)}</b> "
        time = "" if block.time is None else f"<time>{clock(block.time)}</time> "
        return time + (f"<b>{escaped(block.speaker)}:</b> " if block.speaker else "")

    def _cells(self, row: Block) -> Iterator[tuple[int, int]]:
        start = row.start
        for gap in _CELL_GAP.finditer(self._text, row.start, row.end):
            if gap.start() > row.start:
                yield start, gap.start()
            start = gap.end()
        if start < row.end:
            yield start, row.end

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
            return " " * text[0].isspace() + escaped(unwrap(text)) + " " * text[-1].isspace()
        return joiner(self._text[max(start - 2, 0) : start] or " ", self._text[end : end + 1] or " ")

    def _marks_in(self, start: int, end: int) -> Iterator[Mark]:
        index = bisect_right(self._ends, start)
        while index < len(self._marks) and self._marks[index].start < end:
            yield self._marks[index]
            index += 1

    def _id(self, mark: Mark) -> str:
        if not mark.id or mark.id not in self._unplaced:
            return ""
        self._unplaced.remove(mark.id)
        return f' id="{mark.id}"'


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
