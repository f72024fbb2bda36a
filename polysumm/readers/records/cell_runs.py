"""Struck-out and raised parts of a spreadsheet's cells. Its library joins a cell's runs as plain text.

So the library is given a copy of the file in which such runs bear the marks of `markup.inline`.
"""

import re
from collections.abc import Callable
from typing import Any

from lxml import etree

from polysumm.readers.documents.markup.inline import NOTE_MARK, shifted
from polysumm.readers.documents.markup.package import Package
from polysumm.readers.documents.office.opendocument_styles import Look, OpenDocumentStyles

_EXCEL_PART = re.compile(r"xl/(?:sharedstrings|worksheets/\w+)\.xml")


def with_marked_runs(package: Package) -> bytes | None:
    """None if the file has no such runs."""
    marked = {}
    for part in package:
        if _EXCEL_PART.fullmatch(part) and re.search(rb"[<:](?:strike|vertAlign)[ />]", package.read(part)):
            marked[part] = _marked(package.xml(part), _mark_excel_runs)
        elif part == "content.xml" and b":span " in package.read(part):
            marked[part] = _marked(package.xml(part), _mark_spans)
    return package.with_parts(marked) if marked else None


def _marked(root: Any, mark: Callable[[Any], None]) -> bytes:
    mark(root)
    return etree.tostring(root, encoding="utf-8")


def _mark_excel_runs(root: Any) -> None:
    for run in root.iter("{*}r"):
        text, strike, shift = (run.find(path) for path in ("{*}t", "*/{*}strike", "*/{*}vertAlign"))
        if text is None:
            continue
        if strike is not None and strike.get("val") not in ("0", "false"):
            text.text = NOTE_MARK
        elif shift is not None:
            text.text = shifted(text.text or "", shift.get("val"))


def _mark_spans(root: Any) -> None:
    styles = OpenDocumentStyles([root])
    for span in list(root.iter("{*}span")):
        look = styles.of(span, Look())
        if look.is_struck:
            span.clear(keep_tail=True)
            span.text = NOTE_MARK
        elif span.text:
            span.text = shifted(span.text, look.position)
