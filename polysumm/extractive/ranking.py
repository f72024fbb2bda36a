"""What a ranker is asked, and what it answers."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol

import numpy as np

from polysumm.extractive.fragments import own_indices
from polysumm.extractive.split import SplitText


class Budget(NamedTuple):
    """The limits on one document's summary. At least one is given."""

    sentences: int | None = None
    words: float | None = None

    def allows(self, sentences: int, words: float) -> bool:
        if self.sentences is not None and sentences > self.sentences:
            return False
        return self.words is None or words <= self.words


class Ranking(NamedTuple):
    scores: Sequence[float]
    # Every sentence's index, best first.
    order: list[int]
    # How many of the first in `order` a summary may take.
    usable: int
    # The summary for the budget, best first, where it is not simply the start of `order`.
    chosen: Sequence[int] | None = None


class Ranker(Protocol):
    follows_queries: bool

    def rank(self, texts: Sequence[SplitText], budgets: Sequence[Budget]) -> list[Ranking]: ...


def sigmoid(logits: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-logits.clip(-30, 30)))


def usable_first(text: SplitText, scores: Sequence[float], order: Iterable[int]) -> Ranking:
    """What was only added to the text is not usable, and a sentence that it repeats is usable once.

    Signs count: "+5%" does not repeat "-5%".
    """
    own = set(own_indices(text))
    first: dict[str, int] = {}
    others = []
    for index in order:
        wording = "".join(text.sentences[index].casefold().split()).rstrip(".!。！")
        if index not in own or first.setdefault(wording, index) != index:
            others.append(index)
    return Ranking(scores, [*first.values(), *others], len(first))
