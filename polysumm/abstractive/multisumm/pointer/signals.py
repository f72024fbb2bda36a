"""What the network is told about the words in its window, above all how often the whole source has them."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from math import log, log1p

import numpy as np
import regex

from polysumm.abstractive.multisumm.vocabulary import EOS, PAD, Vocabulary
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
STARTS_A_WORD, _ENDS_A_WORD, _OF_THE_WORD, _SOURCE_LENGTH = 0, 1, slice(2, 7), 7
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
            count = max(counts[word], 1)  # the window may end inside a word
            facts = word not in seen, log(count), log1p(stems[word[:_STEM]]), log(len(word)), log1p(place)
            signals[first : last + 1, _OF_THE_WORD] = facts
            signals[first, STARTS_A_WORD] = 1
            signals[last, _ENDS_A_WORD] = 1
            seen.add(word)
        signals[:, _SOURCE_LENGTH] = log1p(len(words) / window)
        return signals

    def selected(self, window: Sequence[int], summary: Sequence[int]) -> np.ndarray:
        """For each token, whether a word starts there that the summary has."""
        wanted = set(self.words(summary))
        selected = np.zeros(len(window), np.float32)
        for word, first, _ in self._placed(window):
            selected[first] = word in wanted
        return selected

    def word_edges(self, window: Sequence[int], candidates: Sequence[int]) -> tuple[np.ndarray, np.ndarray]:
        """What would run two words together: a token of the first kind, straight after one of the second.

        Returns 1 for each position where a word starts with no space of its own, as after a quotation mark,
        and the candidates' tokens with PAD in place of those that do not end in a word's letter.
        """
        spaceless = np.zeros(len(window), np.float32)
        for _, first, _ in self._placed(window):
            spaceless[first] = bool(_WORD.match(self._spelling(window[first])))
        in_a_word = [token if _WORD.match(self._spelling(token)[-1:]) else PAD for token in candidates]
        return spaceless, np.array(in_a_word)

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
