"""The notes that say where a summary's lines come from."""

from collections.abc import Iterator
from functools import cached_property

from polysumm.text.printing import clock, printed_lines
from polysumm.text.summary import ScoredSentence, Summary, Theme
from polysumm.writers.names import source_names
from polysumm.writers.paragraphs import Line, Paragraph, Style, paragraph_of, paragraphs_of
from polysumm.writers.wording import counted, cut

_NAMED_SOURCES = 3


class Citations:
    def __init__(self, summary: Summary) -> None:
        self._summary = summary

    @cached_property
    def names(self) -> list[str]:
        """Of a group's sources; empty for a single document."""
        members = self._summary.document.documents
        return source_names(members) if members else []

    def place(self, sentence: ScoredSentence) -> list[str]:
        """Its source, page, time and heading, as far as they are known."""
        facts = self._source(sentence)
        if sentence.page is not None:
            facts.append(f"page {sentence.page}")
        if sentence.time is not None:
            facts.append(clock(sentence.time))
        stands_under_heading = self._summary.outline and not self._summary.written
        if sentence.heading and not stands_under_heading:
            facts.append(cut(sentence.heading))
        return facts

    def noted(self, line: Line, with_place: bool = True) -> Line:
        """The line with its source or its whole place, and with what the source lacks."""
        if line.theme:
            return _noted(line, self._theme_note(line.theme))
        if not line.sentences:
            return _noted(line, "")
        best = line.sentences[0]
        facts = self.place(best) if with_place else self._source(best)
        if best.introduction and line.text.startswith(best.introduction.rstrip(":：")):
            facts = [fact for fact in facts if fact != cut(best.introduction)]
        return _noted(line, " · ".join(facts))

    def brief(self) -> list[Paragraph]:
        """For plain text, in which only an answer, or each passage that is offered for one, has its place."""
        summary = self._summary
        paragraphs = paragraphs_of(summary)
        is_answer = bool(summary.query)
        for paragraph in paragraphs:
            if paragraph.style not in (Style.BODY, Style.BULLET):
                continue
            for index, line in enumerate(paragraph.lines):
                paragraph.lines[index] = self.noted(line, with_place=is_answer or not summary.answered)
                is_answer = False
        return paragraphs

    def full(self) -> list[Paragraph]:
        """For formats with room: every line has its place, or the numbers of its supporting sentences."""
        paragraphs = paragraphs_of(self._summary)
        if self._summary.written and self._summary.themes is None:
            return list(self._with_support(paragraphs))
        return [each._replace(lines=list(map(self.noted, each.lines))) for each in paragraphs]

    def _with_support(self, paragraphs: list[Paragraph]) -> Iterator[Paragraph]:
        numbers: dict[tuple[int, int], int] = {}
        quoted: list[Line] = []
        for paragraph in paragraphs:
            lines = []
            for line in paragraph.lines:
                for sentence in line.sentences:
                    if position_of(sentence) not in numbers:
                        number = numbers[position_of(sentence)] = len(numbers) + 1
                        quoted.append(Line(f"[{number}] {printed_lines([sentence])}", (sentence,)))
                own = sorted(numbers[position_of(sentence)] for sentence in line.sentences)
                lines.append(_noted(line, ", ".join(map(str, own))))
            yield paragraph._replace(lines=lines)
        if quoted:
            yield paragraph_of(Style.HEADING, "Supporting sentences")
        for line in quoted:
            yield Paragraph(Style.BODY, [self.noted(line)])

    def _source(self, sentence: ScoredSentence) -> list[str]:
        return [self.names[sentence.document]] if self.names else []

    def _theme_note(self, theme: Theme) -> str:
        typical_first = sorted(theme.documents, key=lambda number: number != theme.typical.document)
        named = "; ".join(self.names[number] for number in typical_first[:_NAMED_SOURCES])
        if theme.count > _NAMED_SOURCES:
            named += f" and {theme.count - _NAMED_SOURCES:,} more"
        return f"{counted(theme.count, 'document')}: {named}"


def cited_sentences(summary: Summary) -> list[ScoredSentence]:
    """Those that its lines print or are based on."""
    lines = (line for paragraph in paragraphs_of(summary) for line in paragraph.lines)
    return [sentence for line in lines for sentence in line.sentences]


def position_of(sentence: ScoredSentence) -> tuple[int, int]:
    """What identifies a sentence, whose score differs with the line that it supports."""
    return sentence.document, sentence.index


def _noted(line: Line, citation: str) -> Line:
    notes = [citation] if citation else []
    if line.unsupported:
        notes.append(f"not in the source: {', '.join(line.unsupported)}")
    return line._replace(note="; ".join(notes)) if notes else line
