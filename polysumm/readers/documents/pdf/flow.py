"""The paragraphs as running text. What interrupts one is put after it, so that a sentence stays one span."""

import re
from collections.abc import Iterator
from itertools import groupby

from polysumm.readers.documents.builder import Piece
from polysumm.readers.documents.pdf.joints import Joints
from polysumm.readers.documents.pdf.paragraphs import NOTE_MARK, Paragraph, is_same_size
from polysumm.readers.documents.pdf.spelling import RAISED_DIGITS
from polysumm.text.document import Kind

_PROSE = (Kind.PARAGRAPH, Kind.LIST_ITEM)
_RAISED = f"[{RAISED_DIGITS}]+"
_MARK_IN_TEXT = re.compile(rf"(?<=\S)(?<![{RAISED_DIGITS}⁻⁺])(?:{_RAISED}(?: ?[,⁻] ?{_RAISED})*|[*∗†‡]+)")
# What a power stands on: a small number, a variable, a unit or a bracket.
_BASE = re.compile(r"(?:\b\d{1,3}|(?<![^\W\d])[^\W\d\u3040-\ud7af]{1,2}|[)\]])$")
_SUM = re.compile(r"\( ?\w{1,2}(?: ?[-+−/] ?\w{1,2})+ ?\)$")


def pieces_of(paragraphs: list[Paragraph], joints: Joints) -> Iterator[Piece]:
    notes: dict[int, set[str]] = {}
    for paragraph in paragraphs:
        if paragraph.kind == Kind.FOOTNOTE:
            notes.setdefault(paragraph.page, set()).add(_mark_of(paragraph.text))
    for chain in _chains(paragraphs):
        first, before = chain[0], None
        for page, parts in groupby(chain, key=lambda paragraph: paragraph.page):
            lines = [line.text for part in parts for line in part.lines]
            text = "\n".join(lines) if first.kind == Kind.CODE else joints.joined(lines)
            if first.kind in (*_PROSE, Kind.HEADING):
                text = _without_marks(text, notes.get(page, set()))
            piece = Piece(text, first.kind, first.level, page)
            if before:
                ending, joint = joints.between(before.text, text)
                yield before._replace(text=ending)
                piece = piece._replace(continues=True, joint=joint)
            before = piece
        if before:
            yield before._replace(text=joints.closed(before.text))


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
        if unfinished and (unfinished[-1].is_finished or paragraph.page > unfinished[-1].page + 3):
            unfinished = []
    return chains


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

    def kept(mark: re.Match[str]) -> str:
        before = text[max(0, mark.start() - 6) : mark.start()]
        if mark[0][0] not in RAISED_DIGITS:
            return "" if mark[0] in notes else mark[0]
        if _BASE.search(before):
            # After a bracket or a short word, the page's own footnote is the likelier meaning.
            is_unit = before[-1].isalnum() and (before[-1].isdigit() or re.search(r"\d ?\w+$|\b\w$", before))
            is_sum = _SUM.search(text, max(0, mark.start() - 12), mark.start())
            return "" if mark[0] in notes and not is_unit and not is_sum else mark[0]
        is_square_or_cube = mark[0] in ("²", "³") and before[-1].isalpha() and mark[0] not in notes
        return mark[0] if is_square_or_cube else ""

    return _MARK_IN_TEXT.sub(kept, text)
