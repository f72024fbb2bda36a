"""Tesseract's words as the lines of an upright page."""

import cmath
import math
import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from statistics import fmean, median
from typing import Any, NamedTuple

import regex
from lxml import etree

from polysumm.readers.documents.pdf.layout.line import HYPHEN, Font, Line
from polysumm.text.layout.kinds import could_be_heading
from polysumm.text.marks import LIST_MARKER

# Confidence is from 0 to 100. A clean page gets about 95, and one in a script without its data about 25.
JUNK, DOUBTFUL, _SURE = 55, 80, 92
_DIRECTION_MARKS = re.compile("[\u200e\u200f]")
# Thai, Lao, Burmese, Khmer, Chinese, Japanese and Korean, of which hOCR has no whole words.
_IN_PIECES = re.compile("[\u0e00-\u109f\u1780-\u17ff\u3000-\ud7af\uff00-\uffef]")
# What Tesseract reads a bullet as.
_BULLETS = set("e¢«°*©®+o")


class Reading(NamedTuple):
    """Of one page."""

    lines: list[Line]
    # The mean of its characters'.
    confidence: float = 0
    sure_words: tuple[str, ...] = ()
    # The one that the page is taken to be in.
    language: str | None = None

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines).replace(HYPHEN + " ", "")


class _Word(NamedTuple):
    # With the space before it, if it has one.
    text: str
    confidence: float
    # As x + yj, where y grows upwards, so that a product turns it.
    centre: complex
    width: float
    height: float

    @property
    def left(self) -> float:
        return self.centre.real - self.width / 2

    @property
    def right(self) -> float:
        return self.centre.real + self.width / 2


class _Row(NamedTuple):
    """What hOCR calls a line. It may run through several cells of a table."""

    words: list[_Word]
    size: float
    # In degrees, against the clock.
    angle: int


def reading_of(hocr: bytes, text: str, pixel_size: float) -> Reading:
    paragraphs = list(_paragraphs(hocr, text, pixel_size))
    rows = [row for paragraph in paragraphs for row in paragraph]
    if not rows:
        return Reading([])
    [(angle, _)] = Counter(row.angle for row in rows for _ in row.words).most_common(1)
    turn = _straightening([row for row in rows if row.angle == angle], angle)
    lines: list[Line] = []
    for paragraph in paragraphs:
        size = median(row.size for row in paragraph)  # one line's is off by up to a tenth
        # As in a logo, a signature or a photograph.
        is_junk = _confidence(paragraph) < JUNK
        for row in paragraph:
            words = [word._replace(centre=word.centre * turn) for word in row.words]
            lines += _lines(words, size, is_aside=is_junk or row.angle != angle)
    lines = _with_headings_in_bold(_with_markers_in_place(lines))
    return Reading(lines, _confidence(rows), tuple(_sure_words(rows)))


def _paragraphs(hocr: bytes, text: str, pixel_size: float) -> Iterator[list[_Row]]:
    page = etree.fromstring(hocr, etree.XMLParser(recover=True))
    text, end = _DIRECTION_MARKS.sub("", text), 0
    for paragraph in page.iterfind(".//*[@class='ocr_par']"):
        rows = []
        for row in paragraph:
            angle = int(_numbers(row, "textangle")[0])
            words = []
            for element in row:
                if letters := _DIRECTION_MARKS.sub("", "".join(element.itertext())).strip():
                    start = text.find(letters, end)
                    is_joined = start == end and _IN_PIECES.search(text, max(end - 1, 0), end + 1)
                    spaced = letters if is_joined else f" {letters}"
                    end = end if start < 0 else start + len(letters)
                    words.append(_word(element, spaced, angle, pixel_size))
            if words:
                rows.append(_Row(words, max(_numbers(row, "x_size")[0], 1) * pixel_size, angle))
        if rows:
            yield rows


def _word(element: Any, text: str, angle: int, pixel_size: float) -> _Word:
    left, top, right, bottom = (pixels * pixel_size for pixels in _numbers(element, "bbox"))
    width, height = (bottom - top, right - left) if angle % 180 else (right - left, bottom - top)
    return _Word(
        text, _numbers(element, "x_wconf")[0], complex(left + right, -top - bottom) / 2, width, height
    )


def _numbers(element: Any, name: str) -> list[float]:
    """From a title such as "bbox 4 2 60 18; x_wconf 96"."""
    found = re.search(rf"\b{name} ([^;]+)", element.get("title"))
    return list(map(float, found[1].split())) if found else [0]


def _confidence(rows: list[_Row]) -> float:
    words = [word for row in rows for word in row.words]
    return fmean([word.confidence for word in words], [len(word.text.strip()) for word in words])


def _sure_words(rows: list[_Row]) -> Iterator[str]:
    """Without punctuation. In a script without spaces, these are runs of letters."""
    for row in rows:
        text = "".join(word.text if word.confidence >= _SURE else " " for word in row.words)
        yield from regex.findall(r"[\p{L}\p{M}]{3,}", text)


def _straightening(rows: list[_Row], angle: int) -> complex:
    """The factor that turns the page upright and takes its skew out."""
    upright = cmath.rect(1, -math.radians(angle))
    spans = [(row.words[-1].centre - row.words[0].centre) * upright for row in rows if len(row.words) > 4]
    slopes = [span.imag / span.real for span in spans if span.real]
    return upright * cmath.rect(1, -math.atan(median(slopes or [0])))


def _lines(words: list[_Word], size: float, is_aside: bool) -> Iterator[Line]:
    baseline = median(word.centre.imag for word in words) - size / 4
    if _has_bullet(words):
        words = [words[0]._replace(text="•"), *words[1:]]
    for cell in _cells(words, size):
        text = " ".join("".join(word.text for word in cell).split())
        text = re.sub(r"(?<=[^\W\d])-$", HYPHEN, text)
        left, right = min(word.left for word in cell), max(word.right for word in cell)
        yield Line(text, left, max(right, left + size / 10), baseline, size, is_aside=is_aside)


def _has_bullet(words: list[_Word]) -> bool:
    """A wider space follows it than follows a word of one letter."""
    gaps = [_gap(before, after) for before, after in pairwise(words)]
    return len(gaps) > 1 and words[0].text.strip() in _BULLETS and gaps[0] > 1.7 * median(gaps[1:])


def _cells(words: list[_Word], size: float) -> list[list[_Word]]:
    """In a justified line all spaces may be wide, but then they are alike, and not huge."""
    gaps = [_gap(before, after) for before, after in pairwise(words)]
    if min(gaps, default=0) < -2 * size:  # from right to left, neighbours in the text may be far apart
        return [words]
    wide = min(max(1.8 * size, 2 * min(gaps, default=0)), 3 * size)
    cells = [words[:1]]
    for word, gap in zip(words[1:], gaps, strict=True):
        if gap > wide and word.text[0] == " ":
            cells.append([])
        cells[-1].append(word)
    return cells


def _with_markers_in_place(lines: list[Line]) -> list[Line]:
    """Tesseract may take a list's markers for a column of their own."""
    ordered = list(lines)
    for marker in [line for line in lines if LIST_MARKER.fullmatch(line.text + " ")]:
        beside = [line for line in ordered if 0 < line.left - marker.right < 4 * line.size]
        if item := next(
            (line for line in beside if abs(line.baseline - marker.baseline) < line.size / 2), None
        ):
            ordered.remove(marker)
            ordered.insert(
                ordered.index(item), item._replace(text=marker.text, left=marker.left, right=marker.right)
            )
    return ordered


def _with_headings_in_bold(lines: list[Line]) -> list[Line]:
    """Tesseract does not tell bold type, so a short line between two paragraphs is taken to be in it."""
    marked = list(lines)
    for index, (before, line, after) in enumerate(zip(lines, lines[1:], lines[2:], strict=False), 1):
        is_apart = before.is_finished and before.baseline - line.baseline > 1.6 * line.size
        heads_prose = after.is_long and line.width < 0.8 * after.width and not after.text[0].islower()
        if is_apart and heads_prose and could_be_heading(line.text):
            marked[index] = line._replace(font=Font(is_bold=True))
    return marked


def _gap(before: _Word, after: _Word) -> float:
    return after.left - before.right
