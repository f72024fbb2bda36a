"""What each paragraph of a page is, by its type, its place and its words."""

import re
from itertools import pairwise

from polysumm.readers.documents.pdf.layout.footnotes import mark_footnotes
from polysumm.readers.documents.pdf.layout.paragraphs import Body, Paragraph
from polysumm.text.document import Kind
from polysumm.text.layout.kinds import (
    could_be_heading,
    is_formula,
    kind_of_line,
    kind_of_paragraph,
    numbered_level,
)
from polysumm.text.marks import BULLETS

_PAGE_NUMBER = re.compile(r"(?<=[\s.])\d{1,4}$")
# Operators, Greek, mathematical letters, and the unnamed characters of symbol fonts.
_MATHS = re.compile(
    "[=<>+±×\u0391-\u03c9\u2100-\u214f\u2190-\u22ff\u27c0-\u2aff\ue000-\uf8ff\U0001d400-\U0001d7ff]"
)
_WORD = re.compile(r"[^\W\d_\U0001d400-\U0001d7ff]{3,}(?![\w(])|[\u3040-\u9fff\uac00-\ud7af]")
_NOTICE = re.compile(
    r"(?i)©|copyright (?:\d{4}|\(c\)|(?:is )?held)|all rights reserved|permission to (?:make digital|copy)"
    r"|creative commons attribution|^.{0,100}\b(?:isbn|issn|doi)\b"
)
_LONGEST_HEADING = 160


def mark_kinds(page: list[Paragraph], body: Body) -> None:
    for paragraph in page:
        paragraph.kind = _kind(paragraph, body)
    _mark_contents(page)
    mark_footnotes(page, body)
    _mark_labels(page)
    _mark_labels(page[::-1])
    # A formula's numerators and limits are lines of their own, often of one plain letter.
    for before, after in [*pairwise(page), *pairwise(reversed(page))]:
        if before.kind == Kind.FORMULA and len(after.text) < 20 and not _WORD.search(after.text):
            after.kind = Kind.FORMULA
        elif before.kind == Kind.TABLE_ROW and _is_row_beside(before, after):
            after.kind = Kind.TABLE_ROW


def _kind(paragraph: Paragraph, body: Body) -> Kind:
    text, lines = paragraph.text, paragraph.lines
    if not body.is_monospaced and all(line.font.is_monospaced for line in lines):
        return Kind.CODE
    if _is_formula(text):
        return Kind.FORMULA
    by_words = kind_of_line(text) or kind_of_paragraph(text.replace("\t", " ")[:500])
    if by_words == Kind.LIST_ITEM and not body.has_marker(text):
        by_words = Kind.PARAGRAPH
    if by_words in (Kind.CAPTION, Kind.CONTENTS, Kind.TABLE_ROW):
        return by_words
    if "\t" in text and (not paragraph.is_finished or text.count("\t") > 1):
        return Kind.TABLE_ROW
    if by_words != Kind.ASIDE and _is_heading(paragraph, body):
        return Kind.HEADING
    if paragraph.size < 0.95 * body.size and by_words == Kind.PARAGRAPH:
        is_label = len(text) < 60 and not paragraph.is_finished and not text.endswith(":")  # in a figure
        if is_label or _NOTICE.search(text):
            return Kind.ASIDE
    return by_words


def _is_formula(text: str) -> bool:
    if len(text) > 300 or not _MATHS.search(text):
        return False
    return is_formula(text) or sum(map(len, _WORD.findall(text))) < 0.15 * len(text)


def _is_heading(paragraph: Paragraph, body: Body) -> bool:
    text = paragraph.text
    is_sentence = paragraph.is_finished and not text.endswith("?")
    if len(text) > _LONGEST_HEADING or is_sentence or text[0] in BULLETS + "-–" or text.endswith((",", ";")):
        return False
    if paragraph.size > 1.12 * body.size:
        return True
    if text[0].islower() or paragraph.size < 0.85 * body.size:
        return False
    if not body.is_bold and all(line.font.is_bold for line in paragraph.lines):
        return True
    return (
        len(paragraph.lines) == 1 and could_be_heading(text) and (numbered_level(text) > 1 or text.isupper())
    )


def _is_row_beside(row: Paragraph, other: Paragraph) -> bool:
    """The widest cells of a table leave no wide gap between them."""
    line = other.lines[0]
    is_near = abs(line.baseline - row.lines[0].baseline) < 2 * line.size
    return other.kind == Kind.PARAGRAPH and is_near and len(other.lines) == 1 and could_be_heading(line.text)


def _mark_labels(paragraphs: list[Paragraph]) -> None:
    """The scraps of text that follow on from a caption are its figure's."""
    is_in_figure = False
    for before, paragraph in pairwise(paragraphs):
        is_in_figure |= before.kind == Kind.CAPTION
        if before.kind == paragraph.kind == Kind.TABLE_ROW:  # the caption is this table's
            is_in_figure = False
        elif paragraph.kind not in (Kind.ASIDE, Kind.TABLE_ROW, Kind.FORMULA):
            is_scrap = all(len(line.text) < 35 for line in paragraph.lines) and not paragraph.is_finished
            is_in_figure &= paragraph.kind == Kind.PARAGRAPH and is_scrap and len(paragraph.text) < 100
            if is_in_figure:
                paragraph.kind = Kind.ASIDE


def _mark_contents(page: list[Paragraph]) -> None:
    """Entries have dot leaders, or fill the page and end in rising numbers. What lies between is one too."""
    entries = {
        index: int(number[0])
        for index, paragraph in enumerate(page)
        if (number := _PAGE_NUMBER.search(paragraph.text[-6:]))
    }
    numbers = list(entries.values())
    has_leaders = sum(paragraph.kind == Kind.CONTENTS for paragraph in page) >= 2
    is_rising = len(numbers) >= max(5, len(page) / 2) and numbers == sorted(numbers)
    if entries and (has_leaders or is_rising):
        for paragraph in page[min(entries) : max(entries) + 1]:
            if not paragraph.is_finished:
                paragraph.kind = Kind.CONTENTS
