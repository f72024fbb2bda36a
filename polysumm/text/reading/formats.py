"""The one table of input formats, and how a file's format is told. A new format is a module and a row."""

import re
from collections.abc import Callable
from importlib import import_module
from typing import Any, NamedTuple

from polysumm.errors import PolysummError
from polysumm.text.reading.source import Source


class InputFormat(NamedTuple):
    name: str
    suffixes: str = ""
    # "module:function" in this folder, imported on first use. It takes the `Source` and gives a `Document`.
    reader: str = ""
    # The reader also takes the `ReadOptions`, and yields each record or `Document` after its "file:line".
    holds_many: bool = False
    # Patterns for the first bytes, for `Source.contents` of a zip file, and for the start of the text.
    signature: bytes = b""
    package: str = ""
    start: str = ""
    # What to do with a format that has no reader.
    advice: str = ""

    def load(self, origin: str) -> Callable[..., Any]:
        if not self.reader:
            raise PolysummError(f"{origin}: {self.name} is not read; {self.advice}")
        module, function = self.reader.split(":")
        return getattr(import_module(f"{__package__}.{module}"), function)


_JSON_STRING = r'"(?:[^"\\\n]|\\.)*+"'
_PROLOG = r"\s*+(?:<\?xml[^>]*+>\s*+|<!--(?s:.*?)-->\s*+)*+"

# fmt: off
# Where the patterns of two rows match, the first counts.
_TABLE = (
    InputFormat("text", ".txt .text", "plain:read_text"),
    InputFormat("markdown", ".md .markdown", "articles:from_markdown"),
    InputFormat("html", ".html .htm .xhtml", "articles:from_html",
                start=rf"(?i){_PROLOG}<(?:!doctype html|html)"),
    InputFormat("pdf", ".pdf", "pdf:from_pdf", signature=rb"%PDF-"),
    InputFormat("docx", ".docx", "articles:from_docx", signature=rb"PK\x03\x04"),
    InputFormat("story", ".story", "plain:read_story"),
    InputFormat("jsonl", ".jsonl .ndjson", "corpora:read_json_lines", holds_many=True,
                start=r'\s*+\{[ \t]*+"(?!.*[,\[{][ \t]*\n)'),
    InputFormat("json", ".json", "corpora:read_json", holds_many=True,
                start=rf'\s*+(?:(?:\[\s*+)?\{{\s*+"|\[\s*+{_JSON_STRING}\s*+(?:,\s*+"|\]\s*$))'),
    InputFormat("csv", ".csv .tsv", "corpora:read_csv", holds_many=True),
    InputFormat("parquet", ".parquet", "corpora:read_parquet", holds_many=True, signature=rb"PAR1\x15"),

    InputFormat("RTF", ".rtf", signature=rb"\{\\rtf", advice="save it as DOCX or text"),
)
# fmt: on
FORMATS = {format.name: format for format in _TABLE if format.reader}
_BY_SUFFIX = {suffix: format for format in _TABLE for suffix in format.suffixes.split()}
FORMAT_BY_SUFFIX = {suffix: format.name for suffix, format in _BY_SUFFIX.items() if format.reader}


def format_of(source: Source) -> InputFormat:
    """By the first bytes, then by the suffix, then by how the text starts. It uses nothing of `source` up."""
    for format in _TABLE:
        if format.signature and re.match(format.signature, source.head):
            return format
    named = _BY_SUFFIX.get(source.suffix, FORMATS["text"])
    # A file called JSON Lines is often one array, and ".txt" is put on anything.
    if named.name in ("text", "jsonl"):
        for format in _TABLE:
            if format.start and re.match(format.start, source.start):
                return format
    return named
