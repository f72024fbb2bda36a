"""A text as a ranker is to see it for a summary of one subject."""

from dataclasses import replace

import numpy as np

from polysumm.extractive.fragments import PROSE_KINDS
from polysumm.extractive.length import start_that_fits
from polysumm.extractive.ranking import Budget
from polysumm.extractive.relevance import scaled, word_relevance
from polysumm.extractive.split import SplitText
from polysumm.extractive.terms import Terms, WordAnalyzer
from polysumm.text.document import Kind

# A sentence is on the subject if, with about this many neighbours on each side, it has this share of the best
# match. In a group, a neighbour may be another source, so none counts and the share is higher.
_NEIGHBOURS, _SHARE, _SHARE_IN_A_GROUP = 4, 0.25, 0.5
# The ranker can always choose from this many times what fits.
_CHOICE = 10


def focused(
    text: SplitText, query: str, matches: np.ndarray, analyzer: WordAnalyzer, budget: Budget
) -> SplitText:
    """With its `relevance`, and what is off the subject set aside. `matches` is (sentences,), by meaning.

    A ranker would rather take a weighty sentence on another subject than a plain one on this.
    """
    kept = _on_subject(text, matches, budget)
    if not kept:
        return text
    by_words = np.zeros(len(matches))
    by_words[kept] = word_relevance(Terms([text.sentences[index] for index in kept], analyzer), query)
    # Near 0 for most, like the match in words that the ranker learned from.
    relevance = scaled(by_words + scaled(matches.clip(min=0)) ** 2)
    is_kept = set(kept)
    places = [
        place._replace(kind=Kind.ASIDE) if place.kind in PROSE_KINDS and index not in is_kept else place
        for index, place in enumerate(text.places)
    ]
    return replace(text, places=places, relevance=relevance)


def _on_subject(text: SplitText, matches: np.ndarray, budget: Budget) -> list[int]:
    """Of the prose. A conversation is kept whole, since people discuss a subject without naming it."""
    prose = np.array([index for index, place in enumerate(text.places) if place.kind in PROSE_KINDS], int)
    if 2 * sum(text.places[index].kind == Kind.TURN for index in prose) >= len(prose):
        return prose.tolist()
    if text.is_group:
        scores, share = matches[prose], _SHARE_IN_A_GROUP
    else:
        reach = 3 * _NEIGHBOURS
        kernel = np.exp(-np.abs(np.arange(-reach, reach + 1)) / _NEIGHBOURS)
        around = np.convolve(matches, kernel / kernel.sum())[reach:-reach]
        scores, share = (matches / 2 + around)[prose], _SHARE
    order = prose[np.argsort(-scores, kind="stable")].tolist()
    room = Budget(budget.sentences and _CHOICE * budget.sentences, budget.words and _CHOICE * budget.words)
    fewest = len(start_that_fits(order, room, text))
    return sorted(order[: max(fewest, np.count_nonzero(scores >= share * scores.max()))])
