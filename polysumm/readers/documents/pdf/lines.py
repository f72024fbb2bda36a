"""A page's lines, with their places and type."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from polysumm.readers.documents.markup.inline import superscript
from polysumm.readers.documents.pdf.bullets import with_plain_bullet
from polysumm.readers.documents.pdf.characters import visible_text
from polysumm.readers.documents.pdf.glyphs import Glyphs
from polysumm.readers.documents.pdf.layout.line import HYPHEN, Font, Line
from polysumm.text.marks import BREAKS_ANYWHERE

# PDFium's `HYPHEN` stands for the line's end too.
_RUN = re.compile(rf"[^\s\u200b{HYPHEN}](?:[^\r\n{HYPHEN}]*[^\s\u200b{HYPHEN}])?{HYPHEN}?")
_LAST_NUMBER = re.compile(r"(?<=\S)\s+([0-9]{1,3})$")
_SPACE = re.compile(r"\s+")


class _Run(NamedTuple):
    """`glyphs.text[start:end]`, on one baseline. PDFium ends one at many a raised or lowered character."""

    start: int
    end: int
    left: float
    right: float
    baseline: float
    size: float
    font: Font


def lines_of(glyphs: Glyphs) -> list[Line]:
    """In the order in which the file draws them."""
    spans = [_with_marks_in_place(glyphs, *match.span()) for match in _RUN.finditer(glyphs.text)]
    spans = [span for span in spans if not _is_hidden(glyphs, *span)] if glyphs.replacements else spans
    angles = [glyphs.angle_at(start) for start, _ in spans]
    lengths: Counter[int] = Counter()
    for (start, end), angle in zip(spans, angles, strict=True):
        lengths[angle] += end - start
    glyphs.angle = max(lengths, key=lengths.__getitem__, default=0)
    rows: list[list[_Run]] = []
    turned = []
    for span, angle in zip(spans, angles, strict=True):
        whole = _measured(glyphs, *span)
        if angle != glyphs.angle:
            turned.append(_line(glyphs, [whole])._replace(is_aside=True))
            continue
        for run in _cut_at_wide_gaps(glyphs, whole):
            if rows and _goes_on(rows[-1], run):
                rows[-1].append(run)
            else:
                rows.append([run])
    lines = [_line(glyphs, row) for row in rows] + turned
    return [line for line in lines if line.text.strip(HYPHEN)]  # some are all struck out


def _is_hidden(glyphs: Glyphs, start: int, end: int) -> bool:
    return not any(glyphs.replacements.get(at, glyphs.text[at]).strip() for at in range(start, end))


def _with_marks_in_place(glyphs: Glyphs, start: int, end: int) -> tuple[int, int]:
    """Google Docs draws a line's footnote marks after the line. Gives the span without them."""
    while glyphs.text[end - 1].isdigit() and (mark := _LAST_NUMBER.search(glyphs.text, start, end)):
        left, baseline = glyphs.origin(mark.start(1))
        line_start, line_baseline = glyphs.origin(start)
        is_inside = line_start < left < glyphs.origin(mark.start() - 1)[0]
        if not is_inside or baseline < line_baseline + 1 or glyphs.angle_at(start):
            break
        end = mark.start()
        before = max(
            at for at in range(start, end) if glyphs.text[at].strip() and glyphs.origin(at)[0] < left
        )
        glyphs.replacements[before] = glyphs.text[before] + superscript(mark[1])
    return start, end


def _measured(glyphs: Glyphs, start: int, end: int) -> _Run:
    """From three characters. That of middling height is typical: another may be a mark or an initial."""
    last = end - 1 - (glyphs.text[end - 1] == HYPHEN)
    middle = (start + last) // 2
    while glyphs.text[middle].isspace():
        middle += 1
    samples = [(glyphs.box(position), position) for position in (start, middle, last)]
    samples.sort(key=lambda sample: sample[0].height)
    box, typical = samples[1]
    height = max(box.height, 1)
    size = glyphs.size(typical)
    if not height / 3 < size < height * 3:  # a bitmap font, whose stated size is arbitrary
        size = height
    font = glyphs.font(middle)
    if any(font):  # it counts only if it is the whole line's
        font = Font(*map(all, zip(font, glyphs.font(start), glyphs.font(last), strict=True)))
    left, right = min(box.left for box, _ in samples), max(box.right for box, _ in samples)
    return _Run(start, end, left, right, glyphs.origin(typical)[1], size, font)


def _cut_at_wide_gaps(glyphs: Glyphs, whole: _Run) -> Iterator[_Run]:
    """PDFium gives a single space for the gap between two cells or columns."""
    start = whole.start
    if _may_have_gaps(glyphs, whole):
        gaps = {space.span(): _gap(glyphs, space) for space in _SPACE.finditer(glyphs.text, start, whole.end)}
        narrowest = min(gaps.values(), default=0)
        # In a justified line all spaces may be wide, but then they are alike, and not huge.
        wide = min(max(0.9 * whole.size, 2 * narrowest), 2 * whole.size)
        for (before, after), gap in gaps.items():
            if gap > wide and glyphs.text[after] != HYPHEN:
                yield _measured(glyphs, start, before)
                start = after
    yield whole if start == whole.start else _measured(glyphs, start, whole.end)


def _may_have_gaps(glyphs: Glyphs, run: _Run) -> bool:
    """A quick look, which spares most lines the measuring of every space."""
    if run.font.is_monospaced:
        return False
    if run.right - run.left > 0.56 * run.size * (run.end - run.start):
        return True
    extents = glyphs.extents(run.start, run.end)
    return extents is None or any(
        left - right > 0.9 * run.size for (_, right), (left, _) in pairwise(extents)
    )


def _gap(glyphs: Glyphs, space: re.Match[str]) -> float:
    before, after = glyphs.box(space.start() - 1), glyphs.box(space.end())
    is_right_to_left = "\u0590" <= glyphs.text[space.end()] <= "\u08ff" or after.left < before.left
    # In such a line, neighbours in the text need not be neighbours on the page.
    return 0 if is_right_to_left else after.left - before.right


def _goes_on(row: list[_Run], after: _Run) -> bool:
    """The row's last run may be a power, and `after` the index below it."""
    size = max(row[0].size, row[-1].size, after.size)
    is_level = any(abs(before.baseline - after.baseline) < 0.65 * size for before in (row[0], row[-1]))
    return is_level and -1.5 * size < after.left - row[-1].right < 0.9 * size and after.left > row[0].left - 1


def _line(glyphs: Glyphs, row: list[_Run]) -> Line:
    # A raised mark may be longer than the stop after it, but is in smaller type.
    main = max(row, key=lambda run: (run.end - run.start) * run.size**4) if row[1:] else row[0]
    text = visible_text(glyphs, row[0].start, row[0].end, main.baseline, main.size)
    for before, run in pairwise(row):
        is_apart = run.left - before.right > 0.15 * main.size and not BREAKS_ANYWHERE.match(text[-1:])
        text += " " * is_apart + visible_text(glyphs, run.start, run.end, main.baseline, main.size)
    # A tab is no wider than a space here: Word for Mac puts one between all words.
    text = " ".join(text.split())
    text = text[:-1].replace(HYPHEN, "-") + text[-1:]
    text = with_plain_bullet(text, glyphs, row[0].start)
    return Line(text, row[0].left, row[-1].right, main.baseline, main.size, main.font)
