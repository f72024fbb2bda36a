"""The readers of JSON Lines, JSON, CSV and Parquet, as the table of formats calls them."""

from collections.abc import Iterator, Sequence
from typing import Any

from polysumm.readers import ReadOptions
from polysumm.readers.records import parsing
from polysumm.readers.records.delimited import table_rows
from polysumm.readers.records.parsing import Located, field_key
from polysumm.readers.source import Source


def read_json_lines(source: Source, options: ReadOptions) -> Iterator[Located]:
    return parsing.json_lines(source)


def read_json(source: Source, options: ReadOptions) -> Iterator[Located]:
    names = options.fields.names(options.needed_role)
    if source.start.lstrip().startswith("{"):
        # {"documents": [...]} is a corpus like any other, unless it has what only a group would have.
        names = tuple(name for name in names if name != "documents")
    for origin, value in parsing.json_values(source):
        yield from _unwrapped(origin, value, names)


def read_csv(source: Source, options: ReadOptions) -> Iterator[Located]:
    role = options.needed_role
    names = options.fields.names(role)
    return table_rows(source, [names], f"a {names[0]!r} column; name it with --{role}-field")


def read_parquet(source: Source, options: ReadOptions) -> Iterator[Located]:
    return parsing.parquet_rows(source, source.path)


def _unwrapped(origin: str, value: Any, text_names: Sequence[str]) -> list[Located]:
    """The records of an object such as {"version": 2, "data": [...]}; any other value is a record itself."""
    keys = set(map(field_key, value)) if isinstance(value, dict) else set()
    is_group = "documents" in keys and not keys.isdisjoint(("id", "query", "summary"))
    if keys and keys.isdisjoint(text_names) and not is_group:
        lists = [
            item for item in value.values() if isinstance(item, list) and item and isinstance(item[0], dict)
        ]
        if len(lists) == 1:
            return [(f"{origin}: item {number}", item) for number, item in enumerate(lists[0], 1)]
    return [(origin, value)]
