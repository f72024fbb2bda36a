"""The blocks of plain text, from its layout."""

import re
from collections.abc import Sequence
from itertools import pairwise

from polysumm.errors import PolysummError
from polysumm.text.document import Block, Document, Kind
from polysumm.text.layout.headers import header_lines
from polysumm.text.layout.kinds import (
    CITATION,
    REFERENCES_HEADING,
    could_be_heading,
    kind_of_line,
    kind_of_paragraph,
    numbered_level,
)
from polysumm.text.layout.labels import label_length, label_of, without_label
from polysumm.text.layout.lines import INNER_STOP, Line, lines_of, paragraphs
from polysumm.text.layout.turns import mark_later_paragraphs, seconds_of, turns_among
from polysumm.text.marks import BULLETS, HEADING_MARKS, ends_sentence

__all__ = ["MOST_PIECES", "blocks_of", "guessed_blocks", "label_length", "link", "too_many", "without_label"]

# The most lines, and the most sentences, that one document may have. Each takes a few hundred bytes.
MOST_PIECES = 500_000
_FIELD_WITH_A_FIGURE = re.compile(r"[^\W\d]: [$€£]?\d")
_UNDERLINES = {"===": 1, "---": 2}
# In characters. A shorter paragraph with no stop is rather a greeting, a term or an item than a torn one.
_SHORTEST_TORN = 40


def blocks_of(document: Document) -> Sequence[Block]:
    """The blocks that the document's file marks, or else those that its layout shows."""
    if document.blocks:
        return document.blocks
    blocks = guessed_blocks(document)
    if len(blocks) > 1 and document.sentences is None:
        link(blocks, document.text)
    return blocks


def guessed_blocks(document: Document) -> list[Block]:
    """The blocks that the layout of the document's text shows, before `link`."""
    if document.text.count("\n") > MOST_PIECES:
        raise too_many(document, "lines")
    lines = lines_of(document.text)
    if document.sentences is not None:  # a line is a whole sentence, so none was wrapped
        lines = [Line(line.start, line.text, False) for line in lines]
    found = _blocks(lines)
    if len(found) > 1:
        texts = [document.text[block.start : block.end] for block in found]
        _mark_headings(found, texts)
        _mark_references(found, texts)
    return found


def link(blocks: list[Block], text: str) -> None:
    """Marks the blocks that go on from the one before: in its speaker's voice, or in mid-sentence."""
    mark_later_paragraphs(blocks, text)
    for index, (before, block) in enumerate(pairwise(blocks), 1):
        if text[block.start].islower() and _is_torn(before, block, text):
            blocks[index] = block._replace(continues=True)


def _is_torn(before: Block, block: Block, text: str) -> bool:
    """Text that was copied from pages has empty lines in mid-sentence."""
    if before.kind not in (Kind.PARAGRAPH, Kind.LIST_ITEM) or block.kind is not Kind.PARAGRAPH:
        return False
    last, rest = text[before.end - 1], text[block.start : block.end]
    is_open = (last.isalpha() or last in ",-") and before.end - before.start >= _SHORTEST_TORN
    is_completed = ends_sentence(rest) or INNER_STOP.search(rest) is not None
    return is_open and is_completed and rest.partition(" ")[0].rstrip(",.").isalpha()


def too_many(document: Document, pieces: str) -> PolysummError:
    return PolysummError(f"{document.origin}: more than {MOST_PIECES:,} {pieces}; divide it into parts")


def _mark_references(found: list[Block], texts: Sequence[str]) -> None:
    """Under a heading such as "References", whatever has a year or an address is an entry."""
    is_inside = False
    for index, (block, text) in enumerate(zip(found, texts, strict=True)):
        if len(text) < 40 and REFERENCES_HEADING.fullmatch(text):
            is_inside = True
            found[index] = block._replace(kind=Kind.HEADING)
        elif is_inside and CITATION.search(text):
            found[index] = block._replace(kind=Kind.REFERENCE, level=0)
        elif block.kind == Kind.HEADING or len(text) > 300:
            is_inside = False


def _blocks(lines: list[Line]) -> list[Block]:
    texts = [line.text for line in lines]
    alone = {index: kind for index, line in enumerate(texts) if (kind := kind_of_line(line))}
    fences = [index for index, line in enumerate(texts) if line.startswith("```")]
    for first, last in zip(fences[::2], fences[1::2], strict=False):
        alone |= dict.fromkeys(range(first, last + 1), Kind.CODE)
    alone |= dict.fromkeys(header_lines(texts), Kind.NOTICE)
    others = {index: line for index, line in enumerate(texts) if index not in alone}
    labels = {index: label for index, line in others.items() if (label := label_of(line))}
    turns = turns_among(labels, others) if len(labels) > 1 else {}
    seconds = seconds_of(turns)
    # Fields such as "Date: ..." have a line each, like turns.
    labelled = labels if len(labels) > len(lines) / 2 else turns
    opening = {*alone, *(index + 1 for index in alone), *labelled}
    found: list[Block] = []
    index, awaits_words = 0, False
    for group in paragraphs(lines, opening):
        start, end = group[0].start, group[-1].end
        if turn := turns.get(index):
            found.append(Block(start, end, Kind.TURN, time=seconds.get(index), speaker=turn.speaker))
        elif awaits_words and index not in alone:
            found[-1] = found[-1]._replace(end=end)
        else:
            whole = group[0].text if len(group) == 1 else " ".join(line.text for line in group)
            found.append(Block(start, end, alone.get(index) or kind_of_paragraph(whole)))
        # A label or a bullet on a line of its own belongs to the text below.
        is_bare_label = turn is not None and turn.length >= end - start
        is_bare_bullet = end - start == 1 and group[0].text in BULLETS
        awaits_words = is_bare_label or is_bare_bullet
        index += len(group)
    return found


def _mark_headings(found: list[Block], texts: list[str]) -> None:
    """A heading is marked up, or is a short line with no stop between finished text and more text."""
    short: list[int] = []
    for index, (block, text) in enumerate(zip(found, texts, strict=True)):
        if level := _marked_level(text, texts[index + 1] if index + 1 < len(texts) else ""):
            if block.kind != Kind.CODE:
                found[index] = block._replace(kind=Kind.HEADING, level=level)
            short = []
        elif _is_heading_like(block, text):
            short.append(index)
        elif block.kind != Kind.ASIDE:
            if short and _are_headings(short, index, found, texts):
                for at in short:
                    found[at] = found[at]._replace(kind=Kind.HEADING, level=numbered_level(texts[at]))
            short = []


def _marked_level(text: str, following: str) -> int:
    if marks := HEADING_MARKS.match(text):
        return len(marks[0])
    is_underlined = following[:3] in _UNDERLINES and not following.strip("=-")
    return _UNDERLINES[following[:3]] if is_underlined and text[0].isalnum() and could_be_heading(text) else 0


def _is_heading_like(block: Block, text: str) -> bool:
    is_numbered = block.kind == Kind.LIST_ITEM and (text[0].isdigit() or text[0].isalpha())
    is_line = (block.kind == Kind.PARAGRAPH or is_numbered) and "\n" not in text
    return is_line and could_be_heading(text) and not _FIELD_WITH_A_FIGURE.search(text)


def _are_headings(short: list[int], body: int, found: list[Block], texts: list[str]) -> bool:
    """Not if the short lines are many, or numbered alike, or announced by the text above: that is a list."""
    levels = [level for index in short if (level := numbered_level(texts[index]))]
    if len(short) > max(2, len(levels)) or len(set(levels)) < len(levels):
        return False
    above, first = short[0] - 1, found[short[0]]
    if above >= 0 and found[above].kind in (Kind.PARAGRAPH, Kind.TURN) and not ends_sentence(texts[above]):
        return False
    if first.kind == Kind.LIST_ITEM and Kind.LIST_ITEM in (found[body].kind, found[max(above, 0)].kind):
        return above < 0 and found[body].kind != Kind.LIST_ITEM
    if found[body].kind != Kind.PARAGRAPH:
        return True
    is_prose = ends_sentence(texts[body]) or texts[body].endswith((":", "："))
    return is_prose and not texts[body][0].islower() and len(texts[body]) > len(texts[short[-1]])
