"""Print the text that Polysumm reads in a file. A summary's offsets count the characters of this text.

examples:
  polysumm text report.pdf -o report.txt
  polysumm text articles/ -o articles.jsonl
"""

import argparse
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from polysumm.cli.arguments import add_inputs_argument
from polysumm.errors import PolysummError
from polysumm.readers import ReadOptions, add_reading_arguments, read_documents
from polysumm.support.console import printable, printable_line
from polysumm.support.files import output_file
from polysumm.text.document import Document
from polysumm.text.layout import blocks_of
from polysumm.writers import format_of
from polysumm.writers.records import json_line

_FORMATS = ("text", "jsonl")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_inputs_argument(parser)
    add = parser.add_argument
    add(
        "--format",
        choices=_FORMATS,
        help="jsonl adds the blocks; default: by the output's name, or else text",
    )
    add("-o", "--output", metavar="FILE", help="default: standard output")
    add_reading_arguments(parser)


def run(args: argparse.Namespace) -> None:
    format = args.format or format_of(args.output)
    if format not in _FORMATS:
        raise PolysummError(f"{args.output}: the text is written as .txt or .jsonl, not as {format}")
    documents = read_documents(args.inputs, ReadOptions.from_args(args))
    with output_file(args.output, args.inputs) as stream:
        for piece in _texts(documents) if format == "text" else _json_lines(documents):
            # Anywhere but in a terminal every character stays, or the offsets would not fit.
            shown = printable(piece) if stream.isatty() else piece
            stream.write(shown.encode(errors="replace"))


def _texts(documents: Iterator[Document]) -> Iterator[str]:
    sources = (source for document in documents for source in document.sources)
    first = list(islice(sources, 2))
    gap = ""
    for source in chain(first, sources):
        if len(first) > 1:
            yield f"{gap}==> {printable_line(source.id)} <==\n"
        yield source.text.removesuffix("\n") + "\n"
        gap = "\n"


def _json_lines(documents: Iterator[Document]) -> Iterator[str]:
    return (json_line(_record(document)) + "\n" for document in documents)


def _record(document: Document) -> dict[str, Any]:
    date = document.date and document.date.isoformat()
    about = {"title": document.title, "author": document.author, "date": date, "language": document.language}
    record = {"id": document.id} | _known(about)
    if document.documents:
        return record | {"documents": list(map(_record, document.documents))}
    return record | {
        "text": document.text,
        "blocks": [_known(block._asdict()) for block in blocks_of(document)],
    }


def _known(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}
