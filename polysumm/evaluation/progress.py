"""A progress bar that costs nothing where nobody sees it."""

import sys
from collections.abc import Iterable
from typing import TypeVar

from polysumm.support.console import progress

Item = TypeVar("Item")


def counted(items: Iterable[Item], total: int | None, title: str) -> Iterable[Item]:
    # Importing the bar takes as long as scoring a thousand summaries.
    return progress(items, total=total, desc=title, unit=" documents") if sys.stderr.isatty() else items
