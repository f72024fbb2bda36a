"""The test set: from documents, from files of one reference a line, or from what fairseq-generate printed."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from polysumm.errors import PolysummError
from polysumm.evaluation.entries import JSON_FORMATS, LINE_FORMATS, entries, texts_in
from polysumm.evaluation.examples import Example
from polysumm.evaluation.outputs import Output
from polysumm.text.reading import ReadOptions, read_documents
from polysumm.text.reading.formats import FORMATS, InputFormat, format_of
from polysumm.text.reading.source import Source, open_source

_OPENING = 400


def holds_lines(path: str, options: ReadOptions, system: Output) -> bool:
    """Whether a file has nothing but one text after another, rather than documents."""
    if not Path(path).is_file():
        # A pipe can be read only once, so it is taken to be of the system's kind.
        is_like_lines = options.format == "text" if options.format else not system.ids
        return is_like_lines and not Path(path).is_dir()
    with open_source(path, options.encoding) as source:
        format = _format(source, options)
        if format.name not in JSON_FORMATS:
            return format.name in LINE_FORMATS
        # Documents that are bare strings are numbered like any others, and their summaries have those ids.
        if options.require_text and system.ids:
            return False
        _, first = next(format.load(source.name)(source, options), ("", None))
        return isinstance(first, str | list)


def raw_records(path: str, options: ReadOptions) -> Iterator[dict[str, Any]]:
    """A file's records with all their fields; none where it cannot be read a second time."""
    if Path(path).is_file():
        with open_source(path, options.encoding) as source:
            if (format := _format(source, options)).holds_many:
                located = format.load(source.name)(source, options)
                yield from (record for _, record in located if isinstance(record, dict))


def _format(source: Source, options: ReadOptions) -> InputFormat:
    return FORMATS[options.format] if options.format else format_of(source)


def from_lines(paths: Sequence[str], options: ReadOptions) -> list[Example]:
    """Each further file holds a further reference."""
    files = [_lines(path, options) for path in paths]
    for path, lines in zip(paths, files, strict=True):
        if len(lines) != len(files[0]):
            raise PolysummError(f"{path}: {len(lines)} lines, but {paths[0]} has {len(files[0])}")
    examples = []
    for number, row in enumerate(zip(*files, strict=True), 1):
        texts = [text for _, own in row for text in own if text.strip()]
        example = Example(str(number), texts, origin=row[0][0])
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


def from_documents(paths: Sequence[str], options: ReadOptions, keep_text: bool) -> list[Example]:
    examples: dict[str, Example] = {}
    for document in read_documents(paths, options):
        if document.id in examples:
            earlier = examples[document.id].origin
            raise PolysummError(f"{document.origin}: the id {document.id!r} is also at {earlier}")
        examples[document.id] = Example(
            document.id,
            (document.summary, *document.other_summaries) if document.summary else (),
            document.origin,
            document.text if keep_text else "",
            document.language or "",
            document.text[:_OPENING],
            document.query or "",
            bool(document.other_summaries),
        )
    return list(examples.values())


def from_generated(outputs: Sequence[Output]) -> list[Example]:
    first = outputs[0]
    if not any(first.targets):
        raise PolysummError(f"{first.name}: no references in it; give --references")
    for output in outputs[1:]:
        for origin, ours, theirs in zip(output.origins, output.targets, first.targets, strict=False):
            if ours != theirs:
                raise PolysummError(f"{origin}: another reference than in {first.name}; give --references")
    rows = zip(first.targets, first.origins, first.sources, strict=True)
    return [
        Example(str(id), [target] if target else [], origin, source)
        for id, (target, origin, source) in enumerate(rows)
    ]
