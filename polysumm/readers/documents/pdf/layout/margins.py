"""What stands in a page's margins: running heads and feet, page numbers, and the numbers of paragraphs."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise

from polysumm.readers.documents.pdf.layout.line import Line

_NUMBERS = re.compile(r"\d+|\b[ivx]{1,5}\b")
_PAGE_NUMBER = re.compile(r"\b[0-9]{1,5}\b")
_SENTENCE_END = re.compile(r"[^\W\d]{2}(?:\.(?: |$)|。)")
_ORNAMENTS = " -–/|"


def with_margins_aside(pages: list[list[Line]], body_size: float) -> list[list[Line]]:
    """A running head is kept once, as an aside. Its repeats and the pages' numbers add nothing."""
    heads = _running_heads(pages, body_size)
    if all(len(found) == len(page) for page, found in zip(pages, heads, strict=True)):
        return pages
    offset = _page_number_offset(heads)
    seen = {""}
    marked = []
    for index, (page, found) in enumerate(zip(pages, heads, strict=True)):
        lines = _with_margin_numbers_aside([line for line in page if line not in found])
        for line in filter(found.__contains__, page):
            words = line.text if offset is None else re.sub(rf"\b{index + offset}\b", "", line.text, count=1)
            if words.strip(_ORNAMENTS) not in seen:
                seen.add(words.strip(_ORNAMENTS))
                lines.append(line._replace(is_aside=True))
        marked.append(lines)
    return marked


def _running_heads(pages: list[list[Line]], body_size: float) -> list[set[Line]]:
    """What stands at a page's top or foot, and is a number or recurs but for its numbers."""
    often = 2 if len(pages) <= 4 else 3
    ends = [_rows_from_either_end(page) for page in pages]
    apart = [{line for rows in both for line in _set_apart(rows, body_size)} for both in ends]
    counts = Counter(words for lines in apart for words in set(map(_wording, lines)))

    def recurs(line: Line) -> bool:
        # A footnote may recur too ("Ibid."), but not on most pages.
        least = max(3, len(pages) / 2) if line.is_finished else often
        return not _wording(line) or counts[_wording(line)] >= least

    heads = [set(filter(recurs, lines)) for lines in apart]
    # A head that names its section may be on one page only, but shares its level with other heads.
    levels = Counter(level for found in heads for level in {round(line.baseline) for line in found})
    for lines, found in zip(apart, heads, strict=True):
        for line in lines:
            if levels[round(line.baseline)] >= max(3, len(pages) / 3) and not line.is_finished:
                found.add(line)
    # A letterhead may touch the text, but then it is in the very same place on many pages.
    places = Counter(
        place for both in ends for place in {_place(line) for rows in both for row in rows for line in row}
    )

    def is_fixed(line: Line) -> bool:
        is_like_text = line.is_finished or (line.size > 0.95 * body_size and bool(_wording(line)))
        return not is_like_text and places[_place(line)] >= max(often, len(pages) / 3)

    for both, found in zip(ends, heads, strict=True):
        for rows in both:
            for row in rows:
                if not all(line in found or is_fixed(line) for line in row):
                    break
                found.update(row)
    return heads


def _rows_from_either_end(page: list[Line]) -> list[list[list[Line]]]:
    """The first few rows from the top down, and from the foot up."""
    downwards = sorted((line for line in page if not line.is_aside), key=lambda line: -line.baseline)
    rows = [list(row) for _, row in groupby(downwards, key=lambda line: round(line.baseline))]
    return [rows[:6], rows[::-1][:6]]


def _set_apart(rows: list[list[Line]], body_size: float) -> Iterator[Line]:
    """The outermost one or two of these rows, if empty space parts them from the rest."""
    for count, row in enumerate(rows, 1):
        if abs(row[0].baseline - rows[0][0].baseline) > 1.6 * body_size:
            return
        if count == len(rows) or abs(row[0].baseline - rows[count][0].baseline) > 1.8 * body_size:
            yield from (line for row in rows[:count] for line in row if line.size < 1.2 * body_size)
            return


def _wording(line: Line) -> str:
    return _NUMBERS.sub("", line.text).strip(_ORNAMENTS)


def _place(line: Line) -> tuple[str, int]:
    return _wording(line), round(line.baseline)


def _page_number_offset(heads: list[set[Line]]) -> int | None:
    """By how much a page's printed number exceeds its index, if several pages agree."""
    offsets: Counter[int] = Counter()
    for index, lines in enumerate(heads):
        offsets.update({int(number) - index for line in lines for number in _PAGE_NUMBER.findall(line.text)})
    agreed = [offset for offset, count in offsets.most_common(1) if count >= min(2, len(heads))]
    return agreed[0] if agreed else None


def _with_margin_numbers_aside(page: list[Line]) -> list[Line]:
    """Judgments number their paragraphs in the margin, and bills their lines."""
    numbers = [
        line for line in page if line.text.isdecimal() and len(line.text) < 5 and not line.font.is_bold
    ]
    long = [line for line in page if line.is_long and not line.is_aside] if numbers else []
    if not long or not any(_SENTENCE_END.search(line.text) for line in page):
        return page
    # A few lines, such as a title, may be wider than the text.
    left = sorted(line.left for line in long)[len(long) // 5]
    right = sorted(line.right for line in long)[-1 - len(long) // 5]
    numbers = [line for line in numbers if line.right < left or line.left > right]
    values = sorted(int(line.text) for line in numbers)
    if any(after != before + 1 for before, after in pairwise(values)):
        return page
    return [line._replace(is_aside=True) if line in numbers else line for line in page]
