"""What a decoder can write at each step: a token of its output vocabulary, or one of the source's."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from polysumm.abstractive.multisumm.description import PointerSettings, TargetStatistics
from polysumm.abstractive.multisumm.vocabulary import EOS, PAD, START, UNK

# They keep their numbers among the candidates, where fairseq's search expects them.
_ALWAYS = (START, PAD, EOS, UNK)
# Added to a score to rule it out. Unlike minus infinity, it cannot lead to NaN.
BLOCKED = -1e4


@dataclass(frozen=True)
class OutputVocabulary:
    """The frequent tokens, which a decoder can write without copying."""

    # The tokens of all the languages, in ascending order.
    tokens: np.ndarray
    # (languages, tokens), added to the scores: lower for a rarer token, BLOCKED for another language's.
    priors: np.ndarray

    @classmethod
    def of(cls, languages: Sequence[TargetStatistics]) -> "OutputVocabulary":
        frequent = [token for statistics in languages for token in statistics.frequent_tokens]
        tokens = np.unique([*_ALWAYS, *frequent])
        priors = np.full((len(languages), len(tokens)), BLOCKED, np.float32)
        priors[:, [EOS, UNK]] = 0
        for row, statistics in zip(priors, languages, strict=True):
            ranks = np.arange(len(statistics.frequent_tokens)) + 1
            row[tokens.searchsorted(statistics.frequent_tokens)] = -np.log(ranks)  # Zipf's law
        return cls(tokens, priors)

    def candidates(self, window: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each candidate's token, and its slot: the first candidate with that token.

        In training, UNK stands for a token that is no candidate. It shares the slot of PAD, which no search
        takes, so a summary that would need such a token scores low.
        """
        tokens = np.concatenate([self.tokens, window])
        _, firsts, kinds = np.unique(tokens, return_index=True, return_inverse=True)
        return tokens, np.where(tokens == UNK, PAD, firsts[kinds])


def shortest_output(settings: PointerSettings, statistics: TargetStatistics, longest: int) -> int:
    """In tokens, without EOS."""
    return max(1, min(round(settings.min_length * statistics.length), longest))


def word_bonus(settings: PointerSettings, statistics: TargetStatistics, same_language: bool) -> float:
    """A source's words are worth copying only into a summary, and only in the same language."""
    return settings.word_bonus if statistics.length and same_language else 0.0
