"""Which line breaks end a paragraph, heading or list item, and which only wrap a long line."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple
from unicodedata import category

from polysumm.text.document import Block, Document

STOPS = ".!?…‼⁇⁈⁉"
# These end a sentence whatever follows: Chinese, Japanese, Indic, Arabic, Urdu, Armenian, Amharic and so on.
HARD_STOPS = "。！？｡।॥؟۔։።፧។៕။།᠃"
CLOSERS = "”’)]}」』》〉】）］〕"
# Zero-width spaces and byte-order marks are as blank as spaces.
BLANK = r"\s\u200b\ufeff"
LIST_MARKER = re.compile(
    r"(?:[-*+–—]|#{1,6}|\(?(?:\d{1,3}(?:\.\d{1,2})*|[a-z])[.)])\s|[•◦▪●■·‣・]|(?:\d{1,3}|[一二三四五六七八九十]+)[、．]"
)

BREAKS = r"\n\r\v\f\x1c-\x1e\x85\u2028\u2029"
_LINE = re.compile(rf"[^{BLANK}](?:[^{BREAKS}]*[^{BLANK}])?")
_LINE_BREAK = re.compile(rf"\r\n|[{BREAKS}]")
_UNSPACED = re.compile("[\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]")
_FIRST_WORD = re.compile(r"[^ ]{1,40}")
_ENDED = re.compile(rf"[{STOPS}{HARD_STOPS}][{re.escape(CLOSERS)}\"'»«“ \xa0]*$")
_INNER_STOP = re.compile(rf"[^\W\d]{{3}}[{STOPS}] +\w|[{HARD_STOPS}] *\w")
_WIDEST_WRAP = 160


class Line(NamedTuple):
    start: int
    text: str
    # Whether it follows the line before with no empty line between.
    adjacent: bool


def blocks_of(document: Document) -> Sequence[Block]:
    """The blocks that the document's file marks, or else those that its layout shows."""
    return document.blocks or [
        Block(own[0].start, own[-1].start + len(own[-1].text)) for own in blocks(document.text)
    ]


def blocks(text: str) -> Iterator[list[Line]]:
    """The non-blank lines, trimmed, in groups that no sentence crosses."""
    lines = list(_lines(text))
    full = _full_widths(lines)
    block = lines[:1]
    for line in lines[1:]:
        if not (line.adjacent and _wraps(block, line.text, full)):
            yield block
            block = []
        block.append(line)
    if block:
        yield block


def ends_sentence(line: str) -> bool:
    return _ENDED.search(line[-8:]) is not None


def joiner(before: str, after: str) -> str:
    """What a wrap between two lines stands for: nothing after a word's hyphen or in Chinese, else a space."""
    if _UNSPACED.match(before[-1]) or _UNSPACED.match(after):
        return ""
    hyphenated = before[-1] == "-" and before[-2:-1].isalnum() and after[0].isalnum()
    return "" if hyphenated else " "


def unwrap(text: str) -> str:
    """`text` on one line: hard wraps are removed, and every other character stays."""
    if text.isprintable() or not _LINE_BREAK.search(text):
        return text
    lines = _LINE.findall(text)
    return "".join(lines[:1] + [joiner(before, after) + after for before, after in pairwise(lines)])


def _lines(text: str) -> Iterator[Line]:
    end = 0
    for match in _LINE.finditer(text):
        gap = text[end : match.start()]
        yield Line(match.start(), match[0], len(_LINE_BREAK.findall(gap)) == 1 and "\u2029" not in gap)
        end = match.end()


def _reach(line: str, following: str) -> int:
    """How long `line` would be with the next word on it."""
    word = None if _UNSPACED.match(following) else _FIRST_WORD.match(following)
    return len(line) + 1 + (word.end() if word else 0)


def _full_widths(lines: list[Line]) -> tuple[float, float] | None:
    """For hard-wrapped text, the least reach and the greatest length of a line that was wrapped."""
    joints = [(line.text, following.text) for line, following in pairwise(lines) if following.adjacent]
    unfinished = [
        (line, following)
        for line, following in joints
        if 10 <= len(line) <= _WIDEST_WRAP and not ends_sentence(line) and not LIST_MARKER.match(following)
    ]
    if not unfinished:
        return None
    lengths = sorted(len(line.text) for line in lines)
    width = lengths[len(lengths) * 19 // 20]
    wraps = [joint for joint in unfinished if joint[1][0].islower() and _reach(*joint) > 0.7 * width]
    if not wraps:  # a script without letter case, or a short text
        wraps = [joint for joint in unfinished if _reach(*joint) >= width]
        is_column = len(wraps) >= max(3, 0.6 * len(joints))
        if not is_column and not any(_INNER_STOP.search(line.text) for line in lines[:200]):
            return None
    if len(wraps) < 0.2 * len(unfinished) or not wraps or width > _WIDEST_WRAP:
        return None
    reaches = sorted(_reach(*joint) for joint in wraps)
    return min(reaches[len(reaches) // 20], width), 1.25 * max(width, median(reaches))


def _wraps(block: list[Line], following: str, full: tuple[float, float] | None) -> bool:
    line = block[-1].text
    if block[0].text.startswith("#") and LIST_MARKER.match(block[0].text):
        return False
    is_full = full is not None and _reach(line, following) >= full[0] and len(line) <= full[1]
    if LIST_MARKER.match(following):  # unless it is a dash or a date in running prose
        starts_list = line.endswith(":") or following[0] not in "-–—0123456789"
        return is_full and not starts_list and not LIST_MARKER.match(block[0].text)
    if is_full:
        return True
    # Too short for a wrap: a greeting, or one of a few words listed.
    if len(line) < 25 or ends_sentence(line) or line.endswith((":", ";")):
        return False
    return line.endswith((",", "，", "、")) or (
        category(following[0]) == "Ll" and not following.startswith(("http", "www."))
    )
