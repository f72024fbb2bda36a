"""The refusal of a text that is too long, before its XML has taken gigabytes to parse."""

import re
from typing import Any

from polysumm.errors import PolysummError
from polysumm.readers.documents.markup.package import Package
from polysumm.readers.source import MOST_CHARACTERS, too_long
from polysumm.text.layout import MOST_PIECES

_TEXT = re.compile(rb">([^<\s][^<]*+| [^<\s][^<]*+)")
# An empty line follows each paragraph.
_MOST_PARAGRAPHS = MOST_PIECES // 2


def checked_xml(package: Package, part: str) -> Any:
    """The root of a part that holds a Word or LibreOffice document's text."""
    content = package.read(part)
    paragraphs = content.count(b"</w:p>") + content.count(b"</text:p>")
    cells = content.count(b"</w:tc>") + content.count(b"</table:table-cell>")
    if paragraphs - cells > _MOST_PARAGRAPHS:
        raise PolysummError(
            f"{package.name}: more than {_MOST_PARAGRAPHS:,} paragraphs; divide it into parts"
        )
    if len(content) > MOST_CHARACTERS:
        characters = 0
        for text in _TEXT.finditer(content):
            characters += len(text[1].decode(errors="ignore"))
            if characters > MOST_CHARACTERS:
                raise too_long(package.name)
    return package.xml(part)
