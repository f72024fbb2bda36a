"""The pages of a PDF that OCR reads better than PDFium: scans, and those whose text is garbled."""

import logging
import math
from contextlib import closing
from typing import Any
from unicodedata import normalize

import numpy as np
from pypdfium2 import raw
from rapidfuzz.fuzz import partial_ratio

from polysumm.errors import PolysummError
from polysumm.readers.documents.pdf import ocr
from polysumm.readers.documents.pdf.layout.line import Line
from polysumm.readers.documents.pdf.layout.paragraphs import body_of
from polysumm.readers.documents.pdf.ocr.hocr import JUNK, Reading
from polysumm.readers.documents.pdf.ocr.languages import advice_to_install, lacks_data
from polysumm.readers.documents.pdf.ocr.tesseract import Picture, check_size

logger = logging.getLogger(__name__)

_PIXELS_PER_POINT = 300 / 72
# That of A3 paper. A photograph that was saved as a PDF may have a page of several square metres.
_MOST_RENDERED_PIXELS = 18_000_000
# A strip of a page has about four lines.
_STRIPS = 11
# A sound text has at least this share of the words that OCR is sure of.
_LEAST_AGREEMENT = 0.9
# Out of 100, between a line and what OCR makes of it.
_LEAST_LIKENESS = 80


def reread(
    pdf: Any, pages: list[list[Line]], scans: list[int], suspects: list[int], name: str, language: str | None
) -> list[list[Line]]:
    """`pages` with what OCR finds on the `scans`, and on the `suspects` if their text proves garbled."""
    if advice := advice_to_install(language):
        if not any(pages):
            raise PolysummError(f"{name}: the PDF is a scan; to read it, {advice}")
        if scans:
            logger.warning("%s: the pictures on %s were not read; %s", name, ocr.named_pages(scans), advice)
        _warn_of_garbling(suspects, name, advice)
        return pages

    def read(numbers: list[int]) -> dict[int, Reading]:
        pictures = (_picture(pdf, number, name) for number in numbers)
        return ocr.read_pictures(pictures, len(numbers), name, language)

    readings = read(scans)
    if suspects:
        fullest = max(suspects, key=lambda number: len(_text_of(pages[number - 1])))
        sample = read([fullest])[fullest]
        if sample.confidence < JUNK or lacks_data(sample):
            advice = advice_to_install(sample.language) or "OCR cannot read it either"
            _warn_of_garbling(suspects, name, advice)
        elif not _agree(sample, _text_of(pages[fullest - 1])):
            logger.info("%s: reading the garbled text of %s by OCR", name, ocr.named_pages(suspects))
            readings |= {fullest: sample} | read([number for number in suspects if number != fullest])
    kept = [[] if number in readings and number in suspects else page for number, page in enumerate(pages, 1)]
    # A stamp says nothing of the size of the text.
    typed = [page for number, page in enumerate(kept, 1) if page and number not in scans]
    found = ocr.legible_lines(readings, body_of(typed).size) if typed else ocr.legible_lines(readings)
    merged = [_merged(page, found.get(number, [])) for number, page in enumerate(kept, 1)]
    ocr.report(readings, name, any(merged))
    return merged


def _warn_of_garbling(suspects: list[int], name: str, advice: str) -> None:
    if suspects:
        logger.warning(
            "%s: text like that of %s is often garbled; %s", name, ocr.named_pages(suspects), advice
        )


def _picture(pdf: Any, number: int, name: str) -> Picture:
    with closing(pdf[number - 1]) as page:
        for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]):
            width, height = image.get_px_size()
            check_size(width, height, f"{name}: page {number}")
        scale = min(_PIXELS_PER_POINT, math.sqrt(_MOST_RENDERED_PIXELS / max(math.prod(page.get_size()), 1)))
        with closing(page.render(scale, grayscale=True)) as bitmap:
            rows = bitmap.to_numpy()
            strip = np.array_split(rows, _STRIPS)[_STRIPS // 2]
            return Picture(number, _pgm(rows), pixel_size=1 / scale, strip=_pgm(strip))


def _pgm(rows: np.ndarray) -> bytes:
    """`rows` is (height, width), in shades of grey."""
    height, width = rows.shape
    return f"P5 {width} {height} 255\n".encode() + rows.tobytes()


def _text_of(lines: list[Line]) -> str:
    return " ".join(line.text for line in lines)


def _agree(reading: Reading, text: str) -> bool:
    text = normalize("NFKC", text)
    shared = sum(normalize("NFKC", word) in text for word in reading.sure_words)
    return shared >= _LEAST_AGREEMENT * len(reading.sure_words)


def _merged(own: list[Line], seen: list[Line]) -> list[Line]:
    """OCR also sees the text that a page has beside its picture, such as a stamp or a caption."""
    own_text = _text_of(own)

    def is_own(line: Line) -> bool:
        return len(line.text) < 1.2 * len(own_text) and partial_ratio(line.text, own_text) > _LEAST_LIKENESS

    return own + [line for line in seen if not is_own(line)]
