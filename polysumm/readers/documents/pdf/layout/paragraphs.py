"""Lines grouped into paragraphs, each within one column of one page."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from string import ascii_lowercase
from typing import NamedTuple

from polysumm.readers.documents.pdf.layout.line import HYPHEN, RAISED_DIGITS, Line
from polysumm.text.document import Kind
from polysumm.text.layout.kinds import kind_of_line
from polysumm.text.marks import BREAKS_ANYWHERE, BULLETS, LIST_MARKER

NOTE_MARK = re.compile(rf"[{RAISED_DIGITS}]+|[*∗†‡]+")
_ENTRY = re.compile(r"\[\w[\w+]{0,9}\] ")
# As a date, an initial or an abbreviation may look too: "22. August", "v. Jones".
_DOTTED_MARKER = re.compile(r"([0-9]{1,3}|[a-z]|[ivx]{2,4})\.(?: |$)")
_SERIES = [list(ascii_lowercase), ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi"]]


class Body(NamedTuple):
    """The type of most of the document's text."""

    size: float
    # From one baseline to the next, as a multiple of the size.
    leading: float
    is_bold: bool
    is_monospaced: bool
    # What stands before a dot at the start of any line, such as "2" or "b".
    dotted_markers: set[str]

    def has_marker(self, text: str) -> bool:
        """Whether `text` starts as a list's item does. A number or a letter must have its neighbour."""
        if dotted := _DOTTED_MARKER.match(text):
            return dotted[1] in ("1", "i") or not self.dotted_markers.isdisjoint(_neighbours(dotted[1]))
        return bool(LIST_MARKER.match(text) or _ENTRY.match(text))


def _neighbours(marker: str) -> list[str]:
    if marker.isdigit():
        return [str(int(marker) - 1), str(int(marker) + 1)]
    pairs = [pair for series in _SERIES for pair in pairwise(series) if marker in pair]
    return [other for pair in pairs for other in pair if other != marker]


@dataclass
class Paragraph:
    lines: list[Line]
    page: int
    # Whether its last line reaches the column's edge, so that it may go on elsewhere.
    is_full: bool
    kind: Kind = Kind.PARAGRAPH
    level: int = 0

    @cached_property
    def text(self) -> str:
        """Good enough to tell its kind by. `flow` makes the text that is kept."""
        return " ".join(line.text for line in self.lines).replace(HYPHEN + " ", "")

    @cached_property
    def size(self) -> float:
        return max(self.lines, key=lambda line: len(line.text)).size

    @property
    def is_finished(self) -> bool:
        return self.lines[-1].is_finished


def body_of(pages: list[list[Line]]) -> Body:
    types: Counter[tuple[float, bool, bool]] = Counter()
    for page in pages:
        for line in page:
            types[round(line.size, 1), *line.font] += len(line.text)
    (size, is_bold, is_monospaced), _ = types.most_common(1)[0]
    steps = sorted(
        (above.baseline - below.baseline) / size
        for page in pages
        for above, below in pairwise(page)
        if above.baseline - below.baseline > 0.8 * size and is_same_size(below.size, size)
    )
    leading = steps[len(steps) // 4] if steps else 1.2
    markers = {found[1] for page in pages for line in page if (found := _DOTTED_MARKER.match(line.text))}
    return Body(size, leading, is_bold, is_monospaced, markers)


def is_same_size(one: float, other: float) -> bool:
    return abs(one - other) < 0.07 * max(one, other)


def paragraphs_of(lines: list[Line], page: int, body: Body) -> Iterator[Paragraph]:
    first = 0
    for index, line in enumerate(lines):
        following = lines[index + 1] if index + 1 < len(lines) else None
        is_full = not _had_room(line, following, lines[max(0, index - 4) : index + 5])
        if following is None or not _goes_on(lines[first], line, following, is_full, body):
            yield Paragraph(lines[first : index + 1], page, is_full)
            first = index + 1


def _had_room(line: Line, following: Line | None, nearby: list[Line]) -> bool:
    """Whether the next word would have fitted on the line."""
    width = line.width + (_width_of_first_word(following) if following else 3 * line.size)
    if line.width < 8 * line.size:  # so short a line is full only in a narrow column, before a long word
        column = [other.width for other in nearby if other.is_long and other.overlaps(line)]
        return not column or width < max(column)
    wider = [other for other in nearby if 0.85 * (other.right - other.left) > width and other.overlaps(line)]
    if not wider or line.is_finished or line.width < 25 * line.size:
        return bool(wider)
    # A quotation is set narrower than the text around it, which its own lines show.
    shifts = [
        abs(other.left - line.left) + abs(other.right - line.right) for other in nearby if other is not line
    ]
    return min(shifts) > line.size / 2


def _width_of_first_word(line: Line) -> float:
    word = line.text.partition(" ")[0]
    letters = len(word)
    if BREAKS_ANYWHERE.match(word):
        letters = 1
    elif word >= "\u0e00":  # Thai has spaces between phrases only
        letters = min(letters, 15)
    return (letters + 1) * line.width / len(line.text)


def _goes_on(first: Line, line: Line, following: Line, is_full: bool, body: Body) -> bool:
    """Whether `following` belongs to the paragraph that runs from `first` to `line`."""
    step = (line.baseline - following.baseline) / max(line.size, following.size)
    is_below = 0.5 < step < 1.3 * max(body.leading, 1.15)
    # A short last line may end before the indented line above it starts.
    is_below = is_below and (line.overlaps(following) or 0 < line.left - following.left < 3 * line.size)
    if not is_below or "\t" in line.text + following.text:
        return False
    if line.text.endswith(HYPHEN):
        return True
    if following.text[0] in BULLETS or NOTE_MARK.match(following.text):
        return False
    if line.text[-1].isdigit() and kind_of_line(line.text) == Kind.CONTENTS:
        return False
    is_in_list = body.has_marker(first.text)
    is_open = not line.is_finished and not line.text.endswith(":")
    if body.has_marker(following.text):
        is_hanging = following.left > first.left + 0.5 * line.size
        return is_open and is_full and (is_hanging or not is_in_list)
    is_same_type = is_same_size(line.size, following.size) and line.font.is_bold == following.font.is_bold
    if is_open and following.text[0].islower() and (is_full or is_same_type):
        return line.size < 1.4 * following.size
    if not is_same_type:  # a phrase in bold or in small capitals may fill a line of a paragraph
        is_like_size = 0.88 < line.size / following.size < 1 / 0.88
        return is_open and is_full and line is not first and is_like_size
    if not line.is_finished and line.size > 1.15 * body.size:  # a heading's lines are broken anywhere
        return not following.text[0].isdigit()
    is_shifted = abs(following.left - line.left) > 0.5 * line.size
    is_flush_right = abs(following.right - line.right) < 1 and "\u0590" <= following.text[0] <= "\u08ff"
    if is_shifted and not is_open and not is_flush_right:
        # Only a paragraph's first line differs from the next, whether it is indented or hangs.
        return is_full and line is first and (following.left < line.left or is_in_list)
    return is_full or (line.text.endswith(",") and line.width > 15 * line.size)
