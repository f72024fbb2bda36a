"""The greedy oracle: the sentences of a document that together best match a summary.

The measure is the mean of ROUGE-1 and ROUGE-2 F1 over sets of n-grams. A sentence is added only if it
raises the measure, and the earliest one wins a tie.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from polysumm.rouge.ngrams import batches, f1, ngrams, sort_by_ngram
from polysumm.text.words import UNICODE, fold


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
    """The n-gram set of each row (a sentence or a summary), kept as what rows of one document share."""

    def __init__(self, hashes: np.ndarray, rows: np.ndarray, documents: np.ndarray) -> None:
        rows, first = sort_by_ngram(hashes, documents.take(rows), rows)
        distinct = first.copy()
        distinct[1:] |= rows[1:] != rows[:-1]
        places = distinct.nonzero()[0]
        rows, first = rows.take(places), first.take(places)
        self.sizes = np.bincount(rows, minlength=len(documents))
        shared = ~first
        shared[:-1] |= ~first[1:]
        places = shared.nonzero()[0]
        self.rows, self.ngrams = rows.take(places), first.take(places).cumsum()

    def held_by(self, rows: np.ndarray) -> np.ndarray:
        """Which entries' n-grams occur in one of `rows`."""
        is_row = np.zeros(len(self.sizes), bool)
        is_row[rows] = True
        held = np.zeros(len(self.ngrams) + 1, bool)
        held[self.ngrams.compress(is_row.take(self.rows))] = True
        return held.take(self.ngrams)

    def count(self, entries: np.ndarray) -> np.ndarray:
        """How many of the marked entries each row has."""
        return np.bincount(self.rows.compress(entries), minlength=len(self.sizes))


def _solve_batch(problems: list[Problem], limit: int) -> list[list[Solution]]:
    # Each document's rows are `width` summaries, padded with empty ones, and then its sentences.
    width = max(1, *(len(problem.summaries) for problem in problems))
    texts = [
        fold(text, language)
        for sentences, summaries, language in problems
        for text in (*summaries, *[""] * (width - len(summaries)), *sentences)
    ]
    heights = np.array([width + len(problem.sentences) for problem in problems])
    starts = heights.cumsum() - heights
    documents = np.arange(len(problems)).repeat(heights)
    is_sentence = np.arange(len(texts)) - starts[documents] >= width
    hashes, bounds = UNICODE.hash(texts)
    rows = np.arange(len(texts)).repeat(np.diff(bounds))
    orders = [_NgramSets(*ngrams(hashes, rows, n), documents) for n in (1, 2)]

    solutions: list[list[Solution]] = [[] for _ in problems]
    for slot in range(width):
        chosen, gains = _greedy(orders, starts, starts + slot, documents, is_sentence, limit)
        for problem, solved, start, picks in zip(problems, solutions, starts.tolist(), chosen, strict=True):
            if slot < len(problem.summaries):
                first = start + width
                indices = [row - first for row in picks if row >= 0]
                solved.append(Solution(indices, gains[first : first + len(problem.sentences)]))
    return solutions


def _greedy(
    orders: list[_NgramSets],
    starts: np.ndarray,
    summaries: np.ndarray,
    documents: np.ndarray,
    is_sentence: np.ndarray,
    limit: int,
) -> tuple[list[list[int]], np.ndarray]:
    """Each document's chosen rows (-1 once nothing helps), and each row's measure alone.

    `starts` and `summaries` hold a row for each document; `documents` and `is_sentence` describe each row.
    """
    wanted = [order.held_by(summaries) for order in orders]
    own_overlaps = np.array([order.count(hits) for order, hits in zip(orders, wanted, strict=True)])
    own_sizes = np.array([order.sizes for order in orders])
    summary_sizes = own_sizes[:, summaries[documents]]
    # (order, row): the counts that the choice so far would have with this row added.
    overlaps, sizes = own_overlaps, own_sizes
    gains = measure = _measure(overlaps, sizes, summary_sizes)
    reached = np.zeros(len(starts))
    chosen: list[np.ndarray] = []
    for step in range(limit):
        measure = measure * is_sentence
        best = np.maximum.reduceat(measure, starts)
        ties = (measure == best[documents]).nonzero()[0]
        rows = ties[ties.searchsorted(starts)]
        improved = best > reached
        chosen.append(np.where(improved, rows, -1))
        if step == limit - 1 or not improved.any():
            break
        reached = np.where(improved, best, np.inf)
        taken = np.concatenate(chosen)
        last = rows[documents]
        overlaps, sizes = overlaps[:, last] + own_overlaps, sizes[:, last] + own_sizes
        for index, order in enumerate(orders):
            covered = order.held_by(taken[taken >= 0])
            sizes[index] -= order.count(covered)
            overlaps[index] -= order.count(covered & wanted[index])
        measure = _measure(overlaps, sizes, summary_sizes)
    return np.reshape(chosen, (-1, len(starts))).T.tolist(), gains


def _measure(overlaps: np.ndarray, sizes: np.ndarray, summary_sizes: np.ndarray) -> np.ndarray:
    unigrams, bigrams = f1(overlaps, sizes, summary_sizes)
    return ((unigrams + bigrams) / 2).round(12)  # so that equal sums of different fractions tie
