"""The reading order of a page's columns."""

import re
from bisect import bisect_left
from collections import Counter
from itertools import pairwise

from polysumm.readers.documents.pdf.layout.line import Line

_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff]")
_FIRST_COLUMN, _SECOND_COLUMN, _ACROSS = range(3)


def in_reading_order(lines: list[Line]) -> list[Line]:
    """The file's own order, unless that jumps back from one column to the one before."""
    gutter = _gutter(lines)
    if gutter is None:
        return lines
    is_right_to_left = sum(bool(_RIGHT_TO_LEFT.search(line.text)) for line in lines) > len(lines) / 2
    # A line across both columns starts a new band of the page.
    dividers = sorted(-line.baseline for line in lines if line.left < gutter < line.right)

    def band_and_column(line: Line) -> tuple[int, int]:
        band = bisect_left(dividers, -line.baseline)
        if line.left < gutter < line.right:
            return band, _ACROSS
        is_first = line.left >= gutter if is_right_to_left else line.left < gutter
        return band, _FIRST_COLUMN if is_first else _SECOND_COLUMN

    placed = [(band_and_column(line), line) for line in lines if line.is_long]
    rises = [
        after.baseline - before.baseline
        for ((band, column), before), (place, after) in pairwise(placed)
        if column == _SECOND_COLUMN and place == (band, _FIRST_COLUMN)
    ]
    # To go back once or twice, further down, is to start a new section with columns of its own.
    if len(rises) <= 2 and all(rise < 0 for rise in rises):
        return lines
    parts: dict[tuple[int, int], list[Line]] = {}
    for line in lines:
        parts.setdefault(band_and_column(line), []).append(line)
    return [line for place in sorted(parts) for line in in_reading_order(parts[place])]


def _gutter(lines: list[Line]) -> float | None:
    """Where a column starts that has another beside it, on its left."""
    long = [line for line in lines if line.is_long]
    for edge, count in Counter(round(line.left) for line in long).most_common(4):
        levels = [line.baseline for line in long if round(line.left) == edge]
        lowest, highest = min(levels), max(levels)
        beside = [line for line in long if line.right < edge - 1 and lowest <= line.baseline <= highest]
        if count >= 4 and len(beside) >= 4:
            return edge - 1
    return None
