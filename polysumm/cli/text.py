"""Print the text that Polysumm reads in a file. A summary's offsets count the characters of this text.

examples:
  polysumm text report.pdf -o report.txt
  polysumm text articles/ -o articles.jsonl
  polysumm text talk.mp3 -o talk.vtt
"""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import Any

from polysumm.cli.arguments import add_inputs_argument
from polysumm.errors import PolysummError
from polysumm.readers import ReadOptions, add_reading_arguments, read_documents
from polysumm.support.console import printable, printable_line
from polysumm.support.files import output_file, suffix_of
from polysumm.text.document import Document
from polysumm.text.languages import normalize_language
from polysumm.text.layout import blocks_of
from polysumm.writers import format_of
from polysumm.writers.records import json_line
from polysumm.writers.subtitles import webvtt

_FORMATS = ("text", "jsonl", "vtt")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_inputs_argument(parser)
    add = parser.add_argument
    add(
        "--format",
        choices=_FORMATS,
        help="jsonl adds the blocks, and vtt the times; default: by the output's name, or else text",
    )
    add("-o", "--output", metavar="FILE", help="default: standard output")
    add("--language", metavar="CODE", help="the language of a recording or a scan; default: detected")
    add("--transcriber", metavar="MODEL", help="the model that turns a recording into text")
    add_reading_arguments(parser)


def run(args: argparse.Namespace) -> None:
    format = args.format or ("vtt" if suffix_of(args.output or "") == ".vtt" else format_of(args.output))
    if format not in _FORMATS:
        raise PolysummError(f"{args.output}: the text is written as .txt, .jsonl or .vtt, not as {format}")
    if format == "vtt" and (args.inputs[1:] or Path(args.inputs[0]).is_dir()):
        raise PolysummError("a .vtt file holds one recording; name one file at a time")
    language = args.language and normalize_language(args.language)
    options = replace(ReadOptions.from_args(args), transcriber=args.transcriber, language=language)
    documents = read_documents(args.inputs, options)
    write = {"text": _texts, "jsonl": _json_lines, "vtt": _subtitles}[format]
    with output_file(args.output, args.inputs) as stream:
        for piece in write(documents):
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


def _subtitles(documents: Iterator[Document]) -> Iterator[str]:
    return chain.from_iterable(map(webvtt, documents))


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
