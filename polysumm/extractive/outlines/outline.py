"""A document's headings, each with a summary of its own part."""

import math
from collections import Counter
from collections.abc import Sequence

from polysumm.extractive.fragments import prose_indices
from polysumm.extractive.length import budget_for, chosen_of, printed_words
from polysumm.extractive.outlines.labels import labelled
from polysumm.extractive.outlines.parts import Part, frames_the_text, parts_of
from polysumm.extractive.ranking import Budget, Ranker, usable_first
from polysumm.extractive.split import SplitDocument, SplitText, scored_sentences
from polysumm.request import Length
from polysumm.text.printing import printed_lines
from polysumm.text.summary import OutlineEntry, Summary
from polysumm.text.words import UNICODE

# With no limit, a part gets one sentence, and one more for each of these numbers of sentences that it has.
_LONG_PARTS = (30, 120)


def outline_of(split: SplitDocument, ranker: Ranker, length: Length) -> Summary:
    text, prose = split.text, set(prose_indices(split.text))
    budget = budget_for(length, text) if length != Length() or text.query else None
    room = _room(budget, text, prose) if budget else None
    parts = parts_of(split, prose, None if text.query else room)
    if budget and text.query:  # most parts say nothing about it, so the whole text is weighed at once
        (ranking,) = ranker.rank([text], [budget])
        scores, wanted = list(ranking.scores), list(chosen_of(ranking, budget, text))
    else:
        scores, wanted = _best_of_each(parts, room, text, prose, ranker)
    parts = labelled(parts, split)
    if budget:
        parts, wanted = _fitting(parts, wanted, budget, text)

    scored, chosen = scored_sentences(split, scores), set(wanted)
    entries = []
    for part in parts:
        own = tuple(scored[index] for index in part.span if index in chosen)
        first, last = scored[part.span[0]], scored[part.span[-1]]
        span = first.document, first.start, last.end
        entries.append(OutlineEntry(part.heading, part.level, *span, printed_lines(own, part.heading), own))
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


def _room(budget: Budget, text: SplitText, prose: set[int]) -> int:
    """About how many sentences fit."""
    room = budget.sentences or len(prose)
    if budget.words is not None:
        usual_words = max(sum(printed_words(text, sorted(prose))) / len(prose), 1)
        room = min(room, math.ceil(budget.words / usual_words))
    return max(room, 1)


def _best_of_each(
    parts: Sequence[Part], room: int | None, text: SplitText, prose: set[int], ranker: Ranker
) -> tuple[list[float], list[int]]:
    """Each sentence's score within its part, and the sentences that are wanted, the most urgent first."""
    turns = _turns([part for part in parts if part.size], room)
    shares = Counter(turns)
    texts = [text.part(slice(part.span.start, part.span.stop), part.heading) for part in shares]
    budgets = [Budget(share) for share in shares.values()]
    scores, orders = [0.0] * len(text.sentences), {}
    for part, ranking in zip(shares, ranker.rank(texts, budgets), strict=True):
        scores[part.span.start : part.span.stop] = ranking.scores
        best_first = [part.span[index] for index in ranking.chosen or ranking.order[: ranking.usable]]
        orders[part] = filter(prose.__contains__, best_first)
    offered = (next(orders[part], None) for part in turns)
    wanted = [index for index in offered if index is not None] or [min(prose)]
    distinct = usable_first(text, scores, wanted)
    return scores, distinct.order[: distinct.usable]


def _turns(parts: Sequence[Part], room: int | None) -> list[Part]:
    """The parts in the order in which they get a sentence: each its first, and then the longer ones more."""
    firsts = sorted(parts, key=lambda part: (not frames_the_text(part), -part.size))
    further = []
    for part in parts:
        usual = 1 + sum(part.size >= size for size in _LONG_PARTS)
        most = usual if room is None else min(part.size, room)
        further += [(count / math.sqrt(part.size), part) for count in range(2, most + 1)]
    further.sort(key=lambda claim: claim[0])
    return [*firsts, *(part for _, part in further)][:room]


def _fitting(
    parts: list[Part], wanted: list[int], budget: Budget, text: SplitText
) -> tuple[list[Part], list[int]]:
    """The parts that are shown, and the sentences that fit beside their headings; at least one."""
    counts = UNICODE.count([part.heading or "" for part in parts]).tolist()
    heading_words = dict(zip(parts, counts, strict=True))
    # A heading stands without a sentence only to show the document's plan, and only if that is cheap.
    is_cheap = budget.words is None or sum(heading_words.values()) <= budget.words / 2
    shown = set(parts) if is_cheap and not (text.query or text.is_group) else set()
    part_of = {index: part for part in parts for index in part.span}
    words = sum(heading_words[part] for part in shown)
    taken: list[int] = []
    for index, count in zip(wanted, printed_words(text, wanted), strict=True):
        part = part_of[index]
        count += 0 if part in shown else heading_words[part]
        if budget.allows(len(taken) + 1, words + count):
            taken.append(index)
            shown.add(part)
            words += count
    if not taken:
        taken, shown = wanted[:1], {part_of[wanted[0]]}
    return [part for part in parts if part in shown], taken
