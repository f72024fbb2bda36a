"""Take sentences one by one, each for the words that it is expected to add to the summary."""

import heapq

import numpy as np

from polysumm.extractive.covering.coverage import Coverage, WordScores
from polysumm.extractive.covering.links import Links
from polysumm.extractive.covering.prose import Prose
from polysumm.extractive.covering.relevance import scaled
from polysumm.extractive.covering.said import Said, SameMeaning
from polysumm.extractive.length import printed_words
from polysumm.extractive.ranking import Ranking, without_repeats

# Ranked one by one past the budget, for those who take a little more. The rest are ordered at one go.
_SPARE_SENTENCES = 3
# Where a sentence is too long for the room that is left, one with this share of its score may take the room.
_WORTHY_FILLING = 0.7


def covering_ranking(
    prose: Prose, scores: WordScores, relevance: np.ndarray | None, same_meaning: SameMeaning | None = None
) -> Ranking:
    """The prose, best first and scored from 0 to 1, and then the text's other sentences."""
    coverage, links = Coverage.of(prose, scores, relevance), Links(prose, scores.openers)
    densities = coverage.densities().tolist()
    taken = _greedy(prose, coverage, densities, links, Said(prose, same_meaning))
    best_first = _completed(taken, np.argsort(-coverage.densities(), kind="stable").tolist(), links)

    every_score = np.zeros(len(prose.everything))
    every_score[prose.indices] = scaled(np.array(densities))
    order = dict.fromkeys([*(prose.indices[index] for index in best_first), *prose.everything])
    ranking = without_repeats(prose.text.sentences, every_score.tolist(), order)
    usable = set(ranking.order[: ranking.usable])
    best_first = [index for index in best_first if prose.indices[index] in usable]

    def fitting(order: list[int]) -> list[int]:
        return _fitting(prose, order, densities, links, Said(prose, same_meaning))

    chosen = fitting(best_first)
    if 0 < len(chosen) < (prose.budget.sentences or 0) and prose.budget.words is None:
        # What is left may be too little for an item with its introduction, so they are tried earlier.
        waiting = next((each for each in best_first if each not in chosen and not links.is_free(each)), None)
        if waiting is not None:
            chosen = max(chosen, fitting(list(dict.fromkeys([chosen[0], waiting, *best_first]))), key=len)
    return ranking._replace(chosen=[prose.indices[index] for index in chosen] or None)


def _greedy(prose: Prose, coverage: Coverage, densities: list[float], links: Links, said: Said) -> list[int]:
    """The sentences that fill the budget and a few more, in order of choice."""
    budget, lengths = prose.budget, prose.terms.lengths.tolist()
    taken: dict[int, None] = {}
    words = past_the_budget = 0

    def fits(unit: list[int]) -> bool:
        return budget.allows(len(taken) + len(unit), words + sum(lengths[member] for member in unit))

    # A gain only falls as the summary grows, so only the head of the queue needs to be worked out anew.
    queue = [(-density, index) for index, density in enumerate(densities)]
    heapq.heapify(queue)
    while queue and past_the_budget < _SPARE_SENTENCES:
        _, index = heapq.heappop(queue)
        if index in taken:
            continue
        # While there is room, the budget must not end inside a unit.
        has_room = not past_the_budget and budget.allows(len(taken) + 1, words)
        unit = next(
            (each for each in links.units(index, taken) if len(each) == 1 or fits(each) or not has_room), None
        )
        if not unit:
            continue
        density = coverage.density(unit)
        if queue and density < -queue[0][0]:
            heapq.heappush(queue, (-density, index))
        elif not said.has(index):
            past_the_budget += not fits(unit)
            for member in unit:
                coverage.take(member)
                said.add(member)
                taken[member] = None
                words += lengths[member]
            following = max(unit) + 1
            if following < len(lengths) and not links.is_free(following):  # it may have waited for this
                heapq.heappush(queue, (-densities[following], following))
    return list(taken)


def _completed(taken: list[int], rest: list[int], links: Links) -> list[int]:
    """`taken`, then the `rest` with what each needs, and last those whose needs cannot be met."""
    order = dict.fromkeys(taken)
    for index in rest:
        if index not in order:
            order |= dict.fromkeys(next(links.units(index, order), ()))
    return list(order | dict.fromkeys(range(len(rest))))


def _fitting(prose: Prose, order: list[int], densities: list[float], links: Links, said: Said) -> list[int]:
    """The summary itself: what is too long for the room that is left, or says nothing new, is passed over.

    Empty where the start of the order will do, since all of one text's prose fits, or nothing worthy does.
    """
    budget = prose.budget
    lengths = [0] * len(prose.indices) if budget.words is None else printed_words(prose.text, prose.indices)
    if not prose.text.is_group and budget.allows(len(order), sum(lengths[index] for index in order)):
        return []
    if not budget.allows(1, lengths[order[0]]):  # the rest of the order takes that sentence for said
        order = sorted(order, key=densities.__getitem__, reverse=True)
    chosen: dict[int, None] = {}
    usable, words, least_density = set(order), 0, 0.0
    for index in order:
        if len(chosen) == budget.sentences:
            break
        if index in chosen or densities[index] < least_density:
            continue
        for unit in filter(usable.issuperset, links.units(index, chosen)):
            unit_words = sum(lengths[member] for member in unit)
            if budget.allows(len(chosen) + len(unit), words + unit_words):
                if not said.has(index):
                    for member in unit:
                        said.add(member)
                        chosen[member] = None
                    words += unit_words
                break
            if len(unit) == 1 and not least_density:
                least_density = _WORTHY_FILLING * densities[index]
    return list(chosen)
