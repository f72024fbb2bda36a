"""A list's bullets, which a file may store as letters or draw as shapes. All become "•"."""

import re

from polysumm.readers.documents.pdf.glyphs import Box, Glyphs
from polysumm.readers.documents.pdf.layout.line import Line

# Geometric shapes, fancy arrows, and the private codes that Word gives the characters of symbol fonts.
_SHAPE = re.compile("[\u25a0-\u25ff\u2756\u2794-\u27be\uf020-\uf0ff]")
_DINGBAT_FONT = re.compile("(?i)wingdings|webdings|dingbats")
# As which the bullets of such a font are read, where the file does not give the font's name.
_BULLET_AS_LETTER = re.compile("[o\xa7-\xff]")
# Wingdings' crosses, which say that the item does not hold.
_CROSSES = "\xfb\xfd\uf0fb\uf0fd"
_NOT_BLANK = re.compile(r"[^\s\u200b]")
# More are the points of a chart.
_MOST_BULLETS = 200


def with_plain_bullet(text: str, glyphs: Glyphs, start: int) -> str:
    """`text` is that of the line which starts at the position `start`."""
    if not _SHAPE.match(text) and not _is_lettered_bullet(text, glyphs, start):
        return text
    return ("• ✗" if text[0] in _CROSSES else "•") + text[1:]


def with_drawn_bullets(lines: list[Line], dots: list[Box]) -> list[Line]:
    marked = list(lines)
    for dot in dots if len(dots) <= _MOST_BULLETS else ():
        for index, line in enumerate(marked):
            is_level = (
                line.baseline - 0.1 * line.size < dot.bottom and dot.top < line.baseline + 0.7 * line.size
            )
            if is_level and 0 < line.left - dot.right < 1.5 * line.size:
                marked[index] = line._replace(text=f"• {line.text}", left=dot.left)
    return marked


def _is_lettered_bullet(text: str, glyphs: Glyphs, start: int) -> bool:
    """Such as "o" in Courier, or "Ø" or "Ê" in Wingdings."""
    if text[1:2].strip() or text[:1] != glyphs.text[start]:
        return False
    font = glyphs.font_name(start)
    if _DINGBAT_FONT.search(font):
        return True
    word = _NOT_BLANK.search(glyphs.text, start + 1)
    if not word or not _BULLET_AS_LETTER.match(text) or glyphs.font_name(word.start()) == font:
        return False
    return glyphs.box(word.start()).left - glyphs.box(start).right > 0.6 * glyphs.size(word.start())
