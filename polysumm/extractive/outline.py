"""A document's headings, each with a summary of its own part."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from polysumm.extractive.fragments import prose_indices
from polysumm.extractive.length import budget_for, printed_words, usual_sentences
from polysumm.extractive.ranking import Budget, Ranker
from polysumm.extractive.split import SplitDocument, heading_text, scored_sentences
from polysumm.extractive.topics import topic_starts
from polysumm.request import Length
from polysumm.text.document import Kind
from polysumm.text.printing import printed_lines
from polysumm.text.summary import OutlineEntry, Summary
from polysumm.text.words import UNICODE

# With no limit, a part gets one sentence, and one more for each of these numbers of sentences that it has.
_LONG_PARTS = (30, 120)


class _Part(NamedTuple):
    heading: str | None
    level: int
    # Its sentences, the heading's among them, and how many of them are prose.
    span: range
    size: int


def outline_of(split: SplitDocument, ranker: Ranker, length: Length) -> Summary:
    text, prose = split.text, set(prose_indices(split.text))
    budget = None if length == Length() else budget_for(length, text)
    usual_words = sum(printed_words(text, sorted(prose))) / len(prose)
    room = _room(budget, usual_words) if budget else None
    parts = _parts(split, prose, room)

    filled = [part for part in parts if part.size]
    turns = _turns(filled, room)
    shares = Counter(turns)
    texts = [text.part(slice(part.span.start, part.span.stop), part.heading) for part in filled]
    rankings = ranker.rank(texts, [Budget(max(shares[part], 1)) for part in filled])
    scores, orders = [0.0] * len(text.sentences), {}
    for part, ranking in zip(filled, rankings, strict=True):
        scores[part.span.start : part.span.stop] = ranking.scores
        best_first = [part.span[index] for index in ranking.order[: ranking.usable]]
        orders[part] = filter(prose.__contains__, best_first)
    wanted = [index for part in turns if (index := next(orders[part], None)) is not None] or [min(prose)]
    if budget:
        wanted = _fitting(wanted, budget, split, parts)

    scored, chosen = scored_sentences(split, scores), set(wanted)
    entries = []
    for part in parts:
        own = tuple(scored[index] for index in part.span if index in chosen)
        first, last = scored[part.span[0]], scored[part.span[-1]]
        entries.append(
            OutlineEntry(
                part.heading, part.level, first.document, first.start, last.end, printed_lines(own), own
            )
        )
    others = sorted(set(range(len(scored))) - chosen, key=lambda index: (-scores[index], index))
    return Summary(
        split.document,
        text.language,
        "\n".join(entry.text for entry in entries if entry.text),
        tuple(sentence for entry in entries for sentence in entry.sentences),
        tuple(scored[index] for index in [*wanted, *others]),
        tuple(entries),
        query=text.query,
    )


def _room(budget: Budget, usual_words: float) -> int:
    """About how many sentences fit."""
    by_words = math.inf if budget.words is None else math.ceil(budget.words / max(usual_words, 1))
    return max(int(min(budget.sentences or math.inf, by_words)), 1)


def _parts(split: SplitDocument, prose: set[int], room: int | None) -> list[_Part]:
    """Lower headings are left out until each part can have a sentence, or only the top ones are left."""
    starts = [start for span in _sources(split) for start in _starts(split, span, room)]
    levels = sorted({level for _, _, level in starts if level})
    parts: list[_Part] = []
    for deepest in reversed(levels or [0]):
        kept = [start for start in starts if start[2] <= deepest]
        ends = [index for index, _, _ in kept[1:]] + [len(split.spans)]
        if parts and sum(bool(heading) for _, heading, _ in kept) < 2:
            break  # one heading over everything is a title, not an outline
        parts = []
        for (index, heading, level), end in zip(kept, ends, strict=True):
            size = len(prose.intersection(range(index, end)))
            if heading or size:
                parts.append(_Part(heading, levels.index(level) + 1 if level else 1, range(index, end), size))
        if room is None or sum(part.size > 0 for part in parts) <= room:
            break
    return parts


def _sources(split: SplitDocument) -> Iterator[range]:
    start = 0
    for _, own in groupby(split.text.places, lambda place: place.source):
        yield (span := range(start, start + len(list(own))))
        start = span.stop


def _starts(split: SplitDocument, span: range, room: int | None) -> list[tuple[int, str | None, int]]:
    """Where each part of one source starts, with its heading and level. Level 0 is never left out."""
    places = split.text.places
    headings: list[tuple[int, str | None, int]] = [
        (index, heading_text(split, index), max(split.blocks[index].level, 1))
        for index in span
        if places[index].kind == Kind.HEADING and (index == span.start or places[index - 1] != places[index])
    ]
    opening = headings.pop(0) if headings and headings[0][0] == span.start else None
    if headings:
        # The first heading of a later source is kept, since a part cannot reach back into another source.
        first = (span.start, opening[1], opening[2] * (span.start == 0)) if opening else (span.start, None, 0)
        return [first, *headings]
    title = opening[1] if opening else None
    if split.document.documents:
        source = split.document.documents[places[span.start].source]
        return [(span.start, title or source.title or source.id, 0)]
    cuts = topic_starts(split.text, room or 2 * usual_sentences(split.text))
    return [(cut, None if cut else title, 0) for cut in cuts]


def _turns(parts: Sequence[_Part], room: int | None) -> list[_Part]:
    """The parts in the order in which they get a sentence: each its first, and then the longer ones more."""
    claims = []
    for part in parts:
        usual = 1 + sum(part.size >= size for size in _LONG_PARTS)
        count = usual if room is None else min(part.size, room)
        claims += [((turn > 0, (turn + 1) / math.sqrt(part.size)), part) for turn in range(count)]
    claims.sort(key=lambda claim: claim[0])
    return [part for _, part in claims[:room]]


def _fitting(wanted: list[int], budget: Budget, split: SplitDocument, parts: Sequence[_Part]) -> list[int]:
    """Those that fit beside the headings, but at least one."""
    words = int(UNICODE.count([part.heading or "" for part in parts]).sum())
    taken: list[int] = []
    for index, count in zip(wanted, printed_words(split.text, wanted), strict=True):
        if budget.allows(len(taken) + 1, words + count):
            taken.append(index)
            words += count
    return taken or wanted[:1]
