"""A line of a page: all that the layout knows of a file, whether PDFium or OCR has read it."""

from typing import NamedTuple

from polysumm.text.marks import ends_sentence

# Ends a line in place of a hyphen that may only break a word. PDFium writes it; a plain "-" will do too.
HYPHEN = "\ufffe"
RAISED_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_NOTE_MARKS = RAISED_DIGITS + "*∗†‡"


class Font(NamedTuple):
    is_bold: bool = False
    is_monospaced: bool = False


class Line(NamedTuple):
    """Measures are in points, from the page's lower left corner.

    A wide gap ends a line, so a table's row is a line for each cell. The text is not empty, and its only
    blanks are single spaces between words.
    """

    text: str
    left: float
    right: float
    baseline: float
    size: float
    font: Font = Font()
    # It stands outside the text's flow: a turned stamp or axis label, a running head, a margin number.
    is_aside: bool = False

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def is_long(self) -> bool:
        """As long as a line of prose in a narrow column."""
        return self.width > 11 * self.size

    @property
    def is_finished(self) -> bool:
        return ends_sentence(self.text.rstrip(_NOTE_MARKS))

    def overlaps(self, other: "Line") -> bool:
        """Whether one lies above the other, at least in part."""
        return self.left < other.right and other.left < self.right

    def is_level_with(self, other: "Line") -> bool:
        return abs(self.baseline - other.baseline) <= 0.3 * other.size

    def is_just_above(self, other: "Line") -> bool:
        """No further than in double spacing."""
        return 0.5 * self.size < self.baseline - other.baseline < 2.5 * self.size and self.overlaps(other)
