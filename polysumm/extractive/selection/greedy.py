"""Take sentences one by one, each for what it is expected to add to the summary for its length.

A sentence's density is that gain, times its weight, divided by its cost. A unit is a sentence with the
context that it needs, and is taken whole or not at all. Indices count among the prose's sentences.
"""

import heapq
from typing import NamedTuple

import numpy as np

from polysumm.extractive.length import printed_words
from polysumm.extractive.prose import Prose
from polysumm.extractive.ranking import Ranking, usable_first
from polysumm.extractive.relevance import scaled
from polysumm.extractive.selection.context import Context
from polysumm.extractive.selection.coverage import Coverage, sentence_costs
from polysumm.extractive.selection.repeats import Repeats

# Where a sentence is too long for the room that is left, one with this share of its density may take it.
_WORTHY_FILLING = 0.5
# How far crowding is felt, as a share of the text that there is for each sentence of the summary.
_REACH = 0.5


class Candidates(NamedTuple):
    """What a model says of the prose."""

    term_logits: np.ndarray  # (terms, 2)
    weights: np.ndarray  # (sentences,)
    is_dependent: np.ndarray  # (sentences,): whether it needs the sentence before it
    # The share of their weight that a chosen sentence takes from those beside it.
    crowding: float = 0.0


def greedy_ranking(prose: Prose, candidates: Candidates) -> Ranking:
    """The prose, best first and scored from 0 to 1, and then the text's other sentences."""
    draft = _Draft(prose, candidates)
    scores = np.zeros(len(prose.everything))
    scores[prose.indices] = scaled(draft.densities())
    draft.fill()
    order = dict.fromkeys([*(prose.indices[index] for index in draft.order()), *prose.everything])
    ranking = usable_first(prose.text, scores.tolist(), order)
    if draft.has_room_for_all() and not prose.text.is_group:
        return ranking
    return ranking._replace(chosen=[prose.indices[index] for index in draft.chosen] or None)


def _sources_owed_a_line(prose: Prose) -> set[int]:
    """A group's sources each get a line before any gets two, if there is room or lines are counted."""
    sources = {place.source for place in prose.places}
    shares_out_lines = prose.budget.words is None and not prose.query
    return sources if len(sources) > 1 and (shares_out_lines or _has_room_for(sources, prose)) else set()


def _has_room_for(sources: set[int], prose: Prose) -> bool:
    return prose.budget.allows(len(sources), len(sources) * prose.terms.lengths.mean())


class _Draft:
    """A summary as it grows."""

    def __init__(self, prose: Prose, candidates: Candidates) -> None:
        self._budget, self._weights, self._costs = (
            prose.budget,
            candidates.weights.copy(),
            sentence_costs(prose),
        )
        self._coverage = Coverage(prose.terms.postings, candidates.term_logits)
        self._context = Context(prose, candidates.is_dependent)
        self._repeats = Repeats(prose)
        self._lengths = [0] * len(prose.indices)
        if prose.budget.words is not None:
            self._lengths = printed_words(prose.text, prose.indices)
        self._words = 0
        self._crowding, self._reach = (
            candidates.crowding,
            _REACH * len(prose.indices) / prose.summary_sentences,
        )
        self._sources = [place.source for place in prose.places]
        self._owed_a_line = _sources_owed_a_line(prose)
        self._has_room_for_each = _has_room_for(self._owed_a_line, prose)
        self.chosen: dict[int, None] = {}
        # The chosen sentences and those that were too long, in the order in which their turn came.
        self._considered: dict[int, None] = {}

    def fill(self) -> None:
        densities = self.densities().tolist()
        # A unit only moves back as the summary grows, so only the head of the queue is worked out anew.
        queue = [(self._priority(index, density), index) for index, density in enumerate(densities)]
        heapq.heapify(queue)
        least_density = 0.0
        while queue and len(self.chosen) != self._budget.sentences:
            _, index = heapq.heappop(queue)
            unit = self._unit(index)
            if not unit:
                continue
            density = self._density(unit)
            priority = self._priority(index, density)
            if queue and priority > queue[0][0]:
                heapq.heappush(queue, (priority, index))
                continue
            is_due = self._has_room_for_each and self._sources[index] in self._owed_a_line
            if density < least_density and not is_due:
                break
            if self._repeats.has(index):
                continue
            self._considered |= dict.fromkeys(unit)
            if not self._fits(unit):
                least_density = least_density or _WORTHY_FILLING * density
                continue
            self._take(unit)
            if self._context.is_bound(following := max(unit) + 1):  # it may have waited for this unit
                heapq.heappush(queue, (self._priority(following, densities[following]), following))

    def order(self) -> list[int]:
        """Every sentence: those considered, the rest with their context, and last those that have none."""
        order = dict(self._considered)
        rest = np.argsort(-self.densities(), kind="stable").tolist()
        for index in rest:
            if index not in order:
                order |= dict.fromkeys(next(self._context.units(index, order), ()))
        return list(order | dict.fromkeys(rest))

    def densities(self) -> np.ndarray:
        """(sentences,)"""
        return self._coverage.gains() * self._weights / self._costs

    def has_room_for_all(self) -> bool:
        return self._budget.allows(len(self._lengths), sum(self._lengths))

    def _priority(self, index: int, density: float) -> tuple[bool, float]:
        """The lower, the sooner."""
        return self._sources[index] not in self._owed_a_line, -density

    def _unit(self, index: int) -> list[int] | None:
        """The best way to take the sentence. One that stands alone has its turn even if it is too long."""
        if index in self.chosen:
            return None
        units = self._context.units(index, self.chosen)
        return next((unit for unit in units if len(unit) == 1 or self._fits(unit)), None)

    def _density(self, unit: list[int]) -> float:
        gain = sum(self._coverage.gain(index) * self._weights.item(index) for index in unit)
        return gain / sum(map(self._costs.item, unit))

    def _fits(self, unit: list[int]) -> bool:
        words = sum(self._lengths[index] for index in unit)
        return self._budget.allows(len(self.chosen) + len(unit), self._words + words)

    def _take(self, unit: list[int]) -> None:
        if self._crowding:
            distances = np.abs(np.arange(len(self._weights)) - unit[0])
            self._weights *= 1 - self._crowding * np.exp(-distances / self._reach)
        for index in unit:
            self._coverage.take(index)
            self._repeats.add(index)
            self.chosen[index] = None
            self._owed_a_line.discard(self._sources[index])
            self._words += self._lengths[index]
