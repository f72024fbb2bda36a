"""A document: its text, the blocks that the text is made of, and what a record says about it."""

import datetime
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple


class Kind(StrEnum):
    """Label sets store these values, so none may change."""

    PARAGRAPH = "paragraph"
    HEADING = "heading"
    LIST_ITEM = "list item"
    TURN = "turn"
    TABLE_ROW = "table row"
    CAPTION = "caption"
    FOOTNOTE = "footnote"
    FORMULA = "formula"
    CODE = "code"
    # An entry of a table of contents or of an index.
    CONTENTS = "contents"
    # An entry of a bibliography.
    REFERENCE = "reference"
    # What stands beside the text proper: authors, a copyright notice, a hatnote, a side box.
    ASIDE = "aside"
    # The greeting, name and address below a message.
    SIGNATURE = "signature"
    # An earlier message that a reply repeats, with the lines that introduce it.
    QUOTED_REPLY = "quoted reply"
    # What a program or a site adds to a text: a legal notice, a banner, a forwarded message's header.
    NOTICE = "notice"
    # A table's row that sums up the others.
    TOTAL = "total"


# What was added to the text proper. Only a query brings such a block into a summary.
ADDED_KINDS = frozenset({Kind.SIGNATURE, Kind.QUOTED_REPLY, Kind.NOTICE, Kind.TOTAL})


class Block(NamedTuple):
    """The span `document.text[start:end]`. Blocks are in order, and only blank space lies between them."""

    start: int
    end: int
    kind: Kind = Kind.PARAGRAPH
    # A heading's depth, from 1; 0 where it is not known.
    level: int = 0
    # Of a PDF or a presentation, from 1.
    page: int | None = None
    # In seconds from the start of a recording.
    time: float | None = None
    speaker: str | None = None
    # The block before goes on here, on another page or in another cue, so a sentence may cross the joint.
    continues: bool = False
    # Where its cue ends, in seconds.
    end_time: float | None = None


class Sentence(NamedTuple):
    """`text` is exactly `document.text[start:end]`."""

    start: int
    end: int
    text: str


@dataclass(frozen=True)
class Document:
    id: str
    text: str
    language: str | None = None
    # Given only where the input came already split; `text` is then these, one a line.
    sentences: tuple[str, ...] | None = None
    summary: str | None = None
    title: str | None = None
    # References besides `summary`, where the input gave a list.
    other_summaries: tuple[str, ...] = ()
    # File and line, for error messages.
    origin: str = "the document"
    # As the file marks them. Empty for plain text, whose blocks `layout.blocks_of` finds.
    blocks: tuple[Block, ...] = ()
    # What the summary is to be about.
    query: str | None = None
    # The members of a group that gets one summary; `text` is then theirs, with an empty line between.
    documents: tuple["Document", ...] = ()
    # The row that it came from, by the table's own column names, for output that keeps them.
    columns: tuple[tuple[str, Any], ...] = ()
    # A message's sender: the name, or else the address.
    author: str | None = None
    # When a message was sent, in its sender's time zone, or a record's date.
    date: datetime.date | None = None
    # The name of the file that it was read from.
    file: str | None = None

    @property
    def sources(self) -> tuple["Document", ...]:
        """The documents that a summary of this one draws on."""
        return self.documents or (self,)
