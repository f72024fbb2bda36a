"""A summary's draft on a terminal, which grows while a model writes and then gives way to the summary."""

import logging
import os
import shutil
import sys
import textwrap
import threading
from collections.abc import Callable, Iterator
from typing import Any

from polysumm.support.console import printable
from polysumm.text.summary import Summary

_UP, _ERASE_BELOW = "\x1b[{}A", "\r\x1b[J"
# While a row is written, the terminal may not wrap it, or the rows could not be counted.
_NO_WRAPPING, _WRAPPING = "\x1b[?7l", "\x1b[?7h"


class Draft:
    def __init__(self) -> None:
        self._rows: list[str] = []
        self._lock = threading.RLock()

    def show(self, text: str) -> None:
        """Only the rows that have changed are written again. The cursor stays at the end of the last."""
        rows = _rows_of(text)
        with self._lock:
            if rows == self._rows:
                return
            kept = 0
            while kept + 1 < min(len(rows), len(self._rows)) and rows[kept] == self._rows[kept]:
                kept += 1
            shown, wanted = "\n".join(self._rows[kept:]), "\n".join(rows[kept:])
            if wanted.startswith(shown):
                change = wanted.removeprefix(shown)
            else:
                up = shown.count("\n")
                change = (_UP.format(up) if up else "") + _ERASE_BELOW + wanted
            sys.stdout.write(_NO_WRAPPING + change + _WRAPPING)
            sys.stdout.flush()
            self._rows = rows

    def erase(self) -> None:
        self.show("")

    def write(self, message: str) -> None:
        """As the log's stream, so that no message lands in the draft."""
        with self._lock:
            self.erase()
            sys.stderr.write(message)
            sys.stderr.flush()


def with_drafts(stream: Callable[[Callable[[str], None] | None], Iterator[Summary]]) -> Iterator[Summary]:
    """`stream` takes a function that watches its drafts. They need a terminal that moves its cursor."""
    is_old_console = os.name == "nt" and "WT_SESSION" not in os.environ
    if not sys.stdout.isatty() or os.environ.get("TERM") == "dumb" or is_old_console:
        yield from stream(None)
        return
    draft: Any = Draft()
    handlers = [each for each in logging.root.handlers if isinstance(each, logging.StreamHandler)]
    streams = [handler.setStream(draft) for handler in handlers]
    try:
        for summary in stream(draft.show):
            draft.erase()
            yield summary
    finally:
        draft.erase()
        for handler, before in zip(handlers, streams, strict=True):
            handler.setStream(before)


def _rows_of(text: str) -> list[str]:
    """The last rows, as many as the screen holds, since the cursor cannot go back beyond its top."""
    from tqdm.utils import disp_len

    columns, height = shutil.get_terminal_size()
    rows = []
    for line in printable(text).splitlines():
        is_wide = disp_len(line) > 1.1 * len(line)
        rows += textwrap.wrap(line, max((columns - 1) // (2 if is_wide else 1), 1))
    return rows[-max(height - 1, 1) :]
