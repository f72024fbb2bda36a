"""Summaries as JSON Lines or as one JSON array."""

import json
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from polysumm.support.console import CONTROL_CHARACTER
from polysumm.text.document import Document
from polysumm.text.summary import ScoredSentence, Summary
from polysumm.writers.citations import Citations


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
    sentence_record = partial(_sentence_record, summary.document.documents, Citations(summary).names)
    record: dict[str, Any] = {"id": summary.document.id, "language": summary.language}
    if summary.query:
        record["query"] = summary.query
        record["answered"] = summary.answered
    record["summary"] = summary.text
    if summary.original:
        record["original"] = vars(summary.original)
    record["sentences"] = list(map(sentence_record, summary.sentences))
    if summary.written:
        record["written"] = [
            vars(written) | {"support": list(map(sentence_record, written.support))}
            for written in summary.written
        ]
    if summary.outline:
        record["outline"] = [
            vars(entry) | {"sentences": list(map(sentence_record, entry.sentences))}
            for entry in summary.outline
        ]
    if summary.themes is not None:
        record["themes"] = [
            {
                "text": theme.text,
                **_counted(summary, theme.documents),
                "typical": sentence_record(theme.typical),
            }
            for theme in summary.themes
        ]
        record["without_theme"] = _counted(summary, summary.without_theme)
    return record


def _counted(summary: Summary, documents: list[int]) -> dict[str, Any]:
    ids = [summary.document.sources[number].id for number in documents]
    return {"count": len(documents), "sources": ids, "documents": documents}


def _sentence_record(
    members: Sequence[Document], names: list[str], sentence: ScoredSentence
) -> dict[str, Any]:
    record = {name: value for name, value in vars(sentence).items() if value is not None}
    for only_for_printing in ("language", "introduction"):
        record.pop(only_for_printing, None)
    if members:
        source = members[sentence.document]
        record["source"] = source.id
        record["source_name"] = names[sentence.document]
        if source.date:
            record["date"] = source.date.isoformat()
    return record
