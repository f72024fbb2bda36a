"""An open block element of HTML: the text that it gathers, and the kind of block that this makes."""

import re
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

from polysumm.readers.documents.builder import Piece
from polysumm.readers.documents.markup.inline import plain, without_marks
from polysumm.readers.documents.markup.untagged import is_heading_like
from polysumm.text.document import Kind
from polysumm.text.marks import BREAKS_ANYWHERE, ends_sentence

# Stands for <br>, since a line break in the source is only a space.
BREAK = "\ufdd5"
_PROSE = re.compile(r"[^\W\d_]|[\s,.'’，。、]")


class Place(NamedTuple):
    """The `node` of a piece of HTML."""

    element: Any
    # The share of its text that is links.
    linked: float


@dataclass(slots=True)
class _Counts:
    linked: int = 0
    linked_within: int = 0
    bold: int = 0
    formula: int = 0


@dataclass(slots=True)
class Box:
    element: Any
    kind: Kind = Kind.PARAGRAPH
    level: int = 0
    # How many pieces there were when it opened.
    first: int = 0
    in_infobox: bool = False
    _parts: list[str] = field(default_factory=list)
    _counts: _Counts = field(default_factory=_Counts)

    def write(
        self, text: str, link: str | None = None, is_bold: bool = False, is_formula: bool = False
    ) -> None:
        self._parts.append(text)
        if link is not None:
            self._counts.linked += _size(text)
            if "#" in link:
                self._counts.linked_within += _size(text)
        if is_bold:
            self._counts.bold += _size(text)
        if is_formula:
            self._counts.formula += _size(text)

    def take(self) -> Piece | None:
        """What was written since the last call. It keeps its line breaks."""
        if not self._parts:
            return None
        source, counts = "".join(self._parts), self._counts
        self._parts, self._counts = [], _Counts()
        if self.kind is Kind.CODE or self.element.tag == "pre":
            text = without_marks(source.replace(BREAK, "\n")).strip()
        else:
            lines = plain(_unwrapped(source)).split(BREAK)
            text = "\n".join(line.strip() for line in lines).strip()
        if not text:
            return None
        size = _size(text)
        kind = self._kind(text, size, counts)
        level = self.level if kind is Kind.HEADING else 0
        return Piece(text, kind, level, node=Place(self.element, min(1, counts.linked / size)))

    def _kind(self, text: str, size: int, counts: _Counts) -> Kind:
        if self.kind is Kind.CODE:
            return Kind.PARAGRAPH if _is_typed_prose(self.element, text) else Kind.CODE
        if self.kind not in (Kind.PARAGRAPH, Kind.LIST_ITEM):
            return self.kind
        if counts.formula >= 0.8 * size:
            return Kind.FORMULA
        if counts.linked >= 0.9 * size and not ends_sentence(text):
            return Kind.CONTENTS if counts.linked_within else Kind.ASIDE
        if self.element.tag == "dt" and is_heading_like(text):
            return Kind.ASIDE
        stands_alone = self.kind is Kind.PARAGRAPH and self.element.tag not in ("td", "th")
        if stands_alone and counts.bold >= size and is_heading_like(text):
            return Kind.HEADING
        return self.kind


def _unwrapped(source: str) -> str:
    """A line break in the source is a space, but nothing between Chinese or Japanese characters."""
    lines = [trimmed for line in source.split("\n") if (trimmed := line.strip())]
    parts = lines[:1]
    for before, after in pairwise(lines):
        is_unspaced = BREAKS_ANYWHERE.match(before[-1]) and BREAKS_ANYWHERE.match(after)
        parts += "" if is_unspaced else " ", after
    return "".join(parts)


def _is_typed_prose(element: Any, text: str) -> bool:
    """Mail archives, laws and indented Markdown keep prose in <pre>."""
    if any("lang" in inner.get("class", "") for inner in element.iter("pre", "code")):
        return False
    return looks_like_prose(text, least_share=0.85 if element.find("code") is None else 0.93)


def looks_like_prose(text: str, least_share: float) -> bool:
    """Whether it has a sentence, and that share of letters, spaces and ordinary punctuation."""
    sample = text[:5000]
    has_sentence = any(ends_sentence(line) for line in sample.split("\n"))
    return has_sentence and len(_PROSE.findall(sample)) > least_share * len(sample)


def _size(text: str) -> int:
    return len("".join(text.split()))
