"""What only several records show: a field that is not their text after all, and rows that have none."""

import logging
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from polysumm.errors import PolysummError
from polysumm.readers import ReadOptions
from polysumm.readers.records.fields import NO_DOCUMENT
from polysumm.readers.records.parsing import Located
from polysumm.readers.records.roles import CERTAIN_NAMES, Field, either, fields_by_role
from polysumm.readers.records.tables import Row, is_prose
from polysumm.readers.records.values import VISIBLE

logger = logging.getLogger(__name__)

_RECORDS_COMPARED = 20
_ADDRESS = re.compile(r"[!-~]{40,}")
_WORD = re.compile(r"[^\W\d]{4}")
_TOTAL = re.compile(
    r"(?i)(?:grand |sub-?)?(?:total[es]?|totaal|sum|summe|summa|suma|gesamt\w*|razem|toplam|итого|всего"
    r"|[合总總小][计計]|합계|average|mean|count):?"
)


def with_checked_text_field(records: Iterable[Located], options: ReadOptions) -> Iterator[Located]:
    """A field such as "review" or "source" may hold ratings or names, beside one that holds the sentences."""
    remaining = iter(records)
    first: list[Located] = []
    doubt = None
    is_named = options.fields.text or not options.require_text
    for origin, record in islice(remaining, 0 if is_named else _RECORDS_COMPARED):
        first.append((origin, record))
        if not (found := _text_field(record, options)):
            continue
        field, unused = found
        if field.name in CERTAIN_NAMES or _holds_text(record[field.key]):
            doubt = None
            break
        rivals = (key for key in unused if isinstance(record[key], str) and _holds_text(record[key]))
        if doubt is None and (rival := next(rivals, None)) is not None:
            doubt = either(field.key, rival, origin)
    if doubt:
        raise doubt
    return chain(first, remaining)


def rows_with_text(rows: Iterable[Located], name: str, options: ReadOptions) -> Iterator[Located]:
    """A blank answer or a total is no fault of a table. It gives no document, but keeps its number."""
    if not options.require_text:
        yield from rows
        return
    count = blanks = totals = 0
    for count, (origin, row) in enumerate(with_checked_text_field(rows, options), 1):  # noqa: B007
        if isinstance(row, Row) and _is_total(row):
            totals += 1
            row = NO_DOCUMENT
        elif isinstance(row, Row) and _is_blank(row, options):
            blanks += 1
            row = NO_DOCUMENT
        yield origin, row
    if count and blanks + totals == count:
        raise PolysummError(f"{name}: no row has any text")
    if blanks:
        logger.warning("%s: passed over %d of %d rows, whose text is blank", name, blanks, count)
    if totals:
        logger.warning("%s: passed over %s of totals", name, "a row" if totals == 1 else f"{totals} rows")


def _text_field(record: Any, options: ReadOptions) -> tuple[Field, list[Any]] | None:
    """With the keys that have no role. None for a bad record, which is told of when it is read."""
    if not isinstance(record, dict):
        return None
    try:
        _, taken = fields_by_role(record, options.fields, "")
    except PolysummError:
        return None
    used = [field.key for field in taken.values()]
    return (taken["text"], [key for key in record if key not in used]) if "text" in taken else None


def _holds_text(value: Any) -> bool:
    if isinstance(value, str):
        return is_prose(value) and not _ADDRESS.fullmatch(value)
    return isinstance(value, list | dict)


def _is_blank(row: Row, options: ReadOptions) -> bool:
    if all(map(str.strip, row.values())):
        return False
    found = _text_field(row, options)
    return found is not None and not VISIBLE.search(row[found[0].key])


def _is_total(row: Row) -> bool:
    label = next(filter(None, row.values()), "")
    if len(label) > 20 or not _TOTAL.fullmatch(label.strip()):
        return False
    figures = [cell for cell in row.values() if cell.strip() and cell is not label]
    return bool(figures) and not any(_WORD.search(figure) for figure in figures)
