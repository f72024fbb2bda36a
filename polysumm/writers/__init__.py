"""The one table of output formats. A new format is a module and a row."""

from collections.abc import Iterable, Sequence
from importlib import import_module
from typing import IO, NamedTuple

from polysumm.errors import PolysummError
from polysumm.support.files import PathLike, suffix_of
from polysumm.text.summary import Summary
from polysumm.writers.names import PathShortener


class OutputFormat(NamedTuple):
    suffixes: str
    # "module:function" in this folder, imported on first use. It takes summaries, and yields text or bytes.
    writer: str
    # A report is for passing on to other people. Its writer also takes the run's warnings, and is given
    # no local folders.
    is_report: bool = False


FORMATS = {
    "text": OutputFormat(".txt .text", "plain:text"),
    "markdown": OutputFormat(".md .markdown", "markdown:markdown", is_report=True),
    "jsonl": OutputFormat(".jsonl .ndjson", "records:json_lines"),
    "json": OutputFormat(".json", "records:json_array"),
    "csv": OutputFormat(".csv", "table:comma_separated"),
    "tsv": OutputFormat(".tsv", "table:tab_separated"),
    "html": OutputFormat(".html .htm", "page:page", is_report=True),
    "docx": OutputFormat(".docx", "word:docx", is_report=True),
}
_BY_SUFFIX = {suffix: name for name, format in FORMATS.items() for suffix in format.suffixes.split()}
# A file with one of these would be opened by a program that cannot read text.
_NOT_WRITTEN = """.pdf .doc .odt .rtf .tex .epub .ppt .pptx .odp .xls .xlsx .xlsm .xlsb .ods .parquet
    .xml .xhtml .yaml .yml .srt .vtt .eml .mbox .story .png .jpg .jpeg .svg .zip .bz2 .xz .zst .tar .pkl"""


def format_of(output: PathLike | None) -> str:
    """The format that a file's name asks for; text for standard output and for an unknown suffix."""
    suffix = suffix_of(output or "")
    if suffix in _NOT_WRITTEN.split():
        written = ", ".join(format.suffixes.split()[0] for format in FORMATS.values())
        raise PolysummError(f"{output}: {suffix} files are not written; end the name with one of {written}")
    return _BY_SUFFIX.get(suffix, "text")


def write_summaries(
    summaries: Iterable[Summary],
    format: str,
    stream: IO[bytes],
    paths: Sequence[str] = (),
    warnings: Iterable[str] = (),
    are_several: bool = False,
) -> None:
    """Write in one of `FORMATS`; text is UTF-8.

    `paths` are the files and folders that the user named. `warnings` is read after the last summary.
    With `are_several`, plain text need not wait for a second summary to know how to print the first.
    """
    if format == "docx" and stream.isatty():
        raise PolysummError("a Word file cannot be shown in a terminal; name one with -o")
    module, function = FORMATS[format].writer.split(":")
    writer = getattr(import_module(f"{__name__}.{module}"), function)
    if FORMATS[format].is_report:
        shortener = PathShortener(paths)
        pieces = writer(map(shortener.summary, summaries), map(shortener.text, warnings))
    elif format == "text":
        pieces = writer(iter(summaries), are_several)
    else:
        pieces = writer(iter(summaries))
    for piece in pieces:
        stream.write(piece if isinstance(piece, bytes) else piece.encode(errors="replace"))
