"""The article in a web page."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from polysumm.readers.documents.builder import Piece
from polysumm.readers.documents.markup.untagged import document_from, title_of
from polysumm.readers.documents.web.extractor import chosen_among
from polysumm.readers.documents.web.parsing import parse_html
from polysumm.readers.documents.web.places import Places, is_appended, is_in_section, is_named_by_a_phrase
from polysumm.readers.documents.web.styles import Sheet
from polysumm.readers.documents.web.walk import pieces_of
from polysumm.readers.source import Source
from polysumm.text.document import Document, Kind

_SHORTEST_ARTICLE = 200
_ARTICLE_BODY = re.compile(r'"articleBody"\s*:\s*("(?:[^"\\]|\\.){200,}+")')
_PROSE = (Kind.PARAGRAPH, Kind.LIST_ITEM)


def read_page(source: Source) -> Document:
    return article_of(source.whole_text(strict=False), source.name)


def article_of(markup: str, origin: str, saved_sheets: Mapping[str, str] | None = None) -> Document:
    """`saved_sheets` are the style sheets that were saved with the page, by their addresses."""
    tree = parse_html(markup, origin)
    links = tree.xpath("//link[@rel='stylesheet' and not(@media='print')]/@href")
    sheets = [Sheet(saved_sheets[link]) for link in links if saved_sheets and link in saved_sheets]
    pieces = pieces_of(tree, sheets, is_web_page=True)
    if not any(piece.kind in _PROSE for piece in pieces):
        pieces = pieces_of(tree, sheets)
    marked = _with_the_site_marked(pieces, _article(pieces, tree))
    article = [piece for piece in marked if piece.kind is not Kind.NOTICE]
    title = _title(pieces, article, tree)
    if sum(len(piece.text) for piece in article if piece.kind in _PROSE) < _SHORTEST_ARTICLE:
        marked = _written_by_script(tree, origin) or marked
    return document_from(marked, origin, title)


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


def _article(pieces: list[Piece], tree: Any) -> set[int]:
    """The indices of the pieces that trafilatura keeps, and of those that stand in the same kind of place."""
    everything = set(range(len(pieces)))
    places = list(map(Places(by_ids=True).of, pieces))
    if len(set(places)) <= 1 and not any(map(_is_links, pieces)):
        return everything
    chosen = chosen_among(pieces, tree)
    prose = [index for index in chosen if pieces[index].kind in _PROSE]
    if not prose:
        return everything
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
            is_like = is_alike[index] or (
                is_roughly_alike[index] and is_named_by_a_phrase(piece.node.element)
            )
            is_kept = index in chosen or (is_like and not is_appended(piece.node.element))
        if is_kept:
            kept.add(index)
    return kept


def _alike(pieces: list[Piece], places: list[tuple[int, str]], examples: list[int]) -> list[bool]:
    """For each piece, whether it stands in the same kind of place as one of the examples."""
    homes = {places[index] for index in examples}
    divisions = {division for division, _ in homes}
    # Captions, notes and headings have classes of their own.
    return [
        place in homes if piece.kind is Kind.PARAGRAPH else place[0] in divisions
        for piece, place in zip(pieces, places, strict=True)
    ]


def _with_the_site_marked(pieces: list[Piece], article: set[int]) -> list[Piece]:
    """The rest of the page stays, as notices around the article and asides within it. Only menus are lost."""
    start, end = min(article, default=0), max(article, default=0)
    marked = []
    for index, piece in enumerate(pieces):
        is_within = start < index < end
        is_note = index > start and piece.kind in (Kind.FOOTNOTE, Kind.REFERENCE)
        is_headline = index == start - 1 and piece.kind is Kind.HEADING and not _is_links(piece)
        if (
            index in article
            or is_note
            or is_headline
            or (is_within and piece.kind not in (*_PROSE, Kind.ASIDE))
        ):
            marked.append(piece)
        elif _is_links(piece):
            continue
        elif is_within and _is_long_prose(piece):
            marked.append(piece)
        else:
            marked.append(piece._replace(kind=Kind.ASIDE if is_within else Kind.NOTICE, level=0))
    return marked


def _is_long_prose(piece: Piece) -> bool:
    """An advertisement or an appeal to subscribe is shorter, or is named for what it is."""
    return len(piece.text) >= _SHORTEST_ARTICLE and not is_appended(piece.node.element)


def _is_links(piece: Piece) -> bool:
    return piece.node.linked > 0.5
