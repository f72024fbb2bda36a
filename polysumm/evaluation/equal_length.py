"""The equal-length score, which compares rankings of sentences.

With a fixed number of sentences, a system gains ROUGE just by preferring long ones. Here each takes
sentences in its own order until their words come nearest to the reference's.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from polysumm.rouge import MEASURES, score_all
from polysumm.text.words import words


class Ranked(NamedTuple):
    sentences: Sequence[str]
    # Indices of `sentences`, best first.
    order: Sequence[int]
    reference: str
    language: str


def nearest_summary(ranked: Ranked) -> str:
    """At least one sentence, in document order. Of two lengths that are equally near, the shorter."""
    missing = len(words(ranked.reference, ranked.language))
    taken: list[int] = []
    for index in ranked.order:
        length = len(words(ranked.sentences[index], ranked.language))
        if taken and abs(missing - length) >= abs(missing) and length:
            break
        taken.append(index)
        missing -= length
    return "\n".join(ranked.sentences[index] for index in sorted(taken))


def equal_length_scores(rankings: Iterable[Ranked]) -> np.ndarray:
    """(documents,): the mean of ROUGE-1 and ROUGE-2 F1, from 0 to 100."""
    scores = score_all([(nearest_summary(each), each.reference, each.language) for each in rankings])
    return scores[:, [MEASURES.index("rouge1"), MEASURES.index("rouge2")], 2].mean(1)
