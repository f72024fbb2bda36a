"""Summaries as JSON Lines or as one JSON array."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from polysumm.support.console import CONTROL_CHARACTER
from polysumm.text.summary import ScoredSentence, Summary


def json_lines(summaries: Iterator[Summary]) -> Iterator[str]:
    return (json_line(_record(summary)) + "\n" for summary in summaries)


def json_array(summaries: Iterator[Summary]) -> Iterator[str]:
    count = 0
    for count, summary in enumerate(summaries, 1):
        yield ("[\n" if count == 1 else ",\n") + json_line(_record(summary))
    yield "\n]\n" if count else "[]\n"


def json_line(record: dict[str, Any]) -> str:
    """JSON allows some control characters as they are, but a terminal obeys them, or a reader ends a line."""
    line = json.dumps(record, ensure_ascii=False)
    return CONTROL_CHARACTER.sub(lambda control: f"\\u{ord(control[0]):04x}", line)


def _record(summary: Summary) -> dict[str, Any]:
    record: dict[str, Any] = {"id": summary.document.id, "language": summary.language}
    if summary.query:
        record["query"] = summary.query
    record["summary"] = summary.text
    if summary.original:
        record["original"] = vars(summary.original)
    record["sentences"] = _sentences(summary, summary.sentences)
    if summary.written:
        record["written"] = [
            vars(written) | {"support": _sentences(summary, written.support)} for written in summary.written
        ]
    if summary.outline:
        record["outline"] = [
            vars(entry) | {"sentences": _sentences(summary, entry.sentences)} for entry in summary.outline
        ]
    return record


def _sentences(summary: Summary, sentences: Iterable[ScoredSentence]) -> list[dict[str, Any]]:
    records = []
    for sentence in sentences:
        record = {name: value for name, value in vars(sentence).items() if value is not None}
        if summary.document.documents:
            record["source"] = summary.document.documents[sentence.document].id
        records.append(record)
    return records
