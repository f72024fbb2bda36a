"""Titles' and subtitles' styles, as writers really use them."""

from polysumm.readers.documents.builder import Piece
from polysumm.readers.documents.markup.untagged import TITLE
from polysumm.text.document import Kind
from polysumm.text.marks import ends_sentence


def with_tidy_titles(pieces: list[Piece]) -> list[Piece]:
    """A title that is typed as several paragraphs is one. Below the first prose, a subtitle is a heading."""
    tidy: list[Piece] = []
    follows_prose = False
    for piece in pieces:
        if not piece.text:
            continue
        if piece.node == TITLE and len(tidy) == 1 and tidy[0].node == TITLE and tidy[0].page == piece.page:
            tidy[0] = piece._replace(text=f"{tidy[0].text} {piece.text}")
        elif piece.kind is Kind.ASIDE and follows_prose and piece.page is None:
            tidy.append(piece._replace(kind=Kind.HEADING))
        else:
            tidy.append(piece)
        follows_prose = follows_prose or (piece.kind is Kind.PARAGRAPH and ends_sentence(piece.text))
    return tidy
