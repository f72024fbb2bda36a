"""The parts of a document or a group: by its headings, its sources or its topics."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from polysumm.extractive.length import usual_sentences
from polysumm.extractive.outlines.topics import topic_starts
from polysumm.extractive.split import SplitDocument, heading_text
from polysumm.text.document import Kind

_FRAMING_WORDS = """abstract summary overview introdu conclu zusammenfassung einleitung einführung fazit
    schluss résumé resum synthèse inleiding giriş sonuç wstęp wnioski введение заключение вывод вступ висновки
    pendahuluan kesimpulan مقدمة خاتمة الخلاصة 摘要 引言 前言 结论 结语 总结 概要 要旨 はじめに おわりに
    まとめ 結論 서론 결론"""
# After any number, or one word such as "Executive".
_FRAME = re.compile(rf"[\W\d]*(?:\w+\W+)?(?:{'|'.join(_FRAMING_WORDS.split())})")


class Part(NamedTuple):
    heading: str | None
    level: int
    # Its sentences, the heading's among them, and how many of them are prose.
    span: range
    size: int


class _Start(NamedTuple):
    sentence: int
    heading: str | None
    # 0 for a start that is never left out.
    level: int


def frames_the_text(part: Part) -> bool:
    """Whether it is a lead, an abstract, an introduction or a conclusion."""
    if part.heading:
        return _FRAME.match(part.heading.casefold()) is not None
    return not part.span.start and part.size > 2


def parts_of(split: SplitDocument, prose: set[int], room: int | None) -> list[Part]:
    """Lower headings go until `room` sentences give each part one, or only the top ones are left."""
    starts = [start for span in _sources(split) for start in _starts(split, span, prose, room)]
    levels = sorted({start.level for start in starts if start.level})
    parts: list[Part] = []
    for deepest in reversed(levels or [0]):
        kept = [start for start in starts if start.level <= deepest or not start.sentence]
        if parts and sum(bool(start.heading) for start in kept) < 2:
            break  # one heading over everything is a title, not an outline
        ends = [start.sentence for start in kept[1:]] + [len(split.spans)]
        parts = []
        for (first, heading, level), end in zip(kept, ends, strict=True):
            span = range(first, end)
            depth = levels.index(level) + 1 if level else 1
            parts.append(Part(heading, depth, span, len(prose.intersection(span))))
        parts = _with_prose(parts)
        if room is None or sum(part.size > 0 for part in parts) <= room:
            break
    return parts


def _with_prose(parts: list[Part]) -> list[Part]:
    """Those that have prose, in themselves or below them. "References" and "See also" have none."""
    kept: list[Part] = []
    for part in reversed(parts):
        is_parent = part.heading and kept and kept[-1].level > part.level
        if part.size or is_parent:
            kept.append(part)
    return kept[::-1]


def _sources(split: SplitDocument) -> Iterator[range]:
    start = 0
    for _, own in groupby(split.text.places, lambda place: place.source):
        span = range(start, start + len(list(own)))
        yield span
        start = span.stop


def _starts(split: SplitDocument, span: range, prose: set[int], room: int | None) -> list[_Start]:
    """Where each part of one source starts."""
    places = split.text.places
    headings = [
        _Start(index, heading_text(split, index), max(split.blocks[index].level, 1))
        for index in span
        if places[index].kind == Kind.HEADING and index not in prose
        if index == span.start or places[index - 1] != places[index]
    ]
    first = (
        headings.pop(0) if headings and headings[0].sentence == span.start else _Start(span.start, None, 0)
    )
    if headings:
        # A part cannot reach back into another source.
        return [first._replace(level=0) if span.start else first, *headings]
    if split.document.documents:
        source = split.document.documents[places[span.start].source]
        return [_Start(span.start, first.heading or source.title or source.id, 0)]
    cuts = topic_starts(split.text, room or 2 * usual_sentences(split.text))
    return [_Start(cut, None if cut else first.heading, 0) for cut in cuts]
