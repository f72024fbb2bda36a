"""Beam search for one source, with the rules of fairseq's, so that both find the same summary."""

from collections.abc import Callable

import numpy as np

from polysumm.abstractive.multisumm.vocabulary import EOS, PAD, START

# From the hypotheses' candidates so far (hypotheses, steps), and the row that each had in the last call,
# to the scores of the next candidate (hypotheses, candidates).
Advance = Callable[[np.ndarray, np.ndarray], np.ndarray]


def beam_search(advance: Advance, beam: int, shortest: int, longest: int) -> list[int]:
    """The candidates of the hypothesis with the best mean score. Lengths leave out EOS."""
    chosen, parents, totals = np.array([[START]]), np.array([0]), np.zeros(1, np.float32)
    finished: list[tuple[float, list[int]]] = []
    for length in range(longest + 1):
        scores = totals[:, None] + advance(chosen, parents)
        _rule_out(scores, may_end=length >= shortest, must_end=length == longest)
        # Twice the beam, since each hypothesis may end here.
        rows, candidates = _best(scores, 2 * beam)
        ends = candidates == EOS
        for row in rows[:beam][ends[:beam]]:
            finished.append((scores[row, EOS] / (length + 1), chosen[row, 1:].tolist()))
        parents, candidates = rows[~ends][:beam], candidates[~ends][:beam]
        if len(finished) >= beam or not len(parents):
            break
        chosen, totals = np.column_stack([chosen[parents], candidates]), scores[parents, candidates]
    return max(finished[:beam], key=lambda entry: entry[0], default=(0.0, []))[1]


def _rule_out(scores: np.ndarray, may_end: bool, must_end: bool) -> None:
    scores[:, PAD] = -np.inf
    if must_end:
        scores[:, :EOS] = scores[:, EOS + 1 :] = -np.inf
    elif not may_end:
        scores[:, EOS] = -np.inf


def _best(scores: np.ndarray, count: int) -> tuple[np.ndarray, ...]:
    """The rows and columns of the highest finite scores, best first."""
    flat = scores.ravel()
    count = min(count, len(flat))
    top = np.argpartition(-flat, count - 1)[:count]
    top = top[np.argsort(-flat[top], kind="stable")]
    return np.unravel_index(top[np.isfinite(flat[top])], scores.shape)
