"""The article in a web page."""

import json
import re
from contextlib import suppress
from typing import Any

from polysumm.readers.documents.builder import Piece
from polysumm.readers.documents.markup.untagged import document_from, title_of
from polysumm.readers.documents.web.extractor import chosen_among
from polysumm.readers.documents.web.parsing import parse_html
from polysumm.readers.documents.web.places import Places, is_appended, is_in_section
from polysumm.readers.documents.web.walk import pieces_of
from polysumm.readers.source import Source
from polysumm.text.document import Document, Kind

_SHORTEST_ARTICLE = 200
_ARTICLE_BODY = re.compile(r'"articleBody"\s*:\s*("(?:[^"\\]|\\.){200,}+")')
_PROSE = (Kind.PARAGRAPH, Kind.LIST_ITEM)


def read_page(source: Source) -> Document:
    return article_of(source.whole_text(strict=False), source.name)


def article_of(markup: str, origin: str) -> Document:
    tree = parse_html(markup, origin)
    pieces = pieces_of(tree, is_web_page=True)
    if not any(piece.kind in _PROSE for piece in pieces):
        pieces = pieces_of(tree)
    article = _article(pieces, tree)
    title = _title(pieces, article, tree)
    if sum(len(piece.text) for piece in article if piece.kind in _PROSE) < _SHORTEST_ARTICLE:
        article = _written_by_script(tree, origin) or article
    return document_from(article, origin, title)


def _written_by_script(tree: Any, origin: str) -> list[Piece]:
    """A page that a script fills often has its text in the data for search engines."""
    for script in tree.iterfind(".//script[@type='application/ld+json']"):
        if body := _ARTICLE_BODY.search(script.text or ""):
            with suppress(json.JSONDecodeError):
                markup = json.loads(body[1], strict=False).replace("\n", "<br>")
                return pieces_of(parse_html(markup, origin))
    return []


def _title(pieces: list[Piece], article: list[Piece], tree: Any) -> str:
    """A heading, if one is the title, since the page's own title often has the site's name in it too."""
    page_title = " ".join((tree.findtext(".//title") or "").split())
    headings = [" ".join(piece.text.split()) for piece in pieces if piece.level == 1]
    if repeated := [heading for heading in headings if page_title.startswith(heading)]:
        return max(repeated, key=len)
    # A kicker or a date may stand above the title.
    start = next((at for at, piece in enumerate(article) if piece.level == 1 or len(piece.text) > 80), 0)
    return title_of(article[start:]) or page_title


def _article(pieces: list[Piece], tree: Any) -> list[Piece]:
    """What trafilatura keeps, what stands in the same kind of place, and the non-prose in between."""
    places = list(map(Places(by_ids=True).of, pieces))
    if len(set(places)) <= 1 and not any(map(_is_links, pieces)):
        return pieces
    chosen = chosen_among(pieces, tree)
    prose = [index for index in chosen if pieces[index].kind in _PROSE]
    if not prose:
        return pieces
    first, last = min(prose), max(prose)
    examples = [index for index in prose if not _is_links(pieces[index])]
    # Inside the article, an id is only the target of a link.
    rough_places = list(map(Places(by_ids=False).of, pieces))
    is_roughly_alike = _alike(pieces, rough_places, examples)
    # So it is everywhere, if the article itself has parts that differ only in their ids.
    paragraphs = [index for index in examples if pieces[index].kind is Kind.PARAGRAPH]
    has_parts = len({places[at] for at in paragraphs}) > len({rough_places[at] for at in paragraphs})
    is_alike = is_roughly_alike if has_parts else _alike(pieces, places, examples)
    kept = set()
    for index, piece in enumerate(pieces):
        if first <= index <= last:
            is_kept = index in chosen or is_roughly_alike[index] or is_in_section(piece.node.element)
        elif _is_links(piece):
            is_kept = index in chosen and piece.kind is Kind.HEADING
        else:
            is_kept = index in chosen or (is_alike[index] and not is_appended(piece.node.element))
        if is_kept:
            kept.add(index)
    return _with_what_lies_between(pieces, kept)


def _alike(pieces: list[Piece], places: list[tuple[int, str]], examples: list[int]) -> list[bool]:
    """For each piece, whether it stands in the same kind of place as one of the examples."""
    homes = {places[index] for index in examples}
    divisions = {division for division, _ in homes}
    # Captions, notes and headings have classes of their own.
    return [
        place in homes if piece.kind is Kind.PARAGRAPH else place[0] in divisions
        for piece, place in zip(pieces, places, strict=True)
    ]


def _with_what_lies_between(pieces: list[Piece], kept: set[int]) -> list[Piece]:
    """Inside the article only links are lost. Other prose there, such as an advertisement, is an aside."""
    start, end = min(kept), max(kept)
    article = []
    for index, piece in enumerate(pieces[start:], start):
        is_note = piece.kind in (Kind.FOOTNOTE, Kind.REFERENCE)
        is_text = piece.kind in (*_PROSE, Kind.ASIDE)
        if index in kept or is_note or (index < end and not is_text):
            article.append(piece)
        elif index < end and not _is_links(piece):
            article.append(piece._replace(kind=Kind.ASIDE))
    return article


def _is_links(piece: Piece) -> bool:
    return piece.node.linked > 0.5
