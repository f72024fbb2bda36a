"""The lines of each page in reading order, without running heads and page numbers."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from polysumm.readers.documents.pdf.lines import Line
from polysumm.text.marks import LIST_MARKER, ends_sentence

_NUMBERS = re.compile(r"\d+|\b[ivx]{1,5}\b")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff]")
_LONE_MARKER = re.compile(r"[A-Z]?[\d.]{1,8}|\[\w{1,8}\]|\W")


def in_reading_order(lines: list[Line]) -> list[Line]:
    """The file's own order, unless that jumps back from one column to the one before."""
    gutter = _gutter(lines)
    if gutter is None:
        return lines
    is_right_to_left = sum(bool(_RIGHT_TO_LEFT.search(line.text)) for line in lines) > len(lines) / 2
    # A line across both columns starts a new band of the page.
    dividers = sorted(-line.baseline for line in lines if line.left < gutter < line.right)

    def place(line: Line) -> tuple[int, int]:
        band = bisect_left(dividers, -line.baseline)
        if line.left < gutter < line.right:
            return band, 2
        return band, (line.left >= gutter) != is_right_to_left

    places = [place(line) for line in lines if _is_running_text(line)]
    if not any(before == (after[0], 1) and after[1] == 0 for before, after in pairwise(places)):
        return lines
    parts: dict[tuple[int, int], list[Line]] = {}
    for line in lines:
        parts.setdefault(place(line), []).append(line)
    return [line for key in sorted(parts) for line in in_reading_order(parts[key])]


def _is_running_text(line: Line) -> bool:
    return line.width > 11 * line.size and not line.is_turned


def _gutter(lines: list[Line]) -> float | None:
    """Where a column starts that has another beside it, on its left."""
    long = [line for line in lines if _is_running_text(line)]
    for edge, count in Counter(round(line.left) for line in long).most_common(4):
        levels = [line.baseline for line in long if round(line.left) == edge]
        lowest, highest = min(levels), max(levels)
        beside = [line for line in long if line.right < edge - 1 and lowest <= line.baseline <= highest]
        if count >= 4 and len(beside) >= 4:
            return edge - 1
    return None


def with_whole_rows(lines: list[Line]) -> list[Line]:
    """Neighbours on one baseline become one line, with a tab between the cells of a table."""
    rows: list[Line] = []
    for line in lines:
        last = rows[-1] if rows else None
        if not last or abs(last.baseline - line.baseline) > 0.3 * line.size or line.left < last.right:
            rows.append(line)
            continue
        is_marker = _LONE_MARKER.fullmatch(last.text) or LIST_MARKER.fullmatch(last.text + " ")
        distance = (line.left - last.right) / line.size
        is_loose_prose = (
            distance < 2 and sum(word.islower() for word in f"{last.text} {line.text}".split()) > 4
        )
        gap = " " if is_loose_prose or (distance < 4 and (is_marker or ends_sentence(last.text))) else "\t"
        main = line if is_marker else last
        rows[-1] = main._replace(text=last.text + gap + line.text, left=last.left, right=line.right)
    return rows


def without_furniture(pages: list[list[Line]], body_size: float) -> list[list[Line]]:
    """Drop what stands apart at a page's top or foot, if it is a number or recurs but for its numbers."""
    margins = [{line: _wording(line) for line in _in_margins(page, body_size)} for page in pages]
    counts = Counter(words for margin in margins for words in set(margin.values()))
    often = 2 if len(pages) <= 4 else 3

    def recurs(line: Line, words: str) -> bool:
        # A footnote may recur too ("Ibid."), but not on most pages.
        return counts[words] >= (max(3, len(pages) / 2) if ends_sentence(line.text) else often)

    furniture = [
        {line for line, words in margin.items() if not words or recurs(line, words)} for margin in margins
    ]
    # A head that names its section may be on one page only, but shares its level with other furniture.
    levels = Counter(level for found in furniture for level in {round(line.baseline) for line in found})
    for margin, found in zip(margins, furniture, strict=True):
        found |= {
            line
            for line in margin
            if levels[round(line.baseline)] >= max(3, len(pages) / 3) and not ends_sentence(line.text)
        }
    return [
        [line for line in page if line not in found] for page, found in zip(pages, furniture, strict=True)
    ]


def _wording(line: Line) -> str:
    return _NUMBERS.sub("", line.text).strip(" -–/|")


def _in_margins(page: list[Line], body_size: float) -> Iterator[Line]:
    """The one or two rows at either end of the page that empty space parts from the rest."""
    downwards = sorted((line for line in page if not line.is_turned), key=lambda line: -line.baseline)
    for lines in (downwards, downwards[::-1]):
        for count, line in enumerate(lines, 1):
            if abs(line.baseline - lines[0].baseline) > 1.6 * body_size:
                break
            if count == len(lines) or abs(line.baseline - lines[count].baseline) > 1.8 * body_size:
                yield from (line for line in lines[:count] if line.size < 1.2 * body_size)
                break
