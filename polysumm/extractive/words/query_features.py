"""How near each sentence is to what a query asks about."""

import numpy as np

from polysumm.extractive.relevance import spread_out

# In sentences: a query's subject is often named once and then discussed at length.
_SPREADS = (2, 8, 32)


def query_features(relevance: np.ndarray | None, sentence_count: int) -> dict[str, np.ndarray]:
    """(sentences,) each, from 0 to 1; all zeros without a query."""
    zeros = np.zeros(sentence_count)
    features = {"relevance": zeros if relevance is None else relevance}
    for width in _SPREADS:
        for side, both_ways in (("around", True), ("before", False)):
            spread = zeros if relevance is None else spread_out(relevance, width, both_ways)
            features[f"relevance_{side}_{width}"] = spread
    return features
