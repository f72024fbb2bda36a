"""One sheet of a workbook, whatever its format."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from polysumm.errors import PolysummError

MOST_CELLS = 20_000_000


@dataclass
class Sheet:
    name: str
    # Each row's number, from 1, and its cells. An empty row may be left out.
    rows: Iterable[tuple[int, list[str]]] = ()
    # These fill as the rows are read. Columns count from 0.
    hidden_columns: set[int] = field(default_factory=set)
    hidden_rows: set[int] = field(default_factory=set)

    def shown_rows(self) -> Iterator[tuple[int, list[str]]]:
        for number, cells in self.rows:
            if self.hidden_columns:
                cells = [cell for column, cell in enumerate(cells) if column not in self.hidden_columns]
            if number not in self.hidden_rows and any(cells):
                yield number, cells


def too_many_cells(name: str) -> PolysummError:
    return PolysummError(f"{name}: a sheet spans more than {MOST_CELLS:,} cells; save it as CSV")
