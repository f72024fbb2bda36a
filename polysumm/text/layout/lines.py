"""Which line breaks end a paragraph, heading or list item, and which only wrap a long line."""

import re
from collections.abc import Container, Iterator
from itertools import pairwise
from typing import NamedTuple

from polysumm.text.marks import (
    BLANKS,
    BREAKS_ANYWHERE,
    HARD_STOPS,
    HEADING_MARKS,
    LIST_MARKER,
    STOPS,
    ends_sentence,
)

INNER_STOP = re.compile(rf"[{STOPS}](?<=[^\W\d]{{3}}.) +\w|[{HARD_STOPS}] *\w")
_FIRST_WORD = re.compile(r"[^ ]{1,40}")
# Articles, prepositions and conjunctions, with which no heading ends.
_LEANING = frozenset(
    """the a of and or at by from into der die das den dem des eine einen und oder von le la les une du et de
    el los las una del y il di het een и в на""".split()  # noqa: SIM905
)
_WIDEST_WRAP = 160
_NARROWEST_WRAP = 25


class Line(NamedTuple):
    start: int
    text: str
    # Whether it follows the line before with no empty line between.
    adjacent: bool

    @property
    def end(self) -> int:
        return self.start + len(self.text)


class _Measure(NamedTuple):
    """Of the lines of a hard-wrapped text that were wrapped."""

    least_reach: float
    greatest_length: float


def lines_of(text: str) -> list[Line]:
    """The lines that are not blank, trimmed."""
    lines, start, adjacent = [], 0, False
    for line in text.splitlines(keepends=True):
        if trimmed := line.strip(BLANKS):
            lines.append(Line(start + line.index(trimmed[0]), trimmed, adjacent))
        adjacent = bool(trimmed) and line[-1] != "\u2029"  # the paragraph separator
        start += len(line)
    return lines


def paragraphs(lines: list[Line], opening: Container[int]) -> Iterator[list[Line]]:
    """The lines in groups that no sentence crosses. One whose index is in `opening` starts a group."""
    measure = _measure(lines)
    group = lines[:1]
    for index, line in enumerate(lines[1:], 1):
        if index in opening or not (line.adjacent and _wraps(group, line.text, measure)):
            yield group
            group = []
        group.append(line)
    if group:
        yield group


def _reach(line: str, following: str) -> int:
    """How long `line` would be with the next word on it."""
    word = None if BREAKS_ANYWHERE.match(following) else _FIRST_WORD.match(following)
    return len(line) + 1 + (word.end() if word else 0)


def _measure(lines: list[Line]) -> _Measure | None:
    """None if the text is not hard-wrapped."""
    lengths = sorted(len(line.text) for line in lines)
    if len(lines) < 2 or (width := lengths[len(lengths) * 19 // 20]) > _WIDEST_WRAP:
        return None
    joints = [(line.text, following.text) for line, following in pairwise(lines) if following.adjacent]
    unfinished = [
        (line, following)
        for line, following in joints
        if 10 <= len(line) <= _WIDEST_WRAP and not ends_sentence(line) and not LIST_MARKER.match(following)
    ]
    wraps = [joint for joint in unfinished if joint[1][0].islower() and _reach(*joint) > 0.7 * width]
    if unfinished and not wraps:  # a script without letter case, or a short text
        wraps = [joint for joint in unfinished if _reach(*joint) >= 0.9 * width]
        is_column = len(wraps) >= max(3, 0.6 * len(joints))
        is_clause_cut = any("，" in line and ends_sentence(following) for line, following in wraps)
        if not (is_column or is_clause_cut or any(INNER_STOP.search(line.text) for line in lines[:200])):
            return None
    if not wraps or len(wraps) < 0.2 * len(unfinished):
        return None
    reaches = sorted(_reach(*joint) for joint in wraps)
    return _Measure(min(reaches[len(reaches) // 20], width), 1.25 * max(width, reaches[len(reaches) // 2]))


def _wraps(group: list[Line], following: str, measure: _Measure | None) -> bool:
    first, line = group[0].text, group[-1].text
    if HEADING_MARKS.match(first):
        return False
    if measure and _reach(line, following) >= measure.least_reach and len(line) <= measure.greatest_length:
        if not LIST_MARKER.match(following):
            return True
        # A dash or a date may start a line of running prose.
        return following[0] in "-–—0123456789" and not line.endswith(":") and not LIST_MARKER.match(first)
    if ends_sentence(line) or line.endswith((":", ";")) or LIST_MARKER.match(following):
        return False
    if _ends_in_mid_phrase(line) and ends_sentence(following):
        return True
    goes_on = following[0].islower() and not following.startswith(("http", "www."))
    if len(line) >= _NARROWEST_WRAP:
        return goes_on or line.endswith((",", "，", "、"))
    # So short a line is a greeting or one of a few words listed, unless the next completes its sentence.
    is_completed = ends_sentence(following) or INNER_STOP.search(following) is not None
    return goes_on and is_completed and following.partition(" ")[0].islower()


def _ends_in_mid_phrase(line: str) -> bool:
    *others, last = line.rsplit(" ", 1)
    return bool(others) and last in _LEANING
