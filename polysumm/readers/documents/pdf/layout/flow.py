"""The paragraphs as running text. What interrupts one is put after it, so that a sentence stays one span."""

import re
from collections.abc import Iterator
from itertools import groupby

from polysumm.readers.documents.builder import Piece
from polysumm.readers.documents.pdf.layout.hyphenation import LineJoiner
from polysumm.readers.documents.pdf.layout.line import RAISED_DIGITS
from polysumm.readers.documents.pdf.layout.paragraphs import NOTE_MARK, Paragraph, is_same_size
from polysumm.text.document import Kind
from polysumm.text.marks import BREAKS_ANYWHERE

_PROSE = (Kind.PARAGRAPH, Kind.LIST_ITEM)
_RAISED = f"[{RAISED_DIGITS}]+"
_ANY_MARK = re.compile(f"[{RAISED_DIGITS}*∗†‡]")
_MARK_IN_TEXT = re.compile(rf"(?<=\S)(?<![{RAISED_DIGITS}⁻⁺])(?:{_RAISED}(?: ?[,⁻] ?{_RAISED})*|[*∗†‡]+)")
# What a power stands on: a small number, a variable, a unit or a bracket.
_BASE = re.compile(r"(?:\b\d{1,3}|(?<![^\W\d])[^\W\d\u3040-\ud7af]{1,2}|[)\]])$")
_SHORT_LAST_WORD = re.compile(r"\b[A-Z]?\w{1,3}\.$")
_QUANTITY = re.compile(r"(?:\d|\d ?\w{1,2}|\b\w)$")
_SUM = re.compile(r"\( ?\w{1,2}(?: ?[-+−/] ?\w{1,2})+ ?\)$")


def pieces_of(paragraphs: list[Paragraph], joiner: LineJoiner) -> Iterator[Piece]:
    notes: dict[int, set[str]] = {}
    for paragraph in paragraphs:
        if paragraph.kind == Kind.FOOTNOTE:
            notes.setdefault(paragraph.page, set()).add(_mark_of(paragraph.text))
    for chain in _chains(paragraphs):
        first, before = chain[0], None
        for page, parts in groupby(chain, key=lambda paragraph: paragraph.page):
            lines = [line.text for part in parts for line in part.lines]
            text = "\n".join(lines) if first.kind == Kind.CODE else joiner.joined(lines)
            if "\t" in text:
                text = " ".join(text.replace("\t", " | " if first.kind == Kind.TABLE_ROW else " ").split())
            if first.kind in (*_PROSE, Kind.HEADING) and _ANY_MARK.search(text):
                text = _without_marks(text, notes.get(page, set()))
            piece = Piece(text, first.kind, first.level, page)
            if before:
                ending, joint = joiner.between(before.text, text)
                yield before._replace(text=ending)
                piece = piece._replace(continues=True, joint=joint)
            before = piece
        if before:
            yield before._replace(text=joiner.closed(before.text))


def _chains(paragraphs: list[Paragraph]) -> list[list[Paragraph]]:
    """The parts of each paragraph, in the order in which the paragraphs start."""
    chains: list[list[Paragraph]] = []
    unfinished: list[Paragraph] = []
    for paragraph in paragraphs:
        if unfinished and _continues(unfinished[-1], paragraph):
            unfinished.append(paragraph)
        elif chains and _is_next_line(chains[-1][-1], paragraph):
            chains[-1].append(paragraph)
        else:
            chains.append([paragraph])
            # Small print, such as a table's notes, does not close the paragraph that it interrupts.
            is_smaller = unfinished and paragraph.size < 0.93 * unfinished[-1].size
            if paragraph.kind in _PROSE and not is_smaller:
                unfinished = chains[-1]
            elif paragraph.kind == Kind.HEADING and not is_smaller:
                unfinished = []
        if unfinished and (not _may_go_on(unfinished[-1]) or paragraph.page > unfinished[-1].page + 3):
            unfinished = []
    return chains


def _may_go_on(paragraph: Paragraph) -> bool:
    """A stop at a column's end may be an abbreviation's, which is for the sentence splitter to tell."""
    if not paragraph.is_finished:
        return True
    return paragraph.is_full and _SHORT_LAST_WORD.search(paragraph.lines[-1].text) is not None


def _is_next_line(before: Paragraph, after: Paragraph) -> bool:
    if before.kind == after.kind == Kind.HEADING:  # one that a column's end has cut
        return after.text[0].islower() and is_same_size(before.size, after.size)
    return before.kind == after.kind and before.page == after.page and after.kind in (Kind.FORMULA, Kind.CODE)


def _continues(before: Paragraph, after: Paragraph) -> bool:
    """Of a paragraph that stops in mid-sentence, and a later one."""
    if after.kind != Kind.PARAGRAPH or not is_same_size(before.size, after.size):
        return False
    last, first = before.lines[-1], after.lines[0]
    if first.text[0].islower():
        return " " in before.text and not last.text.endswith((":", ";"))
    is_indented = len(after.lines) > 1 and first.left > after.lines[1].left + 0.5 * first.size
    if before.is_finished and (is_indented or before.kind != after.kind):
        return False
    is_elsewhere = after.page > before.page or first.baseline > last.baseline
    is_prose = after.is_finished or after.is_full
    return is_elsewhere and is_prose and before.is_full and not last.text.endswith(":")


def _mark_of(note: str) -> str:
    if raised := NOTE_MARK.match(note):
        return raised[0]
    number = re.match("[0-9]*", note)
    return "".join(RAISED_DIGITS[int(digit)] for digit in number[0]) if number else ""


def _without_marks(text: str, notes: set[str]) -> str:
    """Drop the marks of footnotes and citations, but keep powers: 10⁶, m²."""

    def replacement(mark: re.Match[str]) -> str:
        if not _is_note_mark(mark, notes):
            return mark[0]
        # PDFium may give no space after a raised character.
        following = text[mark.end() : mark.end() + 1]
        return " " if following.isalpha() and not BREAKS_ANYWHERE.match(following) else ""

    return _MARK_IN_TEXT.sub(replacement, text)


def _is_note_mark(mark: re.Match[str], notes: set[str]) -> bool:
    has_note = mark[0] in notes
    if mark[0][0] not in RAISED_DIGITS:
        return has_note
    before = mark.string[max(0, mark.start() - 12) : mark.start()]
    if _BASE.search(before):
        # After a bracket or a short word, the page's own footnote is the likelier meaning.
        return has_note and not _QUANTITY.search(before) and not _SUM.search(before)
    is_square_or_cube = mark[0] in ("²", "³") and before[-1].isalpha()
    return has_note or not is_square_or_cube
