"""The test set: from documents, from files of one reference a line, or from what fairseq-generate printed."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from polysumm.errors import PolysummError
from polysumm.evaluation.entries import JSON_FORMATS, LINE_FORMATS, entries, texts_in
from polysumm.evaluation.examples import GoldExample
from polysumm.evaluation.outputs import Output
from polysumm.readers import ReadOptions, read_documents
from polysumm.readers.formats import FORMATS, InputFormat, format_of
from polysumm.readers.records.fields import id_of
from polysumm.readers.records.parsing import field_key, json_lines
from polysumm.readers.records.values import language_code_of, string_of
from polysumm.readers.source import Source, open_source

_OPENING = 400
_PLAIN_FIELDS = frozenset(("id", "language", "summary", "text", "title", "url"))


def holds_lines(path: str, options: ReadOptions, system: Output) -> bool:
    """Whether a file has nothing but one text after another, rather than documents."""
    if path != "-" and (Path(path).is_dir() or not Path(path).exists()):
        return False
    if not Path(path).is_file():  # a pipe can be read only once, so it is taken to be of the system's kind
        return options.format == "text" if options.format else not system.ids
    with open_source(path, options.encoding) as source:
        format = _format(source, options)
        if format.name not in JSON_FORMATS:
            return format.name in LINE_FORMATS
        # Documents that are bare strings are numbered like any others, and their summaries have those ids.
        if options.require_text and system.ids:
            return False
        _, first = next(format.load(source.name)(source, options), ("", None))
        return isinstance(first, str | list)


def records_in(path: str, options: ReadOptions) -> Iterator[dict[str, Any]]:
    """With all their fields. There are none where the file cannot be read a second time."""
    if not Path(path).is_file():
        return
    with open_source(path, options.encoding) as source:
        format = _format(source, options)
        if format.holds_many:
            values = format.load(source.name)(source, options)
            yield from (value for _, value in values if isinstance(value, dict))


def lacks_ids(path: str, options: ReadOptions) -> bool:
    """Whether a file's first record has no id of its own."""
    if (first := next(records_in(path, options), None)) is None:
        return False
    filled = {field_key(key) for key, value in first.items() if value not in (None, "")}
    return filled.isdisjoint(options.fields.names("id"))


def _format(source: Source, options: ReadOptions) -> InputFormat:
    return FORMATS[options.format] if options.format else format_of(source)


def from_lines(paths: Sequence[str], options: ReadOptions) -> list[GoldExample]:
    """Each further file holds a further reference."""
    files = [_lines(path, options) for path in paths]
    # An editor may have left blank lines at the end.
    filled = (number for lines in files for number, (_, texts) in enumerate(lines, 1) if texts)
    count = max(filled, default=1)
    files = [lines[:count] for lines in files]
    for path, lines in zip(paths, files, strict=True):
        if len(lines) != len(files[0]):
            raise PolysummError(f"{path}: {len(lines)} lines, but {paths[0]} has {len(files[0])}")
    examples = []
    for number, row in enumerate(zip(*files, strict=True), 1):
        texts = [text for _, own in row for text in own]
        example = GoldExample(str(number), texts, origin=row[0][0])
        example.is_listed = any(len(own) > 1 for _, own in row)
        if options.require_text:
            example.text = "\n".join(texts)
        examples.append(example)
    return examples


def _lines(path: str, options: ReadOptions) -> list[tuple[str, list[str]]]:
    with open_source(path, options.encoding) as source:
        format = _format(source, options)
        values = (
            list(entries(source, format, options)) if format.name in LINE_FORMATS + JSON_FORMATS else None
        )
    if values is None or any(isinstance(value, dict) for _, value in values):
        raise PolysummError(
            f"{source.name}: it holds records, where lines were expected; give --input-format {format.name}"
        )
    if not values:
        raise PolysummError(f"{source.name}: the file is empty")
    return [(origin, texts_in(value, origin)) for origin, value in values]


def from_documents(paths: Sequence[str], options: ReadOptions, keep_text: bool) -> list[GoldExample]:
    examples = _from_plain_records(paths, options, keep_text) or [
        GoldExample(
            document.id,
            (document.summary, *document.other_summaries) if document.summary else (),
            document.origin,
            document.text if keep_text else "",
            document.language or "",
            document.text[:_OPENING],
            document.query or "",
            bool(document.other_summaries),
        )
        for document in read_documents(paths, options)
    ]
    origins: dict[str, str] = {}
    for example in examples:
        if example.id in origins:
            raise PolysummError(f"{example.origin}: the id {example.id!r} is also at {origins[example.id]}")
        origins[example.id] = example.origin
    return examples


def _from_plain_records(paths: Sequence[str], options: ReadOptions, keep_text: bool) -> list[GoldExample]:
    """A shortcut for the usual test set, since making documents of its records takes as long as scoring them.

    It gives nothing unless every record is JSON with an id, a summary, and no field that takes working out.
    """
    is_usual = not (any(options.fields) or options.format or options.skip_bad or options.require_text)
    if not is_usual or not all(Path(path).is_file() for path in paths):
        return []
    examples = []
    for path in paths:
        with open_source(path, options.encoding) as source:
            if format_of(source).name != "jsonl":
                return []
            for origin, record in json_lines(source):
                if not (example := _plain_example(record, origin, keep_text)):
                    return []
                examples.append(example)
    return examples


def _plain_example(record: Any, origin: str, keep_text: bool) -> GoldExample | None:
    if not isinstance(record, dict) or not _PLAIN_FIELDS.issuperset(record):
        return None
    id, summary, text = id_of(record.get("id"), origin), record.get("summary"), record.get("text", "")
    if not (id and isinstance(summary, str) and summary.strip() and isinstance(text, str)):
        return None
    summary, text = string_of(summary, "the summary", origin), string_of(text, "the text", origin)
    language = language_code_of(record.get("language"), origin) or ""
    return GoldExample(id, (summary,), origin, text if keep_text else "", language, text[:_OPENING])


def from_generated(outputs: Sequence[Output]) -> list[GoldExample]:
    first = outputs[0]
    if not any(first.targets):
        raise PolysummError(f"{first.name}: no references in it; give --references")
    for output in outputs[1:]:
        for origin, ours, theirs in zip(output.origins, output.targets, first.targets, strict=False):
            if ours != theirs:
                raise PolysummError(f"{origin}: another reference than in {first.name}; give --references")
    rows = zip(first.targets, first.origins, first.sources, strict=True)
    return [
        GoldExample(str(id), [target] if target else [], origin, source)
        for id, (target, origin, source) in enumerate(rows)
    ]
