"""Summaries as Markdown."""

import re
from collections.abc import Iterable, Iterator

from polysumm.support.console import printable_line
from polysumm.text.summary import Summary
from polysumm.writers.paragraphs import Line, Paragraph, Style
from polysumm.writers.report import report_paragraphs

# What Markdown reads as markup: anywhere, at the start of a line, or as the number of a list item.
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$]|^[-+=]|^\d+[.)]")
_DEEPEST_HEADING = 6


def markdown(summaries: Iterator[Summary], warnings: Iterable[str]) -> Iterator[str]:
    previous = None
    for paragraph in report_paragraphs(summaries, warnings):
        is_same_list = previous == paragraph.style == Style.BULLET
        if previous and not is_same_list:
            yield "\n"
        yield _paragraph(paragraph) + "\n"
        previous = paragraph.style


def _paragraph(paragraph: Paragraph) -> str:
    text = "".join(map(_line, paragraph.lines))
    match paragraph.style:
        case Style.HEADING:
            return f"{'#' * min(paragraph.level, _DEEPEST_HEADING)} {text}"
        case Style.BULLET:
            return f"- {text}"
        case Style.QUERY:
            return f"**{text}**"
        case Style.REMARK:
            return f"*{text}*"
    return text


def _line(line: Line) -> str:
    note = f" *\\[{_escaped(line.note)}\\]*" if line.note else ""
    return line.gap + _escaped(line.text) + note


def _escaped(text: str) -> str:
    return _MARKUP.sub(_with_backslash, printable_line(text).strip())


def _with_backslash(markup: re.Match[str]) -> str:
    """Before its last character, which in "1." is the one that makes a list."""
    return f"{markup[0][:-1]}\\{markup[0][-1]}"
