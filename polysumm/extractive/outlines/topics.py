"""Where a text without headings changes its topic.

A stretch of one topic repeats its words, so it costs fewer bits under a model that learns from the words so
far. A cut is made wherever starting that model anew saves the most (after Utiyama and Isahara 2001).
"""

import heapq

import numpy as np

from polysumm.extractive.split import SplitText
from polysumm.text.words import UNICODE

# A new stretch starts from the whole text's counts of words, times this.
_PRIOR_SHARE = 4
# In nats: what a cut must save, and how much more inside a paragraph.
_COST_OF_A_CUT, _COST_INSIDE_A_BLOCK = 1.5, 4
_SHORTEST_TOPIC = 3  # sentences


def topic_starts(text: SplitText, most: int) -> list[int]:
    """The index of each topic's first sentence, from 0, for at most `most` topics."""
    hashes, bounds = UNICODE.hash(text.sentences)
    _, words, counts = np.unique(hashes, return_inverse=True, return_counts=True)
    prior = _PRIOR_SHARE * counts[words]
    blocks = np.array([place.block for place in text.places])
    costs = _COST_OF_A_CUT + _COST_INSIDE_A_BLOCK * (blocks == np.roll(blocks, 1))
    cuts: list[tuple[float, int, int, int]] = []

    def queue_best_cut(start: int, end: int) -> None:
        places = np.arange(start + _SHORTEST_TOPIC, end - _SHORTEST_TOPIC + 1)
        if len(places):
            own = slice(bounds[start], bounds[end])
            ahead = _log_likelihoods(words[own], prior[own], len(words))
            behind = _log_likelihoods(words[own][::-1], prior[own][::-1], len(words))[::-1]
            savings = (ahead + behind - ahead[-1])[bounds[places] - bounds[start]] - costs[places]
            if savings.max() > 0:
                heapq.heappush(cuts, (-savings.max(), start, int(places[savings.argmax()]), end))

    starts = [0]
    queue_best_cut(0, len(text.sentences))
    while cuts and len(starts) < most:
        _, start, cut, end = heapq.heappop(cuts)
        starts.append(cut)
        queue_best_cut(start, cut)
        queue_best_cut(cut, end)
    return sorted(starts)


def _log_likelihoods(words: np.ndarray, prior: np.ndarray, total: int) -> np.ndarray:
    """(words + 1,): of each start of `words`, from the empty one on."""
    order = np.argsort(words, kind="stable")
    seen_before = np.empty(len(words))
    seen_before[order] = np.arange(len(words)) - np.searchsorted(words[order], words[order])
    chances = (seen_before + prior) / (np.arange(len(words)) + _PRIOR_SHARE * total)
    return np.append(0, np.log(chances).cumsum())
