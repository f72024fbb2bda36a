"""Plain text and CNN/DailyMail stories. They mark no blocks: their layout shows those."""

import re

from polysumm.readers.source import Source
from polysumm.text.document import Document
from polysumm.text.marks import unwrap


def read_text(source: Source) -> Document:
    return Document(source.name, source.whole_text(), origin=source.name)


def read_story(source: Source) -> Document:
    text, *highlights = re.split(r"(?m)^@highlight[ \t]*$", source.whole_text())
    summary = "\n".join(unwrap(highlight.strip()) for highlight in highlights if highlight.strip())
    return Document(source.name, text.strip(), summary=summary or None, origin=source.name)
