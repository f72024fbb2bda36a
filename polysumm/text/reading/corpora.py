"""The readers of JSON Lines, JSON, CSV and Parquet, as the table of formats calls them."""

from collections.abc import Iterator, Sequence
from typing import Any

from polysumm.text.reading import ReadOptions, records
from polysumm.text.reading.records import Located, field_key
from polysumm.text.reading.source import Source


def read_json_lines(source: Source, options: ReadOptions) -> Iterator[Located]:
    return records.json_lines(source)


def read_json(source: Source, options: ReadOptions) -> Iterator[Located]:
    names = options.fields.names(options.needed_role)
    for origin, value in records.json_values(source):
        yield from _unwrapped(origin, value, names)


def read_csv(source: Source, options: ReadOptions) -> Iterator[Located]:
    role = options.needed_role
    names = options.fields.names(role)
    return records.table_rows(source, [names], f"a {names[0]!r} column; name it with --{role}-field")


def read_parquet(source: Source, options: ReadOptions) -> Iterator[Located]:
    return records.parquet_rows(source, source.path)


def _unwrapped(origin: str, value: Any, text_names: Sequence[str]) -> list[Located]:
    """The records of an object such as {"version": 2, "data": [...]}; any other value is a record itself."""
    if isinstance(value, dict) and not any(field_key(name) in text_names for name in value):
        lists = [
            item for item in value.values() if isinstance(item, list) and item and isinstance(item[0], dict)
        ]
        if len(lists) == 1:
            return [(f"{origin}: item {number}", item) for number, item in enumerate(lists[0], 1)]
    return [(origin, value)]
