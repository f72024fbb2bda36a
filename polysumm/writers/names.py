"""What a reader calls a document: a file by its name, a row by file and id, a message by sender and date."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime
from pathlib import PurePath

from polysumm.text.document import Document
from polysumm.text.summary import Summary
from polysumm.writers.wording import counted

_SLASH = f"[{re.escape(os.sep + (os.altsep or ''))}]"
# Between two parts of a path as it may be typed: "a/b", "a//b" or "a/./b".
_SEPARATOR = re.compile(rf"{_SLASH}(?:\.?{_SLASH})*")


class PathShortener:
    """Drops the folders from the given paths, but for the last few if the names alone would be the same."""

    def __init__(self, paths: Iterable[str]) -> None:
        split = {_parts(path) for path in set(paths) if "://" not in path}
        kept = 1
        while len({parts[-kept:] for parts in split}) < len(split):
            kept += 1
        folders = {parts[:-kept] for parts in split if len(parts) > kept}
        patterns = [
            "".join(re.escape(part) + _SEPARATOR.pattern for part in folder)
            for folder in sorted(folders, key=len, reverse=True)
        ]
        # A path starts a word, perhaps in quotation marks or brackets.
        self._folder = re.compile(rf"""(?<![^\s"'(])(?:\.{_SLASH})?(?:{"|".join(patterns)})(?=\S)""")

    def text(self, text: str) -> str:
        return self._folder.sub("", text)

    def document(self, document: Document) -> Document:
        id = self.text(document.id)
        file = document.file and self.text(document.file)
        members = tuple(map(self.document, document.documents))
        return replace(document, id=id, file=file, documents=members)

    def summary(self, summary: Summary) -> Summary:
        """In a group's outline, a source's id may stand as a heading."""
        outline = tuple(
            replace(each, heading=each.heading and self.text(each.heading)) for each in summary.outline
        )
        return replace(summary, document=self.document(summary.document), outline=outline)


def _parts(path: str) -> tuple[str, ...]:
    """The first is empty if the path starts with a slash."""
    return tuple(_SEPARATOR.split(str(PurePath(path))))


def document_name(document: Document, with_time: bool = False) -> str:
    name = document.author or _located_id(document)
    if document.date is None:
        return name
    has_time = with_time and isinstance(document.date, datetime)
    layout = "%Y-%m-%d %H:%M" if has_time else "%Y-%m-%d"
    return f"{name}, {document.date:{layout}}"


def _located_id(document: Document) -> str:
    id, file = document.id, document.file
    if file is None:
        return f"document {id}" if id.isdecimal() else id
    has_file = id == file or id.startswith(f"{file}:")
    return id if has_file else f"{file}:{id}"


def title_of(document: Document) -> str:
    if document.title:
        return document.title
    # The ids of standard input and of a --combine group tell a reader nothing.
    if document.id == "stdin":
        return "Summary"
    if document.id == "combined" and document.documents:
        return f"Summary of {counted(len(document.documents), 'document')}"
    return document_name(document)


def source_names(members: Sequence[Document]) -> list[str]:
    """A name for each member of a group, and no two the same."""
    shortener = PathShortener(member.file for member in members if member.file)
    members = list(map(shortener.document, members))
    names = list(map(document_name, members))
    for number in _repeated(names):
        names[number] = document_name(members[number], with_time=True)
    for number in _repeated(names):
        if members[number].author:
            names[number] += f" ({_located_id(members[number])})"
    for number in _repeated(names):
        names[number] += f" (source {number + 1})"
    return names


def _repeated(names: list[str]) -> list[int]:
    counts = Counter(names)
    return [number for number, name in enumerate(names) if counts[name] > 1]
