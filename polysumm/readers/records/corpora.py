"""The readers of JSON Lines, JSON, CSV and Parquet, as the table of formats calls them."""

from collections.abc import Iterator, Sequence
from typing import Any

from polysumm.readers import ReadOptions
from polysumm.readers.records import parsing
from polysumm.readers.records.delimited import table_rows
from polysumm.readers.records.parsing import Located, field_key
from polysumm.readers.records.tables import is_prose
from polysumm.readers.records.text_field import rows_with_text, with_checked_text_field
from polysumm.readers.source import Source


def read_json_lines(source: Source, options: ReadOptions) -> Iterator[Located]:
    return with_checked_text_field(parsing.json_lines(source), options)


def read_json(source: Source, options: ReadOptions) -> Iterator[Located]:
    names = options.fields.names(options.needed_role)
    if source.start.lstrip().startswith("{"):
        # {"documents": [...]} is a corpus like any other, unless it has what only a group would have.
        names = tuple(name for name in names if name != "documents")
    records = (
        record for origin, value in parsing.json_values(source) for record in _unwrapped(origin, value, names)
    )
    return with_checked_text_field(records, options)


def read_csv(source: Source, options: ReadOptions) -> Iterator[Located]:
    role = options.needed_role
    names = options.fields.names(role)
    rows = table_rows(source, [names], f"a {names[0]!r} column; name it with --{role}-field")
    return rows_with_text(rows, source.name, options)


def read_parquet(source: Source, options: ReadOptions) -> Iterator[Located]:
    return with_checked_text_field(parsing.parquet_rows(source), options)


def _unwrapped(origin: str, value: Any, text_names: Sequence[str]) -> list[Located]:
    """The records of an object such as {"version": 2, "data": [...]}; any other value is a record itself."""
    keys = set(map(field_key, value)) if isinstance(value, dict) else set()
    is_group = "documents" in keys and not keys.isdisjoint(("id", "query", "summary"))
    if keys and keys.isdisjoint(text_names) and not is_group:
        lists = [item for item in value.values() if isinstance(item, list) and item]
        of_texts = [
            items for items in lists if any(isinstance(item, str) and is_prose(item) for item in items)
        ]
        lists = [items for items in lists if isinstance(items[0], dict)] or of_texts
        if len(lists) == 1:
            return [(f"{origin}: item {number}", item) for number, item in enumerate(lists[0], 1)]
    return [(origin, value)]
