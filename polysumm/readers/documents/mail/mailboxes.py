"""A mailbox, one message at a time. The standard library's reader needs a file on disk, and no gzip."""

import codecs
import re
from collections.abc import Iterator
from itertools import chain, pairwise

from polysumm.readers import ReadOptions
from polysumm.readers.documents.mail.messages import document_of
from polysumm.readers.documents.mail.mime import parsed
from polysumm.readers.records.parsing import Located
from polysumm.readers.source import MOST_BYTES, Source, too_many_bytes, unreadable

_HEADER = re.compile(rb"[\w-]+: ")
_DATE = re.compile(rb"\d:\d\d.{1,20}\d{4}|\d{4}.{1,20}\d:\d\d")
# Thunderbird's status is a hexadecimal number, in which 8 stands for a deleted message.
_DELETED = re.compile(r"(?i)[\da-f]{3}[89a-f]")


def read_mailbox(source: Source, options: ReadOptions) -> Iterator[Located]:
    for number, content in _messages(source):
        origin = f"{source.name}:{number}"
        try:
            message = parsed(content)
            # Mail programs only mark what is deleted, until the mailbox is compacted.
            if _DELETED.match(str(message["X-Mozilla-Status"])) or "D" in str(message["X-Status"]):
                continue
            yield origin, document_of(message, origin)
        except Exception as error:
            yield origin, unreadable(origin, error)


def _messages(source: Source) -> Iterator[tuple[int, bytes]]:
    """Each message after the number of its first line."""
    lines: list[bytes] = []
    first, size = 1, 0
    for number, (line, following) in enumerate(pairwise(chain(source.byte_lines(), [b""])), 1):
        if _is_separator(line, lines[-1] if lines else b"", following):
            if any(map(bytes.strip, lines)):
                yield first, b"".join(lines)
            lines, first, size = [], number, 0
            continue
        # A mailbox protects a line that starts with "From " by a ">".
        lines.append(line[1:] if line.startswith(b">From ") else line)
        size += len(line)
        if size > MOST_BYTES:
            raise too_many_bytes(f"{source.name}:{first}")
    if any(map(bytes.strip, lines)):
        yield first, b"".join(lines)


def _is_separator(line: bytes, previous: bytes, following: bytes) -> bool:
    if not line.removeprefix(codecs.BOM_UTF8).startswith(b"From ") or not _HEADER.match(following):
        return False
    return bool(_DATE.search(line)) or (not previous.strip() and (b"@" in line or len(line.split()) <= 2))
