"""From the lines of each page to a document: rows, paragraphs, their kinds, and running text."""

from collections.abc import Sequence

from polysumm.readers.documents.builder import build
from polysumm.readers.documents.pdf.layout.columns import in_reading_order
from polysumm.readers.documents.pdf.layout.flow import pieces_of
from polysumm.readers.documents.pdf.layout.hyphenation import LineJoiner
from polysumm.readers.documents.pdf.layout.kinds import mark_kinds
from polysumm.readers.documents.pdf.layout.line import Line
from polysumm.readers.documents.pdf.layout.margins import with_margins_aside
from polysumm.readers.documents.pdf.layout.outline import Bookmark, mark_outline
from polysumm.readers.documents.pdf.layout.paragraphs import Paragraph, body_of, paragraphs_of
from polysumm.readers.documents.pdf.layout.rows import with_whole_rows
from polysumm.text.document import Document, Kind


def document_from_lines(pages: list[list[Line]], name: str, bookmarks: Sequence[Bookmark] = ()) -> Document:
    """`pages` has each page's lines, roughly in reading order, and at least one line in all."""
    body = body_of(pages)
    paragraphs, asides = [], []
    for number, lines in enumerate(with_margins_aside(pages, body.size), 1):
        rows = with_whole_rows(in_reading_order([line for line in lines if not line.is_aside]))
        page = list(paragraphs_of(rows, number, body))
        mark_kinds(page, body)
        paragraphs += page
        asides += [
            Paragraph([line], number, is_full=False, kind=Kind.ASIDE) for line in lines if line.is_aside
        ]
    title = mark_outline(paragraphs, body, bookmarks)
    paragraphs = sorted(paragraphs + asides, key=lambda paragraph: paragraph.page)
    joiner = LineJoiner([line.text for paragraph in paragraphs for line in paragraph.lines])
    title_text = next(pieces_of([title], joiner)).text if title else None
    return build(pieces_of(paragraphs, joiner), name, title_text)
