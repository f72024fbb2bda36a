"""Summaries as plain text."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from polysumm.support.console import printable_line
from polysumm.text.marks import unwrap
from polysumm.text.summary import Summary
from polysumm.writers.citations import Citations
from polysumm.writers.paragraphs import Line, Paragraph, Style, one_or_several, paragraphs_of
from polysumm.writers.wording import counted


def text(summaries: Iterator[Summary], are_several: bool = False) -> Iterator[str]:
    alone, summaries = (None, summaries) if are_several else one_or_several(summaries)
    gap = ""
    for summary in summaries:
        if not alone:
            yield f"{gap}==> {printable_line(unwrap(summary.document.id))} <==\n"
        yield as_text(summary) + "\n"
        gap = "\n"


def as_text(summary: Summary) -> str:
    """One paragraph a line, with an outline's headings and a group's sources."""
    paragraphs = Citations(summary).brief()
    return _in_parts((each.part, printable_line(paragraph_text(each))) for each in paragraphs)


def as_string(summary: Summary) -> str:
    """For a program: the same without sources, places and a heading's marks."""
    lines = []
    for paragraph in paragraphs_of(summary):
        first = paragraph.lines[0]
        if paragraph.style == Style.HEADING:
            line = first.text
        elif first.theme:
            line = f"{first.text} [{counted(first.theme.count, 'document')}]"
        else:
            line = paragraph_text(paragraph)
        lines.append((paragraph.part, line))
    return _in_parts(lines)


def paragraph_text(paragraph: Paragraph) -> str:
    text = "".join(map(_with_note, paragraph.lines))
    if paragraph.style == Style.HEADING:
        return f"{'#' * paragraph.level} {text}"
    return f"- {text}" if paragraph.style == Style.BULLET else text


def _with_note(line: Line) -> str:
    return f"{line.gap}{line.text} [{line.note}]" if line.note else line.gap + line.text


def _in_parts(lines: Iterable[tuple[int, str]]) -> str:
    """Each line comes with the number of its part. An empty line stands between parts."""
    parts = groupby(lines, key=lambda pair: pair[0])
    return "\n\n".join("\n".join(line for _, line in part) for _, part in parts)
