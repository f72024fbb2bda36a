"""A PDF's text. The modules here find the lines that each page shows, and `layout` makes blocks of them."""

import logging
import re
from collections.abc import Iterator
from contextlib import closing
from typing import Any

import pypdfium2

from polysumm.errors import PolysummError
from polysumm.readers.documents.pdf.annotations import flattened_page, with_answers_in_place
from polysumm.readers.documents.pdf.bullets import with_drawn_bullets
from polysumm.readers.documents.pdf.drawings import Drawings
from polysumm.readers.documents.pdf.glyphs import Glyphs
from polysumm.readers.documents.pdf.layout import document_from_lines
from polysumm.readers.documents.pdf.layout.line import Line
from polysumm.readers.documents.pdf.layout.outline import Bookmark
from polysumm.readers.documents.pdf.lines import lines_of
from polysumm.readers.documents.pdf.visibility import SCAN_SHARE, hidden_characters
from polysumm.readers.source import MOST_CHARACTERS, Source, too_long
from polysumm.text.document import Document

logger = logging.getLogger(__name__)

# Scripts whose letters join or stack: Arabic, those of India, Thai and Lao.
_SHAPED = re.compile("[\u0620-\u06ff\u0900-\u0eff]")
# A scan may bear this many characters of real text, such as a page number or an archive's stamp.
_STAMP = 300


def from_pdf(source: Source) -> Document:
    try:
        with pypdfium2.PdfDocument(source.whole_bytes()) as pdf:
            pages, scans = _read_pages(pdf, source.name)
            bookmarks = list(_bookmarks(pdf))
    except pypdfium2.PdfiumError as error:
        cause = "locked with a password" if "password" in str(error) else "damaged"
        raise PolysummError(f"{source.name}: the PDF is {cause}") from None
    if not any(pages):
        raise PolysummError(f"{source.name}: the PDF has no text; if it is a scan, run OCR on it first")
    if scans:
        logger.warning("%s: %s not read; run OCR on the file first", source.name, _named(scans))
    document = document_from_lines(pages, source.name, bookmarks)
    if len(_SHAPED.findall(document.text, 0, 1000)) > len(document.text[:1000]) / 4:
        logger.warning(
            "%s: this script is often garbled in a PDF; prefer the text, HTML or DOCX", source.name
        )
    return document


def _read_pages(pdf: Any, name: str) -> tuple[list[list[Line]], list[int]]:
    """Each page's lines, and the numbers of the scanned pages."""
    pages, scans, size = [], [], 0
    if pdf.get_formtype() == pypdfium2.raw.FORMTYPE_ACRO_FORM:
        pdf.init_forms()
    for index in range(len(pdf)):
        page, fields = flattened_page(pdf, index)
        with closing(page), closing(page.get_textpage()) as text_page:
            count = text_page.count_chars()
            if (size := size + count) > MOST_CHARACTERS:
                raise too_long(name)
            drawings = Drawings(page)
            glyphs = Glyphs(text_page, drawings.rules)
            glyphs.replacements |= hidden_characters(page, glyphs, drawings)
            lines = with_drawn_bullets(lines_of(glyphs), drawings.dots)
        pages.append(with_answers_in_place(lines, fields))
        if count < _STAMP and drawings.picture_share > (SCAN_SHARE if lines else 0):
            scans.append(index + 1)
    return pages, scans


def _bookmarks(pdf: Any) -> Iterator[Bookmark]:
    for bookmark in pdf.get_toc():
        if (target := bookmark.get_dest()) and (index := target.get_index()) is not None:
            yield Bookmark(bookmark.get_title(), bookmark.level + 1, index + 1)


def _named(scans: list[int]) -> str:
    """For example, "pages 2-4, 7 are pictures and were"."""
    ranges: list[list[int]] = []
    for number in scans:
        if ranges and ranges[-1][-1] == number - 1:
            ranges[-1][1:] = [number]
        else:
            ranges.append([number])
    listed = ", ".join("-".join(map(str, ends)) for ends in ranges)
    return f"pages {listed} are pictures and were" if scans[1:] else f"page {listed} is a picture and was"
