"""What the network is told about the words in its window, above all how often the whole source has them."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from math import log, log1p

import numpy as np
import regex

from polysumm.abstractive.multisumm.vocabulary import EOS, Vocabulary
from polysumm.text.words import is_unspaced

SIGNALS = (
    "starts a word",
    "ends a word",
    "is a word's first use",
    "the word's count",
    "its stem's count",
    "its length",
    "its place",
    "the source's length",
)
STARTS_A_WORD = 0
# In letters. It stands for a word's other forms in any language, with no stemmer.
_STEM = 5
_WORD = regex.compile(r"\w+")


def window_of(source: np.ndarray, size: int) -> np.ndarray:
    """At most `size` tokens. Like the source, they end in EOS."""
    return source if len(source) <= size else np.append(source[: size - 1], EOS)


class WordReader:
    """Finds the words in a sequence of tokens. In a script without spaces, each token is one."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._spelling = cache(self._spell)

    def signals(self, source: Sequence[int], window: int) -> np.ndarray:
        """(tokens in the window, signals). A token outside any word has the last signal only."""
        words = self.words(source)
        counts, stems = Counter(words), Counter(word[:_STEM] for word in words)
        signals = np.zeros((min(len(source), window), len(SIGNALS)), np.float32)
        seen = set()
        for place, (word, first, last) in enumerate(self._placed(source[: len(signals) - 1])):
            facts = word not in seen, log1p(counts[word] - bool(counts[word])), log1p(stems[word[:_STEM]])
            signals[first : last + 1, 2:7] = *facts, log(len(word)), log1p(place)
            signals[first, STARTS_A_WORD] = signals[last, 1] = 1
            seen.add(word)
        signals[:, 7] = log1p(len(words) / window)
        return signals

    def selected(self, window: Sequence[int], summary: Sequence[int]) -> np.ndarray:
        """For each token, whether a word starts there that the summary has."""
        wanted = set(self.words(summary))
        selected = np.zeros(len(window), np.float32)
        for word, first, _ in self._placed(window):
            selected[first] = word in wanted
        return selected

    def words(self, tokens: Sequence[int]) -> list[str]:
        return _WORD.findall("".join(map(self._spelling, tokens)))

    def _placed(self, tokens: Sequence[int]) -> list[tuple[str, int, int]]:
        """Each word, with the positions of its first and its last token."""
        spellings = list(map(self._spelling, tokens))
        matches = list(_WORD.finditer("".join(spellings)))
        ends = list(accumulate(map(len, spellings)))
        firsts = np.searchsorted(ends, [match.start() for match in matches], side="right").tolist()
        lasts = np.searchsorted(ends, [match.end() for match in matches], side="left").tolist()
        return list(zip((match[0] for match in matches), firsts, lasts, strict=True))

    def _spell(self, token: int) -> str:
        spelling = self._vocabulary.spelling(token).casefold()
        return f" {spelling} " if any(map(is_unspaced, spelling)) else spelling
