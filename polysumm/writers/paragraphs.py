"""A summary as the paragraphs that every format shows, and what each of their lines comes from."""

import re
from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import chain, islice, zip_longest
from typing import NamedTuple

from polysumm.text.document import Kind
from polysumm.text.marks import joiner
from polysumm.text.summary import ScoredSentence, Summary, Theme, WrittenSentence
from polysumm.writers.names import source_names

_UNANSWERED = "Nothing in the text seems to bear on the question."
_NEAREST = "These are the nearest passages:"
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")


class Style(StrEnum):
    HEADING = "heading"
    BODY = "body"
    BULLET = "bullet"
    QUERY = "query"
    # What Polysumm says about the summary, in English.
    REMARK = "remark"


class Line(NamedTuple):
    """A line of `Summary.text`, or the text of a heading or a remark."""

    text: str
    # The sentence that it prints, or those that support a written one, the best first.
    sentences: tuple[ScoredSentence, ...] = ()
    unsupported: tuple[str, ...] = ()
    theme: Theme | None = None
    # The blank space between it and the line before it in its paragraph.
    gap: str = ""
    # What a format puts in brackets after it. `citations` fills this in.
    note: str = ""


class Paragraph(NamedTuple):
    """Only a paragraph that a model wrote has more than one line."""

    style: Style
    lines: list[Line]
    # The position of its entry in the summary's outline, and that entry's depth from 1.
    part: int = 0
    level: int = 1


def paragraph_of(style: Style, text: str, part: int = 0, level: int = 1) -> Paragraph:
    return Paragraph(style, [Line(text)], part, level)


def paragraphs_of(summary: Summary) -> list[Paragraph]:
    paragraphs = []
    if not summary.answered:
        remark = f"{_UNANSWERED} {_NEAREST}" if summary.sentences else _UNANSWERED
        paragraphs.append(paragraph_of(Style.REMARK, remark))
    if summary.themes is not None:
        paragraphs += _themes(summary, summary.themes)
    elif summary.outline:
        paragraphs += _outline(summary)
    else:
        paragraphs += _body(_split(summary.text), summary.sentences, summary.written)
    return paragraphs


def _themes(summary: Summary, themes: list[Theme]) -> Iterator[Paragraph]:
    for theme, label in zip_longest(themes, summary.written):
        unsupported = label.unsupported if label else ()
        yield Paragraph(Style.BODY, [Line(theme.text, (theme.typical,), unsupported, theme)])
    count, total = len(summary.without_theme), len(summary.document.sources)
    yield paragraph_of(
        Style.REMARK, f"Documents that raise none of these themes: {count:,} of {total:,}", part=1
    )


def _outline(summary: Summary) -> Iterator[Paragraph]:
    remaining = iter(summary.written)
    members = summary.document.documents
    names = source_names(members)
    for part, entry in enumerate(summary.outline):
        level, heading = max(entry.level, 1), entry.heading
        if members and heading == members[entry.document].id:
            heading = names[entry.document]
        if heading:
            yield paragraph_of(Style.HEADING, " ".join(heading.split()), part, level)
        texts = _split(entry.text)
        written = list(islice(remaining, len(texts)))
        for paragraph in _body(texts, entry.sentences, written):
            yield paragraph._replace(part=part, level=level)


def _body(
    texts: list[str], chosen: Sequence[ScoredSentence], written: Sequence[WrittenSentence]
) -> list[Paragraph]:
    if len(texts) == len(written):
        return _written_paragraphs(texts, written)
    if len(texts) == len(chosen):
        pairs = zip(texts, chosen, strict=True)
        return [Paragraph(Style.BODY, [Line(text, (sentence,))]) for text, sentence in pairs]
    # The model does not say what its lines come from.
    return [paragraph_of(Style.BODY, text) for text in texts]


def _written_paragraphs(texts: list[str], written: Sequence[WrittenSentence]) -> list[Paragraph]:
    """`texts` are the sentences as they are printed, which may be a translation."""
    paragraphs: list[Paragraph] = []
    for text, sentence in zip(texts, written, strict=True):
        line = Line(text, sentence.support, sentence.unsupported)
        if sentence.continues and paragraphs:
            lines = paragraphs[-1].lines
            lines.append(line._replace(gap=joiner(lines[-1].text or " ", text or " ")))
        else:
            style = Style.BULLET if sentence.kind == Kind.LIST_ITEM else Style.BODY
            paragraphs.append(Paragraph(style, [line]))
    return paragraphs


def _split(text: str) -> list[str]:
    return text.split("\n") if text else []


def one_or_several(summaries: Iterator[Summary]) -> tuple[Summary | None, Iterator[Summary]]:
    """The summary if there is only one, and all of them again."""
    first = list(islice(summaries, 2))
    only = first[0] if len(first) == 1 else None
    return only, chain(first, summaries)


def is_right_to_left(text: str) -> bool:
    """By most of the letters: the first may be a foreign name's."""
    sample = text[:1000]
    if sample.isascii():
        return False
    letters = sum(map(str.isalpha, sample))
    return len(_RIGHT_TO_LEFT.findall(sample)) > letters / 2
