"""Take sentences one by one, each for the words that it is expected to add to the summary."""

import heapq
from collections.abc import Callable

import numpy as np

from polysumm.extractive.covering.coverage import Coverage, WordScores
from polysumm.extractive.covering.links import Links
from polysumm.extractive.covering.prose import Prose
from polysumm.extractive.covering.relevance import scaled, telling
from polysumm.extractive.ranking import Ranking, without_repeats

# A sentence says nothing new if the summary has this share of its pairs of words.
_REPEATED_SHARE = 0.5
# Nor if other sources have said this share of its words, where rare and recurring ones count most.
_RETOLD_SHARE = 0.5
# Chosen past the budget, for those who take a little more. The rest are ordered at one go.
_SPARE_SENTENCES = 3


class _Said:
    """What the summary has said so far, and from which source."""

    def __init__(self, prose: Prose) -> None:
        terms = prose.terms
        self._places, self._entries, self._word_count = prose.places, terms.entries, terms.word_count
        self._source = np.full(terms.count, -1)
        self._weights = None
        if len(prose.text.languages) > 1:
            self._weights = telling(terms.traits.rarity) * np.sqrt(terms.by_term()[: terms.word_count])

    def add(self, index: int) -> None:
        self._source[self._entries.term[self._entries.of(index)]] = self._places[index].source

    def has(self, index: int) -> bool:
        terms = self._entries.term[self._entries.of(index)]
        first_pair = terms.searchsorted(self._word_count)
        words, pairs = terms[:first_pair], terms[first_pair:]
        if np.count_nonzero(self._source[pairs] >= 0) > _REPEATED_SHARE * len(pairs):
            return True
        if self._weights is None:
            return False
        sources, weights = self._source[words], self._weights[words]
        retold = (sources >= 0) & (sources != self._places[index].source)
        return bool(weights @ retold > _RETOLD_SHARE * weights.sum())


def covering_ranking(
    prose: Prose,
    scores: WordScores,
    relevance: np.ndarray | None,
    is_said: Callable[[int, list[int]], bool] | None = None,
) -> Ranking:
    """The prose, best first and scored from 0 to 1, and then the text's other sentences.

    `is_said(index, taken)` may know of repeats that share no words, as across languages.
    """
    coverage, links = Coverage.of(prose, scores, relevance), Links(prose, scores.opening_odds())
    densities = coverage.densities()
    taken = _greedy(prose, coverage, densities.tolist(), links, is_said)
    rest = np.argsort(-coverage.densities(), kind="stable").tolist()
    order = dict.fromkeys(prose.indices[index] for index in _completed(taken, rest, links, prose))
    every_score = np.zeros(len(prose.everything))
    every_score[prose.indices] = scaled(densities)
    others = [index for index in prose.everything if index not in order]
    return without_repeats(prose.text.sentences, every_score.tolist(), [*order, *others])


def _greedy(
    prose: Prose,
    coverage: Coverage,
    densities: list[float],
    links: Links,
    is_said: Callable[[int, list[int]], bool] | None,
) -> dict[int, None]:
    """The sentences that fill the budget and a few more, in order of choice."""
    budget, lengths, said = prose.budget, prose.terms.lengths.tolist(), _Said(prose)
    taken: dict[int, None] = {}
    words, spare = 0, _SPARE_SENTENCES
    # A gain only falls as the summary grows, so only the head of the queue needs to be worked out anew.
    queue = [(-density, index) for index, density in enumerate(densities)]
    heapq.heapify(queue)
    while queue and spare:
        _, index = heapq.heappop(queue)
        unit = None if index in taken else links.unit(index, taken, prose.sentences)
        if not unit:
            continue
        unit_words = sum(lengths[member] for member in unit)
        fits = budget.allows(len(taken) + len(unit), words + unit_words)
        if len(unit) > 1 and not fits and spare == _SPARE_SENTENCES and budget.allows(len(taken) + 1, words):
            continue
        density = coverage.density(unit)
        if queue and density < -queue[0][0]:
            heapq.heappush(queue, (-density, index))
        elif not said.has(index) and not (is_said and is_said(index, list(taken))):
            for member in unit:
                coverage.take(member)
                said.add(member)
                taken[member] = None
            words += unit_words
            spare -= not fits
            following = max(unit) + 1
            if following < len(lengths) and not links.is_free(following):  # it may have waited for this
                heapq.heappush(queue, (-densities[following], following))
    return taken


def _completed(taken: dict[int, None], rest: list[int], links: Links, prose: Prose) -> list[int]:
    """`taken`, then the `rest` with what each needs, and last those whose needs cannot be met."""
    for index in rest:
        if index not in taken:
            unit = [index] if links.is_free(index) else links.unit(index, taken, prose.sentences)
            taken |= dict.fromkeys(unit or ())
    return [*taken, *(index for index in range(len(rest)) if index not in taken)]
