"""Count a language's most frequent tokens, and the usual length of its summaries."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from polysumm.abstractive.multisumm.description import TargetStatistics

# Of each file. More would hardly change which tokens are frequent.
_MOST_TEXTS = 200_000


def count_statistics(
    files: Sequence[Any], size: int, first_text_token: int, are_summaries: bool
) -> TargetStatistics:
    """`files` are fairseq's indexed data sets. At most `size` tokens are kept."""
    counts: Counter[int] = Counter()
    for texts in files:
        for row in range(0, len(texts), len(texts) // _MOST_TEXTS + 1):
            counts.update(texts[row].tolist())
    frequent = [token for token, _ in counts.most_common() if token >= first_text_token][:size]
    lengths = np.concatenate([texts.sizes for texts in files]) - 1
    return TargetStatistics(frequent, int(np.median(lengths)) if are_summaries else 0)
