"""The punctuation that ends a sentence or opens a list item, and what a line break stands for."""

import re
from itertools import pairwise

STOPS = ".!?…‼⁇⁈⁉"
# These end a sentence whatever follows: Chinese, Japanese, Indic, Arabic, Urdu, Armenian, Amharic and so on.
HARD_STOPS = "。！？｡।॥؟۔։።፧។៕။།᠃"
CLOSERS = "”’)]}」』》〉】）］〕"
# The last two are what Word's symbol fonts leave in copied text.
BULLETS = "•◦▪●■·‣・⁃\uf0b7\uf0a7"
# Zero-width spaces and byte-order marks are as blank as spaces.
BLANK = r"\s\u200b\ufeff"
BLANKS = (
    " \t\n\v\f\r\x1c\x1d\x1e\x1f\x85\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009"
    "\u200a\u2028\u2029\u202f\u205f\u3000\u200b\ufeff"
)
LIST_MARKER = re.compile(
    r"(?:[-*+–—]|#{1,6}|\(?(?:\d{1,3}(?:\.\d{1,2})*|[a-zα-ω가나다라마바사아]|[ivx]{2,4})(?:\.?\)|\.))\s"
    rf"|[{BULLETS}]|(?:\d{{1,3}}|[一二三四五六七八九十]+)[、．]"
)
# As in Markdown, or in a wiki.
HEADING_MARKS = re.compile(r"(?:#{1,6}|={2,6})(?=\s+[^\s=])")
# Scripts in which a line may break anywhere. Thai, which has no word spaces either, is wrapped at its spaces.
BREAKS_ANYWHERE = re.compile("[\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]")

_ENDINGS = tuple(STOPS + HARD_STOPS)
_AFTER_STOP = CLOSERS + "\"'»«“ \xa0"


def ends_sentence(line: str) -> bool:
    return line.rstrip(_AFTER_STOP).endswith(_ENDINGS)


def joiner(before: str, after: str) -> str:
    """What a wrap between two lines stands for: nothing after a word's hyphen or in Chinese, else a space."""
    if BREAKS_ANYWHERE.match(before[-1]) or BREAKS_ANYWHERE.match(after):
        return ""
    hyphenated = before[-1] == "-" and before[-2:-1].isalnum() and after[0].isalnum()
    return "" if hyphenated else " "


def is_one_line(text: str) -> bool:
    lines = text.splitlines()
    return not lines or len(lines[0]) == len(text)


def unwrap(text: str) -> str:
    """`text` on one line: hard wraps are removed, and every other character stays."""
    if is_one_line(text):
        return text
    lines = [trimmed for line in text.splitlines() if (trimmed := line.strip(BLANKS))]
    return "".join(lines[:1] + [joiner(before, after) + after for before, after in pairwise(lines)])
