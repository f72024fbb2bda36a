"""Whether a sentence praises or complains, or is a mere formula such as "Thanks in advance".

A tone is near 1 for praise, near -1 for a complaint, and near 0 for anything else.
"""

from functools import cache
from pathlib import Path

import numpy as np

# A logistic regression on the embedder's vectors, which examples/groups/fit.py writes.
WEIGHTS = Path(__file__).with_name("weights.txt")
CLEAR_TONE = 0.5
# Of the sentences of reviews, a quarter to a half have a clear tone, and of news or meetings about a tenth.
_OPINION_SHARE = 0.22


def tones_of(vectors: np.ndarray) -> np.ndarray:
    """(sentences,), from (sentences, width)."""
    praise, complaint, _, _ = _chances(vectors)
    return praise - complaint


def are_opinions(tones: np.ndarray) -> bool:
    return bool((np.abs(tones) >= CLEAR_TONE).mean() >= _OPINION_SHARE)


def are_formulas(vectors: np.ndarray) -> np.ndarray:
    """(sentences,), from (sentences, width)."""
    _, _, formula, _ = _chances(vectors)
    return formula > 0.5


def _chances(vectors: np.ndarray) -> np.ndarray:
    """(4, sentences): of praise, of a complaint, of a formula, and of a plain report."""
    weights = _weights()
    odds = np.exp(vectors @ weights[:-1] + weights[-1]).T
    return odds / odds.sum(0)


@cache
def _weights() -> np.ndarray:
    """(width + 1, 4). The last row has the biases."""
    return np.loadtxt(WEIGHTS)
