"""Which paragraphs of a page are footnotes."""

import re

from polysumm.readers.documents.pdf.layout.line import Line
from polysumm.readers.documents.pdf.layout.paragraphs import NOTE_MARK, Body, Paragraph
from polysumm.text.document import Kind

# A mark that is not raised: "1 See", "(1) See", "a) See".
_PLAIN_NOTE_MARK = re.compile(r"(?:[(\[]?\d{1,3}[.)\]]? ?|[a-h]\)? (?=[A-Z]))(?=[^\W\d])")


def mark_footnotes(page: list[Paragraph], body: Body) -> None:
    """A footnote starts with its mark, and has none of the body's text below it."""
    body_lines = [
        line
        for paragraph in page
        if paragraph.size > 0.95 * body.size and not NOTE_MARK.match(paragraph.text)
        for line in (paragraph.lines[0], paragraph.lines[-1])
        if len(line.text) > 20
    ]
    is_after_note = False
    for paragraph in page:
        is_small = paragraph.size <= 0.95 * body.size
        is_marked = NOTE_MARK.match(paragraph.text) or (is_small and _PLAIN_NOTE_MARK.match(paragraph.text))
        may_be_note = (is_marked or (is_small and is_after_note)) and (is_small or paragraph.text[0] != "*")
        is_after_note = bool(may_be_note) and len(paragraph.text) > 4 and _is_below(paragraph, body_lines)
        if is_after_note:
            paragraph.kind = Kind.FOOTNOTE
    _mark_notes_in_body_type(page)


def _is_below(paragraph: Paragraph, lines: list[Line]) -> bool:
    first = paragraph.lines[0]
    levels = [line.baseline for line in lines if line.overlaps(first)]
    return bool(levels) and min(levels) > first.baseline


def _mark_notes_in_body_type(page: list[Paragraph]) -> None:
    """Numbered paragraphs at a page's foot, set apart from a sentence that is still going on."""
    prose = [paragraph for paragraph in page if paragraph.kind != Kind.ASIDE]
    notes = []
    while prose and _PLAIN_NOTE_MARK.match(prose[-1].text) and prose[-1].kind != Kind.HEADING:
        notes.append(prose.pop())
    if not notes or not prose or prose[-1].kind != Kind.PARAGRAPH or prose[-1].is_finished:
        return
    last = prose[-1].lines[-1]
    is_apart = last.baseline - notes[-1].lines[0].baseline > 2.2 * last.size
    if is_apart and prose[-1].is_full and not last.text.endswith(":"):
        for note in notes:
            note.kind = Kind.FOOTNOTE
