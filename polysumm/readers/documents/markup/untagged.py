"""Authors type much that they could mark up: lists, captions, speakers' names, even headings.

So what a file marks as no more than a paragraph gets its kind from its look, as plain text does.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from polysumm.readers.documents.builder import Piece, build
from polysumm.readers.documents.transcripts.stamped import transcript_pieces
from polysumm.text.document import ADDED_KINDS, Block, Document, Kind
from polysumm.text.layout import guessed_blocks, link
from polysumm.text.layout.kinds import REFERENCES_HEADING, could_be_heading

# The `node` of a heading in a title's style.
TITLE = "title"
TEXT_KINDS = (Kind.PARAGRAPH, Kind.LIST_ITEM, Kind.HEADING)
# Longer headings than these are prose in a heading's style.
_LONGEST_HEADING = 300
_LONGEST_HEADING_WITH_A_STOP = 60


def document_from(pieces: Iterable[Piece], origin: str, title: str | None) -> Document:
    tidied = list(map(_tidied, pieces))
    if transcript := transcript_pieces(tidied):
        return build(transcript, origin, title)
    document = build(tidied, origin, title)
    return replace(document, blocks=tuple(_refined(document)))


def title_of(pieces: list[Piece]) -> str | None:
    """The heading at the top, if it has a title's style or is the only one of the first level."""
    texts = (piece for piece in pieces if piece.text and piece.kind in TEXT_KINDS)
    top = next(texts, None)
    if top is None or top.level != 1:
        return None
    is_title = top.node == TITLE or not any(piece.level == 1 for piece in texts)
    return " ".join(top.text.split()) if is_title else None


def is_heading_like(text: str) -> bool:
    return bool(text) and "\n" not in text and could_be_heading(text)


def _tidied(piece: Piece) -> Piece:
    if piece.kind is not Kind.HEADING:
        return piece
    text = " ".join(piece.text.split())
    longest = _LONGEST_HEADING_WITH_A_STOP if text.endswith((".", "。")) else _LONGEST_HEADING
    if len(text) > longest:
        return piece._replace(kind=Kind.PARAGRAPH, level=0)
    return piece._replace(text=text)


def _refined(document: Document) -> list[Block]:
    marks_headings = any(block.level for block in document.blocks)
    blocks: list[Block] = []
    in_references = False
    for marked, guesses in _with_guesses(document):
        if marked.kind in (Kind.HEADING, Kind.PARAGRAPH) and _opens_references(document.text, marked):
            in_references = True
        elif marked.kind is Kind.HEADING:
            in_references = False
        if not guesses or not _is_open_to_guesses(marked, guesses[0]):
            blocks.append(marked)
            continue
        for guess in guesses:
            start, end = max(guess.start, marked.start), min(guess.end, marked.end)
            if guess.start < start and blocks and blocks[-1].kind is guess.kind:
                blocks[-1] = blocks[-1]._replace(end=end)  # the words below a speaker's name or a bullet
            elif _is_believed(guess.kind, marked.kind, marks_headings, in_references):
                blocks.append(guess._replace(start=start, end=end, page=marked.page))
            else:
                blocks.append(marked._replace(start=start, end=end))
    link(blocks, document.text)
    return blocks


def _is_open_to_guesses(marked: Block, guess: Block) -> bool:
    """A heading is only if it is no more than a speaker's name, above what was said."""
    if marked.kind is Kind.HEADING:
        return guess.kind is Kind.TURN and guess.start == marked.start and guess.end > marked.end
    return marked.kind in (Kind.PARAGRAPH, Kind.LIST_ITEM)


def _opens_references(text: str, block: Block) -> bool:
    return block.end - block.start < 40 and bool(REFERENCES_HEADING.fullmatch(text, block.start, block.end))


def _is_believed(guess: Kind, marked: Kind, marks_headings: bool, in_references: bool) -> bool:
    if guess is Kind.REFERENCE:
        return in_references
    if marked is Kind.LIST_ITEM:
        return guess is Kind.TURN
    return guess is not Kind.CODE and not (guess is Kind.HEADING and marks_headings)


def _with_guesses(document: Document) -> Iterator[tuple[Block, list[Block]]]:
    """Each marked block, with the blocks that the layout shows in its place."""
    guesses = guessed_blocks(_without_additions(document))
    first = 0
    for marked in document.blocks:
        while first < len(guesses) and guesses[first].end <= marked.start:
            first += 1
        last = first
        while last < len(guesses) and guesses[last].start < marked.end:
            last += 1
        yield marked, guesses[first:last]


def _without_additions(document: Document) -> Document:
    """With spaces in place of quoted replies and the like, which have another layout and need no guess."""
    parts: list[str] = []
    end = 0
    for block in document.blocks:
        if block.kind in ADDED_KINDS:
            parts += document.text[end : block.start], " " * (block.end - block.start)
            end = block.end
    return replace(document, text="".join(parts) + document.text[end:]) if parts else document
