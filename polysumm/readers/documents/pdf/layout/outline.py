"""What only the whole document shows: its title and front matter, headings' levels, the bibliography."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from polysumm.readers.documents.pdf.layout.paragraphs import Body, Paragraph, is_same_size
from polysumm.text.document import Kind
from polysumm.text.layout.kinds import REFERENCES_HEADING, numbered_level

_NOT_LETTERS = re.compile(r"[\W\d_]+")
# As in "Chapter 2", above the chapter's name.
_CHAPTER_NUMBER = re.compile(r"(?:\w+ )?(?:\d+|[A-Z]|[IVX]+)")
_PROSE = (Kind.PARAGRAPH, Kind.LIST_ITEM)


class Bookmark(NamedTuple):
    title: str
    level: int
    page: int


def mark_outline(paragraphs: list[Paragraph], body: Body, bookmarks: Sequence[Bookmark]) -> Paragraph | None:
    """Returns the title, if there is one."""
    title = _title(paragraphs, body)
    if title:
        _mark_authors(paragraphs, title)
    _mark_imprint(paragraphs, body)
    _mark_continued_footnotes(paragraphs, body)
    _mark_references(paragraphs)
    for paragraph, following in pairwise(paragraphs):
        if paragraph.kind == following.kind == Kind.HEADING and _CHAPTER_NUMBER.fullmatch(paragraph.text):
            paragraph.kind = Kind.HEADING if following.size <= paragraph.size else Kind.ASIDE
    _mark_levels([paragraph for paragraph in paragraphs if paragraph is not title], bookmarks)
    return title


def _title(paragraphs: list[Paragraph], body: Body) -> Paragraph | None:
    """The largest heading above the first prose, unless it is a numbered section's."""
    headings = []
    for paragraph in paragraphs:
        if paragraph.page != paragraphs[0].page or (paragraph.kind in _PROSE and _is_long_prose(paragraph)):
            break
        if paragraph.kind == Kind.HEADING and paragraph.size > 1.2 * body.size:
            headings.append(paragraph)
    title = max(headings, key=lambda heading: heading.size, default=None)
    return title if title and not numbered_level(title.text) else None


def _is_long_prose(paragraph: Paragraph) -> bool:
    """A list of names or an address has few words in lower case."""
    text = paragraph.text
    return "@" not in text and (sum(word.islower() for word in text.split()) > 10 or len(text) > 200)


def _mark_authors(paragraphs: list[Paragraph], title: Paragraph) -> None:
    """Around the title, before any sentence, stand authors, addresses, dates and that text's heading."""
    front = []
    for paragraph in paragraphs:
        is_sentence = paragraph.is_finished or paragraph.text.endswith(":") or _is_long_prose(paragraph)
        is_prose = paragraph.kind == Kind.LIST_ITEM or (paragraph.kind == Kind.PARAGRAPH and is_sentence)
        if paragraph.page != title.page or (is_prose and "@" not in paragraph.text):
            break
        front.append(paragraph)
    else:
        return  # no sentence follows, so these lines are all that the document says
    last = front[-1] if front and paragraph.page == title.page else None
    for paragraph in front:
        opens_text = paragraph.kind == Kind.HEADING and (paragraph is last or numbered_level(paragraph.text))
        if paragraph is not title and not opens_text and paragraph.kind not in (Kind.CONTENTS, Kind.FOOTNOTE):
            paragraph.kind = Kind.ASIDE


def _mark_imprint(paragraphs: list[Paragraph], body: Body) -> None:
    """A page before the contents is the publisher's if it has small print, a copyright or no prose."""
    contents = next((paragraph.page for paragraph in paragraphs if paragraph.kind == Kind.CONTENTS), 0)
    for number in range(2, contents if contents <= 8 else 0):
        page = [paragraph for paragraph in paragraphs if paragraph.page == number]
        prose = [paragraph for paragraph in page if paragraph.kind in _PROSE]
        has_notice = any("©" in paragraph.text or "Copyright" in paragraph.text for paragraph in page)
        is_small = all(paragraph.size < 0.95 * body.size for paragraph in prose)
        is_form = not any(paragraph.is_finished and len(paragraph.text) > 40 for paragraph in prose)
        has_heading = any(paragraph.kind == Kind.HEADING for paragraph in page)
        if is_form or (not has_heading and (is_small or has_notice)):
            for paragraph in page:
                paragraph.kind = Kind.ASIDE


def _mark_continued_footnotes(paragraphs: list[Paragraph], body: Body) -> None:
    """The rest of a footnote, at the foot of the next page, has no mark."""
    note = None
    for paragraph in paragraphs:
        is_small = paragraph.kind in (Kind.PARAGRAPH, Kind.ASIDE) and not is_same_size(
            paragraph.size, body.size
        )
        if note and is_small and paragraph.page == note.page + 1 and is_same_size(paragraph.size, note.size):
            paragraph.kind = Kind.FOOTNOTE
        if paragraph.kind == Kind.FOOTNOTE:
            note = paragraph if paragraph.is_full and not paragraph.is_finished else None


def _mark_references(paragraphs: list[Paragraph]) -> None:
    is_inside = False
    for paragraph in paragraphs:
        if paragraph.kind != Kind.CONTENTS and REFERENCES_HEADING.fullmatch(paragraph.text):
            paragraph.kind, is_inside = Kind.HEADING, True
        elif paragraph.kind == Kind.HEADING or len(paragraph.text) > 700:
            is_inside = False
        elif is_inside and paragraph.kind not in (Kind.CAPTION, Kind.FOOTNOTE):
            paragraph.kind = Kind.REFERENCE


def _mark_levels(paragraphs: list[Paragraph], bookmarks: Sequence[Bookmark]) -> None:
    """By the bookmarks, then by the numbering, then like other headings of that size, then by size."""
    bookmarked = {(bookmark.page, _letters(bookmark.title)): bookmark.level for bookmark in bookmarks}
    headings = []
    for paragraph in paragraphs:
        is_short = paragraph.kind in (Kind.HEADING, *_PROSE) and len(paragraph.text) < 200
        if is_short and (letters := _letters(paragraph.text)) and (paragraph.page, letters) in bookmarked:
            paragraph.kind, paragraph.level = Kind.HEADING, bookmarked[paragraph.page, letters]
        if paragraph.kind == Kind.HEADING:
            paragraph.level = paragraph.level or numbered_level(paragraph.text)
            headings.append(paragraph)
    known = {round(heading.size): heading.level for heading in reversed(headings) if heading.level}
    level = 0
    for size in sorted({round(heading.size) for heading in headings}, reverse=True):
        level = known.setdefault(size, level + 1)
    levels = [heading.level or known[round(heading.size)] for heading in headings]
    # Levels count from 1, and none is skipped: an abstract's small heading lies in no other section.
    above: list[int] = []
    for heading, level in zip(headings, levels, strict=True):
        above = [*(other for other in above if other < level), level]
        heading.level = len(above)


def _letters(text: str) -> str:
    return _NOT_LETTERS.sub("", text).casefold()
