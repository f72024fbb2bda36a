"""Summaries as plain text or Markdown."""

import re
from collections.abc import Iterator

from polysumm.support.console import printable_line
from polysumm.text.marks import unwrap
from polysumm.text.summary import Summary
from polysumm.writers.lines import one_or_several, parts_of, title_of, with_source

# What Markdown reads as markup: anywhere, at the start of a line, or as the number of a list item.
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$]|^[-+=]|^\d+[.)]")


def text(summaries: Iterator[Summary]) -> Iterator[str]:
    alone, summaries = one_or_several(summaries)
    for index, summary in enumerate(summaries):
        if not alone:
            yield "\n" * (index > 0) + f"==> {printable_line(unwrap(summary.document.id))} <==\n"
        yield as_text(summary) + "\n"


def as_text(summary: Summary) -> str:
    """One sentence a line, with an outline's headings and a group's sources."""
    paragraphs = []
    for part in parts_of(summary):
        lines = [f"{'#' * part.level} {part.heading}"] if part.heading else []
        lines += [with_source(summary, line) for line in part.lines]
        paragraphs.append("\n".join(map(printable_line, lines)))
    return "\n\n".join(filter(None, paragraphs))


def markdown(summaries: Iterator[Summary]) -> Iterator[str]:
    alone, summaries = one_or_several(summaries)
    top_level = 0 if alone else 1
    for index, summary in enumerate(summaries):
        paragraphs = [] if alone else [f"# {_escaped(title_of(summary))}"]
        for part in parts_of(summary):
            if part.heading:
                paragraphs.append(f"{'#' * min(top_level + part.level, 6)} {_escaped(part.heading)}")
            paragraphs.append("\n".join(_escaped(with_source(summary, line)) for line in part.lines))
        yield "\n" * (index > 0) + "\n\n".join(filter(None, paragraphs)) + "\n"


def _escaped(line: str) -> str:
    return _MARKUP.sub(lambda mark: f"{mark[0][:-1]}\\{mark[0][-1]}", printable_line(line).strip())
