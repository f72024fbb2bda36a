"""What a file of summaries or references holds: lines of text, or JSON strings, lists or records."""

import json
import re
from collections.abc import Iterator
from typing import Any

from polysumm.errors import PolysummError
from polysumm.readers import ReadOptions
from polysumm.readers.formats import FORMATS, InputFormat
from polysumm.readers.records.values import strings_of
from polysumm.readers.source import Source

LINE_FORMATS = ("text", "markdown")
JSON_FORMATS = ("json", "jsonl")

# The reader of JSON would take the items of all these lists for one long array.
_LIST_ON_EACH_LINE = re.compile(r"\s*\[[^\n]*\][ \t]*\n\s*\[")
_PYTHON_VALUE = re.compile(r"""\s*(?:\{'.*\}|\['.*\]|\('.*\)|b'.*')\s*""")
_ESCAPE = re.compile(r"\\u[0-9a-fA-F]{4}|(?:\\x[0-9a-f]{2}){2}")


def entries(source: Source, format: InputFormat, options: ReadOptions) -> Iterator[tuple[str, Any]]:
    """Each line or JSON value after its "file:line". `format` is one of LINE_FORMATS or JSON_FORMATS."""
    if format.name in LINE_FORMATS:
        yield from line_entries(located_lines(source))
        return
    if _LIST_ON_EACH_LINE.match(source.start) and "{" not in source.start.partition('"')[0]:
        format = FORMATS["jsonl"]
    for origin, value in format.load(source.name)(source, options):
        if isinstance(value, PolysummError):
            raise value
        yield origin, value


def texts_in(value: Any, origin: str) -> list[str]:
    """The texts of a string, a list of strings or null, but for blank ones."""
    if value is None:
        return []
    texts = value if isinstance(value, list) else [value]
    if not all(isinstance(text, str) for text in texts):
        raise PolysummError(f"{origin}: the summary is neither a string nor a list of strings")
    return strings_of(texts, "the summary", origin)


def located_lines(source: Source) -> list[tuple[str, str]]:
    located = ((f"{source.name}:{number}", line) for number, line in enumerate(source.lines(), 1))
    return [(origin, source.check_decoded(line, origin)) for origin, line in located]


def line_entries(lines: list[tuple[str, str]]) -> list[tuple[str, Any]]:
    """The lines as they are, or their values if each is a JSON string or list, whatever the file's name."""
    if (values := _json_strings(lines)) is not None:
        return values
    for origin, line in lines:
        if _PYTHON_VALUE.fullmatch(line):
            raise PolysummError(f"{origin}: a value as Python prints it, not text; write the file as JSON")
        refuse_escapes(line, origin)
    return lines


def refuse_escapes(text: str, origin: str) -> None:
    if escape := _ESCAPE.search(text):
        raise PolysummError(
            f"{origin}: the escape {escape[0]} would be scored in place of its letter; "
            "write plain text, or a JSON string on every line"
        )


def _json_strings(lines: list[tuple[str, str]]) -> list[tuple[str, Any]] | None:
    values = []
    for origin, line in lines:
        value = line.strip() or "null"
        if not value.startswith(('"', '["', "[]", "null")):
            return None
        try:
            values.append((origin, json.loads(value)))
        except (ValueError, RecursionError):
            return None
    return values
