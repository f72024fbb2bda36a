"""The table at the top of a page of several documents. A short document has nothing but its row."""

from collections.abc import Iterator
from typing import NamedTuple

from polysumm.support.parallel import chunks_of
from polysumm.text.summary import Summary
from polysumm.writers.citations import Citations, cited_sentences
from polysumm.writers.markup import direction, escaped, marked_html, paragraph_html
from polysumm.writers.names import document_name, title_of
from polysumm.writers.page.anchors import Anchors
from polysumm.writers.page.text import STRETCH
from polysumm.writers.wording import counted

_LONGEST_ROW_TEXT = 600
# The rest of a longer summary opens on a click, so that the index stays short.
_FIRST_PARAGRAPHS = 3
_HEADINGS = {"document": "Document", "query": "Query", "summary": "Summary", "whole": "Whole text"}


class _Row(NamedTuple):
    """Its cells, in HTML."""

    document: str
    query: str
    summary: str
    whole: str = ""


def fits_in_a_row(summary: Summary) -> bool:
    """A short record does, and so does a short text that is its own summary."""
    document = summary.document
    is_short = len(document.text) <= _LONGEST_ROW_TEXT and not document.documents
    return is_short and (bool(document.columns) or _is_whole_text(summary))


def _is_whole_text(summary: Summary) -> bool:
    return summary.text.split() == summary.document.text.split()


class Index:
    def __init__(self) -> None:
        self._rows: list[_Row] = []

    def add_whole(self, summary: Summary) -> None:
        """A row with the whole summary, and with the text if the summary is not all of it."""
        text = summary.document.text
        whole = ""
        if not _is_whole_text(summary):
            whole = f'<p class="whole"{direction(text)}>{marked_html(text, cited_sentences(summary))}</p>'
        self._add(summary, _title(summary), "".join(_paragraphs(summary)), whole)

    def add_link(self, summary: Summary, anchors: Anchors) -> None:
        """A row that leads to the summary's article."""
        paragraphs = _paragraphs(summary)
        shown, rest = "".join(paragraphs[:_FIRST_PARAGRAPHS]), paragraphs[_FIRST_PARAGRAPHS:]
        if rest:
            label = counted(len(rest), "more line")
            shown += f"<details><summary>{label}</summary>{''.join(rest)}</details>"
        self._add(summary, f'<a id="{anchors.row}" href="#{anchors.article}">{_title(summary)}</a>', shown)

    def _add(self, summary: Summary, name: str, lines: str, whole: str = "") -> None:
        if summary.document.title:
            name += f"<small><bdi>{escaped(document_name(summary.document))}</bdi></small>"
        query = f"<p{direction(summary.query)}>{escaped(summary.query)}</p>" if summary.query else ""
        lines = f'<div lang="{escaped(summary.language)}">{lines}</div>'
        self._rows.append(_Row(name, query, lines, whole))

    def html(self) -> Iterator[str]:
        """A query that all documents share stands above the table, and an empty column is left out."""
        queries = {row.query for row in self._rows}
        columns = ["document", "summary"]
        shared_query = ""
        if len(queries) > 1:
            columns.insert(1, "query")
        elif any(queries):
            shared_query = f'<div class="query">{queries.pop()}</div>'
        if any(row.whole for row in self._rows):
            columns.append("whole")

        count = counted(len(self._rows), "document")
        headings = "".join(f"<th>{_HEADINGS[column]}</th>" for column in columns)
        yield f'<nav class="index"><header><h1>Summaries</h1><p>{count}</p>{shared_query}</header>\n'
        yield f"<table><thead><tr>{headings}</tr></thead>\n"
        for rows in chunks_of(self._rows, STRETCH):
            yield "<tbody>"
            for row in rows:
                cells = "".join(f"<td>{getattr(row, column)}</td>" for column in columns)
                yield f"<tr>{cells}</tr>\n"
            yield "</tbody>"
        yield "</table></nav>\n"


def _title(summary: Summary) -> str:
    return f"<bdi>{escaped(title_of(summary.document))}</bdi>"


def _paragraphs(summary: Summary) -> list[str]:
    return list(map(paragraph_html, Citations(summary).brief()))
