"""Plain text and CNN/DailyMail stories. They mark no blocks: their layout shows those."""

import re

from polysumm.readers.documents.builder import Piece, build
from polysumm.readers.documents.transcripts.stamped import transcript_pieces
from polysumm.readers.source import Source
from polysumm.text.document import Document
from polysumm.text.marks import unwrap


def read_text(source: Source) -> Document:
    text = source.whole_text()
    if transcript := transcript_pieces([Piece(text)]):
        return build(transcript, source.name)
    return Document(source.name, text, origin=source.name)


def read_story(source: Source) -> Document:
    text, *highlights = re.split(r"(?m)^@highlight[ \t]*$", source.whole_text())
    summary = "\n".join(unwrap(highlight.strip()) for highlight in highlights if highlight.strip())
    return Document(source.name, text.strip(), summary=summary or None, origin=source.name)
