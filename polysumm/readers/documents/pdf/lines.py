"""A page's lines, with their places and type."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from polysumm.readers.documents.pdf.glyphs import Font, Glyphs
from polysumm.readers.documents.pdf.spelling import spelled
from polysumm.text.marks import BREAKS_ANYWHERE

# What PDFium puts in place of a hyphen at the end of a line, and of that line's end.
HYPHEN = "\ufffe"
_STRETCH = re.compile(rf"[^\s{HYPHEN}](?:[^\r\n{HYPHEN}]*[^\s{HYPHEN}])?{HYPHEN}?")
_SPACE = re.compile(r"\s+")
# Word draws its bullets from symbol fonts, whose characters have no meaning in Unicode.
_SYMBOL_BULLET = re.compile("^[\uf0a7\uf0b7\uf0d8\uf0fc\uf076]")


class Line(NamedTuple):
    """Measures are in points. A wide gap ends a line, so a table's row is a line for each cell."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    font: Font
    # Not in the direction of the page's other text: a stamp in the margin, a watermark, an axis label.
    is_turned: bool = False

    @property
    def width(self) -> float:
        return self.right - self.left

    def overlaps(self, other: "Line") -> bool:
        """Whether one lies above the other, at least in part."""
        return self.left < other.right and other.left < self.right


class _Stretch(NamedTuple):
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
    spans = [match.span() for match in _STRETCH.finditer(glyphs.text)]
    angles = [glyphs.size_and_angle(start)[1] for start, _ in spans]
    lengths: Counter[int] = Counter()
    for (start, end), angle in zip(spans, angles, strict=True):
        lengths[angle] += end - start
    glyphs.angle = max(lengths, key=lengths.__getitem__, default=0)
    rows: list[list[_Stretch]] = []
    turned = []
    for span, angle in zip(spans, angles, strict=True):
        whole = _measured(glyphs, *span)
        if angle != glyphs.angle:
            turned.append(_line(glyphs, [whole])._replace(is_turned=True))
            continue
        for stretch in _cut_at_wide_gaps(glyphs, whole):
            if rows and _goes_on(rows[-1], stretch):
                rows[-1].append(stretch)
            else:
                rows.append([stretch])
    lines = [_line(glyphs, row) for row in rows] + turned
    return [line for line in lines if line.text.strip(HYPHEN)]  # some are all struck out


def _measured(glyphs: Glyphs, start: int, end: int) -> _Stretch:
    """From three characters. That of middling height is typical: another may be a mark or an initial."""
    last = end - 1 - (glyphs.text[end - 1] == HYPHEN)
    middle = (start + last) // 2
    while glyphs.text[middle].isspace():
        middle += 1
    samples = [(glyphs.box(position), position) for position in (start, middle, last)]
    samples.sort(key=lambda sample: sample[0].top - sample[0].bottom)
    box, typical = samples[1]
    height = max(box.top - box.bottom, 1)
    size = glyphs.size_and_angle(typical)[0]
    if not height / 3 < size < height * 3:  # a bitmap font, whose stated size is arbitrary
        size = height
    font = glyphs.font(middle)
    if any(font):  # it counts only if it is the whole line's
        font = Font(*map(all, zip(font, glyphs.font(start), glyphs.font(last), strict=True)))
    left, right = min(box.left for box, _ in samples), max(box.right for box, _ in samples)
    return _Stretch(start, end, left, right, glyphs.origin(typical)[1], size, font)


def _cut_at_wide_gaps(glyphs: Glyphs, whole: _Stretch) -> Iterator[_Stretch]:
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


def _may_have_gaps(glyphs: Glyphs, stretch: _Stretch) -> bool:
    """A quick look, which spares most lines the measuring of every space."""
    if stretch.font.is_monospaced:
        return False
    if stretch.right - stretch.left > 0.56 * stretch.size * (stretch.end - stretch.start):
        return True
    strokes = sorted(glyphs.strokes(stretch.start, stretch.end))
    return any(after.left - before.right > 0.9 * stretch.size for before, after in pairwise(strokes))


def _gap(glyphs: Glyphs, space: re.Match[str]) -> float:
    before, after = glyphs.box(space.start() - 1), glyphs.box(space.end())
    is_right_to_left = "\u0590" <= glyphs.text[space.end()] <= "\u08ff" or after.left < before.left
    # In such a line, neighbours in the text need not be neighbours on the page.
    return 0 if is_right_to_left else after.left - before.right


def _goes_on(row: list[_Stretch], after: _Stretch) -> bool:
    """The row's last stretch may be a power, and `after` the index below it."""
    size = max(row[0].size, row[-1].size, after.size)
    is_level = any(abs(before.baseline - after.baseline) < 0.65 * size for before in (row[0], row[-1]))
    return is_level and -1.5 * size < after.left - row[-1].right < 0.9 * size and after.left > row[0].left - 1


def _line(glyphs: Glyphs, row: list[_Stretch]) -> Line:
    # A raised mark may be longer than the stop after it, but is in smaller type.
    main = (
        max(row, key=lambda stretch: (stretch.end - stretch.start) * stretch.size**4) if row[1:] else row[0]
    )
    text = spelled(glyphs, row[0].start, row[0].end, main.baseline, main.size)
    for before, stretch in pairwise(row):
        is_apart = stretch.left - before.right > 0.15 * main.size and not BREAKS_ANYWHERE.match(text[-1:])
        text += " " * is_apart + spelled(glyphs, stretch.start, stretch.end, main.baseline, main.size)
    text = text.strip()
    text = _SYMBOL_BULLET.sub("•", text[:-1].replace(HYPHEN, "-") + text[-1:])
    return Line(text, row[0].left, row[-1].right, main.baseline, main.size, main.font)
