"""A test set, and what each system wrote for it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple


@dataclass(slots=True)
class GoldExample:
    """One document of a test set, with its references."""

    id: str
    references: Sequence[str]
    origin: str
    text: str = ""
    language: str = ""
    # The start of the document, which tells its language better than a short reference does.
    opening: str = ""
    query: str = ""
    # Its references came as one list, which may as well have been meant as the sentences of one.
    is_listed: bool = False
    # The row that it counts in: its language, unless that was detected in a file of mixed languages.
    group: str = ""


class Run(NamedTuple):
    """One summary for each example, in the examples' order, and its "file:line"."""

    summaries: Sequence[str]
    origins: Sequence[str]


class System(NamedTuple):
    name: str
    # Several where the system was trained or sampled several times.
    runs: list[Run]
