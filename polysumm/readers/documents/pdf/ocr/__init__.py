"""Pictures of pages, read by Tesseract into lines for `layout`."""

import logging
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from statistics import median

from polysumm.errors import PolysummError
from polysumm.readers.documents.pdf.layout.line import Line
from polysumm.readers.documents.pdf.ocr.hocr import DOUBTFUL, JUNK, Reading
from polysumm.readers.documents.pdf.ocr.languages import (
    advice_to_install,
    lacks_data,
    language_of_strip,
    read_in,
    read_in_own_language,
)
from polysumm.readers.documents.pdf.ocr.tesseract import Picture, Unreadable
from polysumm.support.console import progress
from polysumm.support.parallel import thread_share

logger = logging.getLogger(__name__)

# A size that is within this factor of the body's is the body's, measured badly.
_SIZE_NOISE = 1.13
# A page is named if junk makes up more than this share of its characters.
_MOST_JUNK = 0.2


def read_pictures(
    pictures: Iterable[Picture], count: int, name: str, language: str | None
) -> dict[int, Reading]:
    """By page. Without a stated `language`, the first page's is tried first on the others."""

    def read(picture: Picture, likely: str | None) -> tuple[int, Reading]:
        try:
            reading = read_in(picture, language) if language else read_in_own_language(picture, likely)
        except Unreadable as error:
            raise PolysummError(f"{name}: Tesseract cannot read page {picture.page} ({error})") from None
        return picture.page, reading

    def in_order(pool: ThreadPoolExecutor) -> Iterator[tuple[int, Reading]]:
        likely = language
        waiting: deque[Future[tuple[int, Reading]]] = deque()
        for index, picture in enumerate(pictures):
            if not index and not likely:
                likely = language_of_strip(picture)
            waiting.append(pool.submit(read, picture, likely))
            if not index and not likely and (first := waiting[0].result()[1]).confidence >= JUNK:
                likely = first.language
            if len(waiting) > thread_share():  # a picture takes much memory
                yield waiting.popleft().result()
        yield from (future.result() for future in waiting)

    with ThreadPoolExecutor(thread_share()) as pool:
        return dict(progress(in_order(pool), total=count, unit=" pages", desc="OCR"))


def legible_lines(readings: dict[int, Reading], body_size: float = 10) -> dict[int, list[Line]]:
    """The lines of each page that is not junk, scaled so that most text has `body_size`."""
    pages = {page: reading.lines for page, reading in readings.items() if reading.confidence >= JUNK}
    if not pages:
        return {}
    usual = median(line.size for lines in pages.values() for line in lines for _ in line.text)
    return {page: _scaled(lines, body_size / usual, body_size) for page, lines in pages.items()}


def _scaled(lines: list[Line], factor: float, body_size: float) -> list[Line]:
    scaled = []
    for line in lines:
        size = line.size * factor
        if body_size / _SIZE_NOISE < size < body_size * _SIZE_NOISE:
            size = body_size
        left, right, baseline = line.left * factor, line.right * factor, line.baseline * factor
        scaled.append(line._replace(left=left, right=right, baseline=baseline, size=size))
    return scaled


def report(readings: dict[int, Reading], name: str, has_text: bool) -> None:
    """Names the pages that were read badly or not at all. That is an error unless the document `has_text`."""
    lacking = {page: reading.language for page, reading in readings.items() if lacks_data(reading)}
    advice = ""
    if lacking:
        [(language, _)] = Counter(lacking.values()).most_common(1)
        advice = f"the language may be {language}; if so, {advice_to_install(language)}"
    if not has_text:
        raise PolysummError(f"{name}: no text could be read in the scan" + (advice and f"; {advice}"))
    if unread := [page for page, reading in readings.items() if reading.confidence < JUNK]:
        logger.warning("%s: no text could be read in the pictures on %s", name, named_pages(unread))
    if doubtful := {page for page, reading in readings.items() if _is_doubtful(reading)} - set(unread):
        logger.warning("%s: OCR is unsure of %s; expect wrong or missing words", name, named_pages(doubtful))
    if lacking:
        logger.warning("%s: on %s, %s", name, named_pages(lacking), advice)


def _is_doubtful(reading: Reading) -> bool:
    aside = sum(len(line.text) for line in reading.lines if line.is_aside)
    return reading.confidence < DOUBTFUL or aside > _MOST_JUNK * len(reading.text)


def named_pages(pages: Iterable[int]) -> str:
    """For example, "pages 2-4, 7"."""
    ranges: list[list[int]] = []
    for number in (numbers := sorted(pages)):
        if ranges and ranges[-1][-1] == number - 1:
            ranges[-1][1:] = [number]
        else:
            ranges.append([number])
    listed = ", ".join("-".join(map(str, ends)) for ends in ranges)
    return f"pages {listed}" if numbers[1:] else f"page {listed}"
