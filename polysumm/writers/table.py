"""Summaries as CSV or TSV, each beside the columns of the row that it came from."""

import csv
import io
import pickle
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from tempfile import SpooledTemporaryFile
from typing import Any

from polysumm.support.console import printable
from polysumm.text.document import Document
from polysumm.text.summary import Summary, Theme
from polysumm.writers.plain import as_text

_HELD_IN_MEMORY = 50_000_000
_NUMBER = re.compile(r"[-+]?\d[\d.,]*(?:[eE][-+]?\d+)?%?")
# A spreadsheet that expects another separator also starts a cell after a semicolon, a tab or a line end.
# There a dash is more often a list's, and does no harm without a function or a command behind it.
_FORMULA = re.compile(
    r'^(?=[\s"]*+[-+=@－＋＝＠])|(?<=[;\t\n])(?=[ "]*+(?:[=＝]|[-+@－＋＠][^\t\n;(|]*+[(|]))'
)

# A heading, and how many columns to its left have the same.
_Column = tuple[str, int]


def comma_separated(summaries: Iterator[Summary]) -> Iterator[str]:
    return _table(summaries, ",")


def tab_separated(summaries: Iterator[Summary]) -> Iterator[str]:
    return _table(summaries, "\t")


def as_cell(value: Any) -> str:
    """With an apostrophe before whatever a spreadsheet would take for a formula."""
    text = "" if value is None else printable(str(value))
    return text if _NUMBER.fullmatch(text) else _FORMULA.sub("'", text)


def _table(summaries: Iterator[Summary], separator: str) -> Iterator[str]:
    """The rows wait until the last is known, since any record may bring another column."""
    given: dict[_Column, None] = {}
    added: dict[str, None] = {}
    count, is_ascii = 0, True
    with SpooledTemporaryFile(_HELD_IN_MEMORY) as waiting:
        for document, results in chain.from_iterable(map(_rows, summaries)):
            row = _given_cells(document)
            given |= dict.fromkeys(row)
            added |= dict.fromkeys(results)
            is_ascii = is_ascii and all(map(str.isascii, [*row.values(), *results.values()]))
            pickle.dump((row, results), waiting)
            count += 1
        names = [name for name, _ in given]
        new_names = [_unused(name, names) for name in added]
        header = _line([*map(as_cell, names), *new_names], separator)
        # Without a byte-order mark, Excel does not read a table as UTF-8.
        yield header if is_ascii and header.isascii() else f"\ufeff{header}"
        waiting.seek(0)
        for _ in range(count):
            row, results = pickle.load(waiting)
            yield _line([*map(row.get, given), *map(results.get, added)], separator)


def _given_cells(document: Document) -> dict[_Column, str]:
    cells = {}
    seen: Counter[str] = Counter()
    for name, value in document.columns or [("id", document.id)]:
        cells[name, seen[name]] = as_cell(value)
        seen[name] += 1
    return cells


def _rows(summary: Summary) -> Iterator[tuple[Document, dict[str, str]]]:
    """Each row's document, and the cells that are added to its own."""
    if summary.themes is None:
        rows = [(summary.document, {"summary": as_text(summary)})]
    else:
        rows = list(zip(summary.document.sources, _theme_cells(summary, summary.themes), strict=True))
    for document, cells in rows:
        if summary.query:
            cells["answered"] = "true" if summary.answered else "false"
        if summary.original and summary.themes is None:
            cells["original"] = summary.original.text
        yield document, {name: as_cell(cell) for name, cell in cells.items()}


def _theme_cells(summary: Summary, themes: list[Theme]) -> Iterator[dict[str, str]]:
    """For each source, its themes and their counts, one a line. With no theme, the count is of all such."""
    raised: list[list[Theme]] = [[] for _ in summary.document.sources]
    for theme in themes:
        for number in theme.documents:
            raised[number].append(theme)
    without_theme = len(summary.without_theme)
    for own in raised:
        counts = [theme.count for theme in own] or [without_theme]
        yield {"themes": "\n".join(theme.text for theme in own), "theme_counts": "\n".join(map(str, counts))}


def _unused(name: str, names: Sequence[str]) -> str:
    taken = {each.casefold() for each in names}
    while name in taken:
        name = f"new_{name}"
    return name


def _line(cells: Sequence[str | None], separator: str) -> str:
    line = io.StringIO()
    csv.writer(line, delimiter=separator).writerow(cells)
    return line.getvalue()
