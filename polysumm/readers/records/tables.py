"""The header of a table and the records below it, whatever file the cells come from."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from polysumm.errors import PolysummError
from polysumm.readers.records.parsing import Located, field_key
from polysumm.text.marks import ends_sentence

ROWS_ABOVE_HEADER = 50
# A header has one name out of each of these groups, as `field_key` spells them.
Wanted = Sequence[Collection[str]]

_NUMBER = re.compile(r"[-+]?[\d.,]+")


class Row(dict[str, str]):
    """Cells by the `field_key` of their headings. `columns` has them all, by the headings as written."""

    columns: tuple[tuple[str, str], ...]


class Header(NamedTuple):
    position: int
    names: list[str]
    # It holds only names, and the rows below fit it and have prose where it promises.
    is_convincing: bool


def table_records(
    rows: Iterable[tuple[int, list[str]]], name: str, wanted: Wanted
) -> Iterator[Located] | None:
    """The records of the table `name`, from its numbered rows. None if it has rows but no header."""
    remaining = iter(rows)
    start = list(islice(remaining, ROWS_ABOVE_HEADER))
    width = max((len(cells) for _, cells in start), default=0)
    padded = [cells + [""] * (width - len(cells)) for _, cells in start]
    header = best_header(possible_headers(padded, wanted))
    if not header:
        return None if start else iter(())
    # Columns with no name are kept, but neither an empty margin nor all as far as a stray cell beside it.
    named = _width(header.names)
    inside = [cells for cells in padded[header.position :] if any(cells[:named])]
    filled = [column for column in range(width) if any(cells[column] for cells in inside)]
    columns = slice(filled[0], filled[-1] + 1)
    numbered = chain(start[header.position :], remaining)
    located = ((f"{name}: row {number}", cells[columns]) for number, cells in numbered)
    origin, _ = next(located)
    return records_below(header.names[columns], origin, located, wanted)


def records_below(
    names: list[str], origin: str, rows: Iterable[Located], wanted: Wanted
) -> Iterator[Located]:
    """A `Row` for each list of cells under the header `names`, which is at `origin`. Errors pass through."""
    keys = list(map(field_key, names))
    if repeated := [name for group in wanted for name in group if keys.count(name) > 1]:
        raise PolysummError(f"{origin}: two columns are named {repeated[0]!r}")
    for place, cells in rows:
        if isinstance(cells, PolysummError):
            yield place, cells
        elif not _is_blank(cells) and not _repeats(keys, cells):
            padded = cells if len(cells) >= len(names) else [*cells, *[""] * (len(names) - len(cells))]
            row = Row(zip(keys, padded, strict=False))
            row.columns = tuple(zip(names, padded, strict=False))
            yield place, row


def possible_headers(rows: Sequence[Sequence[str]], wanted: Wanted) -> Iterator[Header]:
    """Leaves out a row of data that holds a column's name, such as "article" in a column of types."""
    widest_above = 0
    for position, cells in enumerate(rows):
        keys = list(map(field_key, cells))
        if all(any(key in group for key in keys) for group in wanted):
            columns = [column for column, key in enumerate(keys) if key in wanted[0]]
            others = [cell.strip() for column, cell in enumerate(cells) if column not in columns]
            below = [row for row in rows[position + 1 :] if _width(row)]
            # A header is wanted for a column of texts, or else for several columns of any kind.
            heads_prose = any(is_prose(row[at]) for row in below for at in columns if at < len(row))
            is_specific = len(wanted) > 1
            holds_prose = any(map(is_prose, others))
            only_names = not holds_prose and not any(map(_NUMBER.fullmatch, others))
            fitting = [row for row in below if _width(cells) <= len(row) <= len(cells)]
            is_convincing = only_names and len(fitting) > len(below) / 2 and (heads_prose or is_specific)
            opens_table = _width(cells) > widest_above and (heads_prose or not holds_prose)
            if opens_table or is_convincing or is_specific:
                yield Header(position, [cell.strip() for cell in cells], is_convincing)
        widest_above = max(widest_above, _width(cells))


def best_header(headers: Iterable[Header]) -> Header | None:
    """The first, unless that is a title or a note, such as "Content", above a convincing one."""
    best = None
    for header in sorted(headers, key=lambda header: (header.position, -len(header.names))):
        if best is None or (header.is_convincing and _displaces(header, best)):
            best = header
    return best


def _displaces(header: Header, earlier: Header) -> bool:
    known = set(map(field_key, earlier.names))
    is_new = not known.issuperset(map(field_key, header.names))
    return is_new and header.position > earlier.position and _width(header.names) >= _width(earlier.names)


def _is_blank(cells: Sequence[str]) -> bool:
    """A table that was copied from a chat or a Markdown file ends with a code fence."""
    return "".join(cells).strip() in ("", "```")


def _repeats(keys: list[str], cells: Sequence[str]) -> bool:
    """Concatenated files have their header again."""
    return len(cells[0]) < 200 and field_key(cells[0]) == keys[0] and list(map(field_key, cells)) == keys


def _width(cells: Sequence[str]) -> int:
    return max((column for column, cell in enumerate(cells, 1) if cell.strip()), default=0)


def is_prose(cell: str) -> bool:
    return ends_sentence(cell.rstrip()) or len(cell.split()) >= 5 or len(cell) > 60
