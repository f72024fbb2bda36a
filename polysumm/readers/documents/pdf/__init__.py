"""A PDF's text. The modules here find the lines that each page shows, and `layout` makes blocks of them."""

import re
from collections.abc import Iterator
from contextlib import closing
from typing import Any

import pypdfium2

from polysumm.errors import PolysummError
from polysumm.readers import ReadOptions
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

# Characters that stand for shapes whose letters the file does not name.
_UNNAMED = re.compile("[\0-\x08\x0e-\x1f\x80-\x9f\ue000-\uf8ff\ufffd]")
# Scripts whose letters join or stack (Arabic, those of India, Thai, Lao), and what a wrong code page gives.
_FRAGILE = re.compile("[\u0620-\u06ff\u0900-\u0eff\ufb50-\ufdff\ufe70-\ufefc\xc0-\xff]")
# A scan may bear this many characters of real text, such as a page number or an archive's stamp.
_STAMP = 300


def from_pdf(source: Source, options: ReadOptions) -> Document:
    try:
        with pypdfium2.PdfDocument(source.whole_bytes()) as pdf:
            pages, scans = _read_pages(pdf, source.name)
            bookmarks = list(_bookmarks(pdf))
            suspects = [
                number
                for number, lines in enumerate(pages, 1)
                if number not in scans and _may_be_garbled(lines)
            ]
            if scans or suspects:
                from polysumm.readers.documents.pdf.rereading import reread

                pages = reread(pdf, pages, scans, suspects, source.name, options.language)
    except pypdfium2.PdfiumError as error:
        cause = "locked with a password" if "password" in str(error) else "damaged"
        raise PolysummError(f"{source.name}: the PDF is {cause}") from None
    if not any(pages):
        raise PolysummError(f"{source.name}: the PDF has no text")
    return document_from_lines(pages, source.name, bookmarks)


def _may_be_garbled(lines: list[Line]) -> bool:
    sample = " ".join(line.text for line in lines[:20])
    return len(_UNNAMED.findall(sample)) > len(sample) / 10 or len(_FRAGILE.findall(sample)) > len(sample) / 3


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
        # Some programs print letters as shapes.
        is_picture = drawings.picture_share > SCAN_SHARE if lines else bool(drawings.fills)
        if count < _STAMP and is_picture:
            scans.append(index + 1)
    return pages, scans


def _bookmarks(pdf: Any) -> Iterator[Bookmark]:
    for bookmark in pdf.get_toc():
        if (target := bookmark.get_dest()) and (index := target.get_index()) is not None:
            yield Bookmark(bookmark.get_title(), bookmark.level + 1, index + 1)
