"""Times that play a recording, if it lies beside the page. player.js does the playing."""

import re
from pathlib import PurePath

from polysumm.text.document import Document
from polysumm.text.printing import clock
from polysumm.writers.markup import escaped


def time_html(document: Document, seconds: float) -> str:
    name = _relative_name(document)
    recording = f' data-file="{escaped(name)}"' if name else ""
    return f'<time datetime="PT{seconds:.2f}S"{recording}>{clock(seconds)}</time>'


def _relative_name(document: Document) -> str | None:
    """Of the file that it was read from, which is the recording or shares its name."""
    if not document.file or document.file == "stdin" or "://" in document.file:
        return None
    path = PurePath(re.sub(r"#\d+$", "", document.file))  # a file that was named twice
    return path.name if path.anchor or ".." in path.parts else path.as_posix()
