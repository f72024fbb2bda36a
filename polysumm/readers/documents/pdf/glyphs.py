"""What PDFium knows of a page's characters. A call costs a microsecond or two, so callers ask about few."""

import ctypes
import math
import re
from functools import lru_cache
from typing import Any, NamedTuple

from pypdfium2 import raw

from polysumm.readers.documents.pdf.layout.line import Font

_ASTRAL = re.compile("[\U00010000-\U0010ffff]")
_BOLD = re.compile(r"(?i)bold|black|heavy|demi|-medi\b|mediital|cmb|sfbx")
_MONOSPACED = re.compile(
    r"(?i)mono(?!type)|courier|consol|menlo|typewriter|nimbusmon|cm(?:i|sl)?tt|sftt|txtt"
)


class Box(NamedTuple):
    """In points, from the page's lower left corner."""

    left: float
    bottom: float
    right: float
    top: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    @property
    def area(self) -> float:
        return self.width * self.height

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.bottom <= y <= self.top

    def within(self, other: "Box") -> "Box":
        left, bottom = max(self.left, other.left), max(self.bottom, other.bottom)
        return Box(left, bottom, min(self.right, other.right), min(self.top, other.top))


class Glyphs:
    """A position is an index into `text`. Coordinates are turned so that text at `angle` reads rightwards."""

    def __init__(self, text_page: Any, rules: list[Box]) -> None:
        self._page = text_page.raw
        # The page's thin level lines, which may strike text out, from the lowest up.
        self.rules = sorted(rules, key=lambda rule: rule.bottom + rule.top)
        # PDFium counts in UTF-16, so here a character beyond it takes two positions too.
        self.text: str = _ASTRAL.sub(_surrogates, text_page.get_text_range(errors="replace"))
        self._is_aligned = len(self.text) == text_page.count_chars()
        self.angle = 0
        # What a reader sees at a position, where that is not its character.
        self.replacements: dict[int, str] = {}
        self._rectangle, self._matrix = raw.FS_RECTF(), raw.FS_MATRIX()
        self._numbers = [ctypes.c_double() for _ in range(4)]
        self._name = ctypes.create_string_buffer(128)

    def box(self, position: int) -> Box:
        """As wide as the character's advance, and as tall as its font."""
        found = self._rectangle
        raw.FPDFText_GetLooseCharBox(self._page, self._index(position), found)
        return self._turned_box(found.left, found.bottom, found.right, found.top)

    def ink(self, position: int) -> Box:
        """As much as the character blackens."""
        raw.FPDFText_GetCharBox(self._page, self._index(position), *self._numbers)
        left, right, bottom, top = self._numbers
        return self._turned_box(left.value, bottom.value, right.value, top.value)

    def origin(self, position: int) -> tuple[float, float]:
        """Where the character starts on its baseline."""
        x, y = self._numbers[:2]
        raw.FPDFText_GetCharOrigin(self._page, self._index(position), x, y)
        return self._turned(x.value, y.value)

    def size(self, position: int) -> float:
        """The font's size as printed."""
        index, matrix = self._index(position), self._matrix
        raw.FPDFText_GetMatrix(self._page, index, matrix)
        return abs(raw.FPDFText_GetFontSize(self._page, index) * math.hypot(matrix.c, matrix.d))

    def angle_at(self, position: int) -> int:
        """The text's direction, to ten degrees, since the lines of a scan lean a little."""
        matrix = self._matrix
        raw.FPDFText_GetMatrix(self._page, self._index(position), matrix)
        return round(math.degrees(math.atan2(matrix.b, matrix.a)) / 10) * 10 % 360

    def font(self, position: int) -> Font:
        return _font_named(self.font_name(position))

    def font_name(self, position: int) -> str:
        self._name.value = b""
        raw.FPDFText_GetFontInfo(self._page, self._index(position), self._name, len(self._name), None)
        return self._name.value.decode("latin-1")

    def has_text_in(self, box: Box) -> bool:
        return raw.FPDFText_GetBoundedText(self._page, box.left, box.top, box.right, box.bottom, None, 0) > 0

    def text_address(self, position: int) -> int:
        """Of the page's object that draws the character; 0 for a space that PDFium has put in."""
        handle = raw.FPDFText_GetTextObject(self._page, self._index(position))
        return ctypes.addressof(handle.contents) if handle else 0

    def extents(self, start: int, end: int) -> list[tuple[float, float]] | None:
        """The left and right of the parts in which the file draws `text[start:end]`, if there are several.

        None if the parts are hardly longer than letters, or if the text is turned.
        """
        first = self._index(start)
        count = raw.FPDFText_CountRects(self._page, first, self._index(end - 1) - first + 1)
        if count == 1:
            return []
        if self.angle or 3 * count > end - start:
            return None
        left, top, right, bottom = self._numbers
        extents = []
        for number in range(count):
            raw.FPDFText_GetRect(self._page, number, left, top, right, bottom)
            extents.append((left.value, right.value))
        return sorted(extents)

    def _index(self, position: int) -> int:
        """PDFium leaves control characters out of the text, but not out of its list of characters."""
        if self._is_aligned:
            return position
        return max(0, raw.FPDFText_GetCharIndexFromTextIndex(self._page, position))

    def _turned(self, x: float, y: float) -> tuple[float, float]:
        if not self.angle:
            return x, y
        cosine, sine = math.cos(math.radians(self.angle)), math.sin(math.radians(self.angle))
        return x * cosine + y * sine, y * cosine - x * sine

    def _turned_box(self, left: float, bottom: float, right: float, top: float) -> Box:
        if not self.angle:
            return Box(left, bottom, right, top)
        (x1, y1), (x2, y2) = self._turned(left, bottom), self._turned(right, top)
        return Box(min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2))


@lru_cache(maxsize=256)
def _font_named(name: str) -> Font:
    family = name.rpartition("+")[2]  # a subset's name starts with random letters
    return Font(bool(_BOLD.search(family)), bool(_MONOSPACED.search(family)))


def whole_characters(text: str) -> str:
    """A piece of `Glyphs.text` as an ordinary string."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _surrogates(character: re.Match[str]) -> str:
    high, low = divmod(ord(character[0]) - 0x10000, 0x400)
    return chr(0xD800 + high) + chr(0xDC00 + low)
