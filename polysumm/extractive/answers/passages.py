"""A sentence as it is matched with a query: with what stands elsewhere, but belongs to its meaning."""

import numpy as np
import regex

from polysumm.extractive.fragments import COLONS, is_finished
from polysumm.extractive.split import SplitText
from polysumm.text.document import Kind
from polysumm.text.layout import without_label

_ROWS = (Kind.TABLE_ROW, Kind.TOTAL)
# In characters, of a heading and of the text before a sentence.
_LONGEST_HEADING, _LONGEST_CONTEXT = 100, 200
# A sentence of less than this size says little by itself.
SCRAP = 50
_QUESTION_MARK = regex.compile(r"(?r)[?？؟\u037e][\p{P}\s]*\Z")


def is_question(sentence: str) -> bool:
    return _QUESTION_MARK.match(sentence) is not None


def has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def size_of(text: str) -> int:
    """In bytes, which even out the scripts."""
    return len(text.encode(errors="ignore"))


class Passages:
    def __init__(self, text: SplitText) -> None:
        self.text, self._sentences, self._places = text, text.sentences, text.places
        # For each sentence, the heading above it, and its table's header or its list's introduction.
        self.headings: list[int | None] = []
        self.lead_ins: list[range] = []
        heading = None
        for index, place in enumerate(text.places):
            if not self.follows(index) or place.kind == Kind.HEADING:
                heading = None
            self.headings.append(heading)
            self.lead_ins.append(self._lead_in(index) if self.follows(index) else range(0))
            if place.kind == Kind.HEADING:
                heading = index
        self.alone = list(map(self._alone, range(len(text.sentences))))

    def best_first(self, scores: np.ndarray) -> list[int]:
        """Of sentences with the same wording only the best. The order of a group's sources breaks no tie."""
        ranked = sorted(zip((-scores.round(5)).tolist(), self.alone, range(len(scores)), strict=True))
        best: dict[str, int] = {}
        for _, passage, index in ranked:
            best.setdefault("".join(passage.casefold().split()).strip(">.!。！"), index)
        return list(best.values())

    def follows(self, index: int) -> bool:
        """Whether there is such a sentence, with another of its source before it."""
        places = self._places
        return 0 < index < len(places) and places[index].source == places[index - 1].source

    def _alone(self, index: int) -> str:
        """A row has the names of its columns, a turn its speaker's, and a scrap what it completes."""
        sentence, place = self._sentences[index], self._places[index]
        if place.kind in _ROWS:
            return _labelled(_cells(sentence), _cells(self._joined(self.lead_ins[index])))
        if place.speaker and without_label(sentence, place.speaker) == sentence:
            sentence = f"{place.speaker}: {sentence}"
        if size_of(sentence) >= SCRAP:
            return sentence
        if lead_in := self.lead_ins[index]:
            return f"{_end_of(self._joined(lead_in))} {sentence}"
        heading = self.headings[index]
        is_below_heading = heading == index - 1 or place.kind == Kind.LIST_ITEM
        return self._title(index) + sentence if is_below_heading else sentence

    def _title(self, index: int) -> str:
        heading = self.headings[index]
        return "" if heading is None else f"{self._sentences[heading][:_LONGEST_HEADING].rstrip(':')}: "

    def before(self, index: int) -> range:
        """What introduces the sentence, or else the one before it in its section."""
        goes_on = self.follows(index) and self.headings[index] != index - 1
        return self.lead_ins[index] or range(index - goes_on, index)

    def context(self, index: int) -> str:
        """The sentence's heading, and the end of what is before it."""
        parts = self._title(index), _end_of(self._joined(self.before(index)))
        return "".join(part for part in parts if not self.alone[index].startswith(part))

    def _joined(self, indices: range) -> str:
        return " ".join(self._sentences[index] for index in indices)

    def _lead_in(self, index: int) -> range:
        place, last = self._places[index], self._places[index - 1]
        if place.kind in _ROWS:
            return self._header(index) if last.kind in _ROWS else range(0)
        sentence = self._sentences[index - 1]
        opens_list = (
            place.kind == Kind.LIST_ITEM and last.kind == Kind.PARAGRAPH and not is_finished(sentence)
        )
        own = self._sentences[index]
        is_reply = is_question(sentence) and size_of(own) < SCRAP and not is_question(own)
        if place.kind != Kind.HEADING and (opens_list or is_reply or sentence.endswith(COLONS)):
            return range(index - 1, index)
        # Without marks before its items, a list shows by their semicolons.
        goes_on = place.kind == last.kind == Kind.LIST_ITEM or sentence.endswith((";", "；"))
        lead_in = self.lead_ins[index - 1]
        return lead_in if goes_on and not is_question(self._joined(lead_in)) else range(0)

    def _header(self, index: int) -> range:
        """A table's first row is its header, but two columns are more often names with their values."""
        start = index - 1
        if self.lead_ins[start] or self._places[index].block == self._places[start].block:
            return self.lead_ins[start]
        while start and self._places[start - 1].block == self._places[start].block:
            start -= 1
        if self.follows(start) and self._places[start - 1].kind == Kind.TABLE_ROW:
            return range(0)
        first, second = _cells(self._joined(range(start, index))), _cells(self._sentences[index])
        names_figures = len(first) == 2 and has_digit(second[-1]) and not has_digit(first[-1])
        return range(start, index) if len(first) > 2 or names_figures else range(0)


def _cells(row: str) -> list[str]:
    if row.startswith("|") and row.endswith("|"):  # as Markdown frames it
        row = row[1:-1]
    return [cell.strip() for cell in row.split("|")]


def _labelled(cells: list[str], header: list[str]) -> str:
    """Two cells are a name and its value, whatever stands above them."""
    if len(cells) == 2:
        return ": ".join(cells)
    if len(cells) > 2 and len(header) >= len(cells):
        cells = [
            f"{name}: {cell}" if name and cell else cell for name, cell in zip(header, cells, strict=False)
        ]
    return ", ".join(filter(None, cells))


def _end_of(text: str) -> str:
    return text if len(text) <= _LONGEST_CONTEXT else text[-_LONGEST_CONTEXT:].split(" ", 1)[-1]
