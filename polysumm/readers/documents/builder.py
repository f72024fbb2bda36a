"""Turn the pieces that a reader finds in a file into a document's text and blocks."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from polysumm.readers.source import MOST_CHARACTERS, too_long
from polysumm.text.document import Block, Document, Kind
from polysumm.text.marks import joiner


class Piece(NamedTuple):
    """A `Block` with its text in place of a span."""

    text: str
    kind: Kind = Kind.PARAGRAPH
    level: int = 0
    page: int | None = None
    time: float | None = None
    speaker: str | None = None
    continues: bool = False
    end_time: float | None = None
    # The blank space before a piece that continues: "" inside a word. None leaves it to the script.
    joint: str | None = None
    # For a reader's own use: where in its file the piece stands.
    node: Any = None


def build(pieces: Iterable[Piece], origin: str, title: str | None = None) -> Document:
    """A document with an empty line between its blocks, except where one continues another.

    Blank pieces are dropped. So is the title at the top, which is no sentence, unless there is nothing else.
    """
    parts: list[str] = []
    blocks: list[Block] = []
    end = 0
    for piece in _without_title(_trimmed(pieces, origin), title):
        continues = piece.continues and bool(blocks)
        if not blocks:
            gap = ""
        elif not continues:
            gap = "\n\n"
        else:
            gap = joiner(parts[-1], piece.text) if piece.joint is None else piece.joint
        start = end + len(gap)
        end = start + len(piece.text)
        parts += gap, piece.text
        place = piece.page, piece.time, piece.speaker
        blocks.append(Block(start, end, piece.kind, piece.level, *place, continues, piece.end_time))
    return Document(origin, "".join(parts), title=title or None, origin=origin, blocks=tuple(blocks))


def _trimmed(pieces: Iterable[Piece], origin: str) -> list[Piece]:
    kept = []
    size = 0
    for piece in pieces:
        text = piece.text.strip()
        if not text.strip("\u200b\u200c\u200d\u2060\ufeff "):
            continue
        size += len(text)
        if size > MOST_CHARACTERS:
            raise too_long(origin)
        kept.append(piece if text is piece.text else piece._replace(text=text))
    return kept


def _without_title(pieces: list[Piece], title: str | None) -> list[Piece]:
    for index, piece in enumerate(pieces):
        if piece.text == title and piece.kind not in (Kind.CONTENTS, Kind.NOTICE) and len(pieces) > 1:
            return pieces[:index] + pieces[index + 1 :]
        if piece.kind is Kind.PARAGRAPH:
            break
    return pieces
