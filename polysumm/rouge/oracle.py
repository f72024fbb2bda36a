"""The greedy oracle: the sentences of a document that together best match a summary.

The measure is the mean of ROUGE-1 and ROUGE-2 F1 over sets of n-grams. A sentence is added only if it
raises the measure, and the earliest one wins a tie.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from polysumm.rouge.ngrams import Sorter, batches, f1, ngrams, ranges
from polysumm.text.words import UNICODE, HashedWords, localized


class Problem(NamedTuple):
    """One document and any number of summaries, each to be matched on its own."""

    sentences: Sequence[str]
    summaries: Sequence[str]
    language: str | None


class Solution(NamedTuple):
    # In order of choice.
    chosen: list[int]
    # The measure of each sentence alone, from 0 to 1.
    gains: np.ndarray


def greedy_oracle(sentences: Sequence[str], summary: str, language: str | None, limit: int = 3) -> list[int]:
    """The indices of at most `limit` sentences, in order of choice; none if no word is shared."""
    return next(solve([Problem(sentences, [summary], language)], limit))[0].chosen


def sentence_gains(sentences: Sequence[str], summary: str, language: str | None) -> list[float]:
    """The oracle's measure of each sentence alone, from 0 to 1."""
    return next(solve([Problem(sentences, [summary], language)], 1))[0].gains.tolist()


def solve(problems: Iterable[Problem], limit: int = 3) -> Iterator[list[Solution]]:
    """For each problem, one solution for each of its summaries. Much faster than one call a document."""
    for batch in batches(problems, lambda problem: sum(map(len, problem.sentences))):
        yield from _solve_batch(batch, limit)


class _NgramSets:
    """The n-gram set of each row (a sentence or a summary): its size, and what it shares with other rows."""

    def __init__(self, words: HashedWords, n: int, sorter: Sorter) -> None:
        hashes, fillers = ngrams(words, n)
        keys, differences = sorter.sort(hashes)
        repeats = sorter.tags(keys.compress(differences[:-1] == 0))
        self.sizes = np.diff(words.bounds) - fillers - np.bincount(repeats, minlength=len(fillers))
        new = differences > sorter.tag_mask
        is_alone, is_new_row = new[:-1] & new[1:], differences[:-1] != 0
        places = (is_new_row & ~is_alone).nonzero()[0]
        # An entry says that a row has an n-gram. Those of one n-gram are adjacent.
        self._rows, first = sorter.tags(keys.take(places)), new.take(places)
        self._ngrams = first.cumsum() - 1
        self._starts = first.nonzero()[0]
        self._lengths = np.diff(self._starts, append=len(first))

    def ngrams_of(self, is_row: np.ndarray) -> np.ndarray:
        """Which shared n-grams the marked rows have."""
        held = np.zeros(len(self._starts), bool)
        held[self._ngrams.take(is_row.take(self._rows).nonzero()[0])] = True
        return held

    def count(self, is_ngram: np.ndarray) -> np.ndarray:
        """How many of the marked n-grams each row has."""
        marked = is_ngram.nonzero()[0]
        entries = ranges(self._starts.take(marked), self._lengths.take(marked))
        return np.bincount(self._rows.take(entries), minlength=len(self.sizes))


def _solve_batch(problems: list[Problem], limit: int) -> list[list[Solution]]:
    # Each document's rows are `width` summaries, padded with empty ones, and then its sentences.
    width = max(1, *(len(problem.summaries) for problem in problems))
    texts: list[str] = []
    for sentences, summaries, language in problems:
        texts += localized([*summaries, *[""] * (width - len(summaries)), *sentences], language)
    heights = np.array([width + len(problem.sentences) for problem in problems])
    starts = heights.cumsum() - heights
    words = UNICODE.hash(texts)
    sorter = Sorter(heights, np.diff(words.bounds))
    orders = [_NgramSets(words, n, sorter) for n in (1, 2)]

    solutions: list[list[Solution]] = [[] for _ in problems]
    for slot in range(width):
        chosen, gains = _greedy(orders, starts, heights, slot, width, limit)
        for problem, solved, first, picks in zip(
            problems, solutions, (starts + width).tolist(), chosen, strict=True
        ):
            if slot < len(problem.summaries):
                helpful = [pick for pick in picks if pick >= 0]
                solved.append(Solution(helpful, gains[first : first + len(problem.sentences)]))
    return solutions


def _greedy(
    orders: list[_NgramSets], starts: np.ndarray, heights: np.ndarray, slot: int, width: int, limit: int
) -> tuple[list[list[int]], np.ndarray]:
    """Match each document's summary number `slot`.

    Returns each document's chosen sentences (-1 once nothing helps), and each row's measure alone.
    """
    places = ranges(np.zeros_like(starts), heights)
    wanted = [order.ngrams_of(places == slot) for order in orders]
    covered = [np.zeros_like(each) for each in wanted]
    # (overlap or size, order, row): what the row would add to the choice so far.
    overlaps = [order.count(own) for order, own in zip(orders, wanted, strict=True)]
    added = np.array([overlaps, [order.sizes for order in orders]], float)
    summary_sizes = added[1].take(starts + slot, 1).repeat(heights, 1)
    is_sentence = places >= width
    gains = measure = _measure(added, summary_sizes) * is_sentence
    totals, reached = np.zeros((2, len(orders), len(starts))), np.zeros(len(starts))
    chosen = []
    while True:
        best = np.maximum.reduceat(measure, starts)
        ties = (measure == best.repeat(heights)).nonzero()[0]
        rows = ties.take(ties.searchsorted(starts))
        improved = best > reached
        chosen.append(np.where(improved, rows - starts - width, -1))
        if len(chosen) >= limit or not improved.any():
            return np.array(chosen).T.tolist(), gains
        reached = np.where(improved, best, np.inf)
        totals += added.take(rows, 2)
        is_taken = np.zeros_like(is_sentence)
        is_taken[rows[improved]] = True
        for index, order in enumerate(orders):
            new = order.ngrams_of(is_taken) & ~covered[index]
            covered[index] |= new
            hits = order.count(new & wanted[index])
            added[0, index] -= hits
            added[1, index] -= hits + order.count(new & ~wanted[index])
        measure = _measure(totals.repeat(heights, 2) + added, summary_sizes) * is_sentence


def _measure(counts: np.ndarray, summary_sizes: np.ndarray) -> np.ndarray:
    unigrams, bigrams = f1(counts[0], counts[1], summary_sizes)
    return ((unigrams + bigrams) / 2).round(12)  # so that equal sums of different fractions tie
