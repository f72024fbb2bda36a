"""The prose of a PDF, without running heads and page numbers, as a record."""

import re
from collections import Counter
from contextlib import closing
from itertools import pairwise
from statistics import median
from typing import Any, NamedTuple

import pypdfium2

from polysumm.errors import PolysummError
from polysumm.text.layout import LIST_MARKER, ends_sentence, joiner
from polysumm.text.source import MOST_CHARACTERS, Source, too_long

# What PDFium puts in place of a hyphen at the end of a line, and of that line's end.
_HYPHEN = "\ufffe"
_LINE = re.compile(rf"[^\s{_HYPHEN}](?:[^\r\n{_HYPHEN}]*[^\s{_HYPHEN}])?{_HYPHEN}?")


class _Line(NamedTuple):
    """Measures are in points, from the page's lower left corner."""

    text: str
    left: float
    right: float
    bottom: float
    height: float


def from_pdf(source: Source) -> dict[str, Any]:
    pages, size = [], 0
    try:
        with pypdfium2.PdfDocument(source.whole_bytes()) as pdf:
            for page in pdf:
                with closing(page), closing(page.get_textpage()) as characters:
                    if (size := size + characters.count_chars()) > MOST_CHARACTERS:
                        raise too_long(source.name)
                    pages.append(_lines(characters))
    except pypdfium2.PdfiumError as error:
        cause = "locked with a password" if "password" in str(error) else "damaged"
        raise PolysummError(f"{source.name}: the PDF is {cause}") from None
    lines = _without_furniture(pages)
    if not lines:
        raise PolysummError(f"{source.name}: the PDF has no text; if it is a scan, run OCR on it first")
    return {"text": _reflow(lines)}


def _lines(characters: Any) -> list[_Line]:
    text = characters.get_text_range(errors="replace")
    lines, position, units = [], 0, 0
    for line in _LINE.finditer(text):
        # PDFium counts in UTF-16.
        first = units + len(text[position : line.start()].encode("utf-16-le")) // 2
        position, units = line.end(), first + len(line[0].encode("utf-16-le")) // 2
        indices = (
            pypdfium2.raw.FPDFText_GetCharIndexFromTextIndex(characters, index)
            for index in (first, (first + units) // 2, units - 1)
        )
        boxes = [characters.get_charbox(max(index, 0), loose=True) for index in indices]
        lefts, bottoms, rights, tops = zip(*boxes, strict=True)
        height = median(top - bottom for top, bottom in zip(tops, bottoms, strict=True))
        lines.append(_Line(line[0], min(lefts), max(rights), median(bottoms), height))
    return lines


def _without_furniture(pages: list[list[_Line]]) -> list[_Line]:
    """Drop a page's highest and lowest lines if they are a bare number, or recur but for their numbers."""

    def edges(page: list[_Line]) -> dict[_Line, str]:
        heights = [line.bottom for line in page]
        low, high = min(heights, default=0), max(heights, default=0)
        outer = (line for line in page if min(line.bottom - low, high - line.bottom) < 3)
        return {
            line: re.sub(r"\d+", "", line.text).strip(" -–/")
            for line in outer
            if not ends_sentence(line.text)
        }

    outer = list(map(edges, pages))
    counts = Counter(pattern for page in outer for pattern in set(page.values()))
    often = 2 if len(pages) <= 4 else 3
    return [
        line
        for page, patterns in zip(pages, outer, strict=True)
        for line in page
        if line not in patterns or (patterns[line] and counts[patterns[line]] < often)
    ]


def _reflow(lines: list[_Line]) -> str:
    steps = [
        above.bottom - below.bottom for above, below in pairwise(lines) if above.bottom > below.bottom + 1
    ]
    spacing = sorted(steps)[len(steps) // 4] if steps else 0
    compounds = set(re.findall(r"\b\w+-\w+", " ".join(line.text for line in lines).lower()))
    pieces = []
    for index, (line, following) in enumerate(pairwise(lines)):
        if line.text.endswith(_HYPHEN):
            stem, rest = line.text[:-1], re.split(r"\W", following.text, maxsplit=1)[0]
            word = re.split(r"\W", stem)[-1]
            is_compound = not rest.islower() or f"{word}-{rest}".lower() in compounds
            pieces.append(stem + "-" * is_compound)
        elif _ends_paragraph(line, following, lines[max(0, index - 3) : index + 4], spacing):
            pieces += line.text, "\n\n"
        else:
            pieces += line.text, joiner(line.text, following.text)
    return "".join([*pieces, lines[-1].text.replace(_HYPHEN, "-")])


def _ends_paragraph(line: _Line, following: _Line, nearby: list[_Line], spacing: float) -> bool:
    if following.text[0].islower() and not LIST_MARKER.match(following.text):
        return False
    is_other_size = abs(line.height - following.height) > 0.2 * line.height
    is_apart = line.bottom - following.bottom > 1.35 * max(spacing, line.height)
    width = max(
        other.right - other.left for other in nearby if other.left <= line.right and line.left <= other.right
    )
    word = following.text.split(" ", 1)[0][:15]
    word_width = (len(word) + 1) * (following.right - following.left) / len(following.text)
    had_room = line.right - line.left + word_width < 0.85 * width
    return is_other_size or is_apart or had_room or following.text[0] in "•◦▪●■"
