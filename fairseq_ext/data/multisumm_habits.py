"""Count how a language is written: its most frequent tokens, and the usual length of its summaries."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from polysumm.abstractive.multisumm.description import Habits

# Of each file. More would hardly change which tokens are frequent.
_MOST_TEXTS = 200_000


def count_habits(files: Sequence[Any], size: int, first_text_token: int, are_summaries: bool) -> Habits:
    """`files` are fairseq's indexed data sets. The shortlist has at most `size` tokens."""
    counts: Counter[int] = Counter()
    for texts in files:
        for row in range(0, len(texts), len(texts) // _MOST_TEXTS + 1):
            counts.update(texts[row].tolist())
    shortlist = [token for token, _ in counts.most_common() if token >= first_text_token][:size]
    lengths = np.concatenate([texts.sizes for texts in files]) - 1
    return Habits(shortlist, int(np.median(lengths)) if are_summaries else 0)
