"""The prose of a PDF, without running heads and page numbers, as a record."""

import logging
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from itertools import pairwise
from statistics import median
from typing import Any, NamedTuple

import pypdfium2

from polysumm.errors import PolysummError
from polysumm.text.layout import LIST_MARKER, ends_sentence, joiner
from polysumm.text.reading.articles import record_of
from polysumm.text.reading.source import MOST_CHARACTERS, Source, too_long

logger = logging.getLogger(__name__)

# What PDFium puts in place of a hyphen at the end of a line, and of that line's end.
_HYPHEN = "\ufffe"
_LINE = re.compile(rf"[^\s{_HYPHEN}](?:[^\r\n{_HYPHEN}]*[^\s{_HYPHEN}])?{_HYPHEN}?")
# Scripts whose letters join or stack: Arabic, those of India, Thai and Lao.
_SHAPED = re.compile("[\u0620-\u06ff\u0900-\u0eff]")
_ARABIC_WORD = re.compile("[\u0620-\u065f\u066e-\u06d3]{2,}")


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
    if not any(pages):
        raise PolysummError(f"{source.name}: the PDF has no text; if it is a scan, run OCR on it first")
    usual_height = median(line.height for page in pages for line in page)
    lines = _without_furniture(pages, usual_height) or [line for page in pages for line in page]
    text = _reflow(lines)
    if len(_SHAPED.findall(text, 0, 1000)) > len(text[:1000]) / 4:
        logger.warning(
            "%s: this script is often garbled in a PDF; prefer the text, HTML or DOCX", source.name
        )
    paragraphs = text.split("\n\n")
    return record_of(paragraphs, paragraphs[0] if lines[0].height > 1.3 * usual_height else None)


def _lines(characters: Any) -> list[_Line]:
    text = characters.get_text_range(errors="replace")
    lines, position, units = [], 0, 0
    for line in _LINE.finditer(text):
        # PDFium counts in UTF-16.
        first = units + len(text[position : line.start()].encode("utf-16-le")) // 2
        position, units = line.end(), first + len(line[0].encode("utf-16-le")) // 2
        indices = (_index(characters, place) for place in (first, (first + units) // 2, units - 1))
        lefts, bottoms, rights, tops = zip(
            *(characters.get_charbox(i, loose=True) for i in indices), strict=True
        )
        height = median(top - bottom for top, bottom in zip(tops, bottoms, strict=True))
        content = _in_reading_order(line[0], characters, first)
        lines.append(_Line(content, min(lefts), max(rights), median(bottoms), height))
    return lines


def _index(characters: Any, place_in_text: int) -> int:
    return max(0, pypdfium2.raw.FPDFText_GetCharIndexFromTextIndex(characters, place_in_text))


def _in_reading_order(line: str, characters: Any, first: int) -> str:
    """PDFium gives some Arabic words back to front."""

    def turned(word: re.Match[str]) -> str:
        ends = (
            characters.get_charbox(_index(characters, first + at)) for at in (word.start(), word.end() - 1)
        )
        return word[0][::-1] if next(ends)[0] < next(ends)[0] else word[0]

    return _ARABIC_WORD.sub(turned, line)


def _without_furniture(pages: list[list[_Line]], usual_height: float) -> list[_Line]:
    """Drop what stands apart at a page's top or foot, if it is a number or recurs but for its numbers."""
    margins = [
        {
            line: re.sub(r"\d+", "", line.text).strip(" -–/")
            for line in _in_margins(page, usual_height)
            if line.height < 1.2 * usual_height and not ends_sentence(line.text)
        }
        for page in pages
    ]
    counts = Counter(words for margin in margins for words in set(margin.values()))
    often = 2 if len(pages) <= 4 else 3
    return [
        line
        for page, margin in zip(pages, margins, strict=True)
        for line in page
        if line not in margin or (margin[line] and counts[margin[line]] < often)
    ]


def _in_margins(page: list[_Line], usual_height: float) -> Iterator[_Line]:
    levels = [line.bottom for line in page]
    for edge in {min(levels), max(levels)} if page else ():
        if not any(3 <= abs(level - edge) < 1.8 * usual_height for level in levels):
            yield from (line for line in page if abs(line.bottom - edge) < 3)


def _reflow(lines: list[_Line]) -> str:
    steps = [
        above.bottom - below.bottom for above, below in pairwise(lines) if above.bottom > below.bottom + 1
    ]
    spacing = sorted(steps)[len(steps) // 4] if steps else 0
    kept_hyphens = _kept_hyphens(lines)
    pieces = []
    for index, (line, following) in enumerate(pairwise(lines)):
        if line.text.endswith(_HYPHEN):
            pieces.append(line.text[:-1] + "-" * (index in kept_hyphens))
        elif _ends_paragraph(line, following, lines[max(0, index - 3) : index + 4], spacing):
            pieces += line.text, "\n\n"
        else:
            pieces += line.text, joiner(line.text, following.text)
    return "".join([*pieces, lines[-1].text.replace(_HYPHEN, "-")])


def _kept_hyphens(lines: list[_Line]) -> set[int]:
    """The lines that end in a word's own hyphen ("well-known"), going by how the text spells it elsewhere."""
    words = set(re.findall(r"\w+(?:-\w+)?", " ".join(line.text for line in lines).lower()))
    halves = {
        index: (re.split(r"\W", line.text[:-1])[-1].lower(), re.split(r"\W", following.text)[0])
        for index, (line, following) in enumerate(pairwise(lines))
        if line.text.endswith(_HYPHEN)
    }
    breaks_words = any(first + second in words for first, second in halves.values())
    return {
        index
        for index, (first, second) in halves.items()
        if first + second not in words
        and (not breaks_words or not second.islower() or f"{first}-{second}" in words)
    }


def _ends_paragraph(line: _Line, following: _Line, nearby: list[_Line], spacing: float) -> bool:
    if following.text[0].islower() and not LIST_MARKER.match(following.text):
        return line.height > 1.4 * following.height
    # Fonts for joined scripts are taller than the Latin ones mixed in with them.
    is_other_size = abs(line.height - following.height) > 0.2 * line.height and not _SHAPED.search(line.text)
    is_apart = line.bottom - following.bottom > 1.35 * max(spacing, line.height)
    width = max(
        other.right - other.left for other in nearby if other.left <= line.right and line.left <= other.right
    )
    word = following.text.split(" ", 1)[0]
    word = word if word.isascii() else word[:15]  # not every script has spaces
    word_width = (len(word) + 1) * (following.right - following.left) / len(following.text)
    had_room = line.right - line.left + word_width < 0.85 * width
    return is_other_size or is_apart or had_room or following.text[0] in "•◦▪●■"
