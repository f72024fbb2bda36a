"""What stands between two lines of a paragraph, going by how the document spells its words elsewhere."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

from polysumm.readers.documents.pdf.layout.line import HYPHEN
from polysumm.text.marks import joiner

_HYPHENS = HYPHEN + "-\xad"
_LAST_WORD = re.compile(r"[^\W\d]{1,40}$")
_FIRST_WORD = re.compile(r"[^\W\d]{1,40}")
_HANGUL = re.compile("[\uac00-\ud7a3]{2}")


class LineJoiner:
    def __init__(self, lines: Sequence[str]) -> None:
        self._lines = lines

    def joined(self, lines: Sequence[str]) -> str:
        parts = [part for line, following in pairwise(lines) for part in self.between(line, following)]
        return "".join([*parts, lines[-1]])

    def between(self, line: str, following: str) -> tuple[str, str]:
        """The line without a hyphen that only breaks a word, and the space that follows it, if any."""
        halves = _halves(line, following)
        if not halves:
            return self.closed(line), joiner(self.closed(line), following)
        first, second = halves
        if line[-1] in _HYPHENS:
            return line[:-1] + ("-" if self._has_own_hyphen(first, second) else ""), ""
        # Korean is broken between any two syllables, with no hyphen.
        is_one_word = first + second in self._words or (self._breaks_words and first not in self._words)
        return line, "" if is_one_word else " "

    def closed(self, line: str) -> str:
        """A line that no word's other half follows."""
        return line.replace(HYPHEN, "-")

    def _has_own_hyphen(self, first: str, second: str) -> bool:
        """As "well-known" has."""
        if first + second in self._words:
            return False
        return not self._breaks_words or not second.islower() or f"{first}-{second}" in self._words

    @cached_property
    def _words(self) -> set[str]:
        """But for those at a line's end, which may be halves."""
        tokens = {token for line in self._lines for token in line.lower().split()[:-1]}
        return {word for token in tokens for word in re.findall(r"[^\W\d]+(?:-[^\W\d]+)?", token)}

    @cached_property
    def _breaks_words(self) -> bool:
        found = (_halves(line, following) for line, following in pairwise(self._lines))
        return any("".join(halves) in self._words for halves in found if halves)


def _halves(line: str, following: str) -> tuple[str, str] | None:
    """The letters on either side of a break that may lie inside a word."""
    if line[-1] in _HYPHENS:
        line = line[:-1]
    elif not _HANGUL.match(line[-1] + following[0]):
        return None
    first, second = _LAST_WORD.search(line[-40:].rpartition(" ")[2]), _FIRST_WORD.match(following)
    return (first[0].lower(), second[0]) if first and second else None
