"""What a decoder can write at each step: a token of its language's shortlist, or one of the source's."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from polysumm.abstractive.multisumm.description import Habits, PointerSettings
from polysumm.abstractive.multisumm.vocabulary import EOS, PAD, START, UNK

# They keep their numbers among the candidates, where fairseq's search expects them.
_ALWAYS = (START, PAD, EOS, UNK)
# Added to a score to rule it out. Unlike minus infinity, it cannot lead to NaN.
BLOCKED = -1e4


@dataclass(frozen=True)
class Shortlist:
    # The tokens of all the languages, in ascending order.
    tokens: np.ndarray
    # (languages, tokens), added to the scores: lower for a rarer token, BLOCKED for another language's.
    priors: np.ndarray

    @classmethod
    def of(cls, languages: Sequence[Habits]) -> "Shortlist":
        tokens = np.unique([*_ALWAYS, *(token for habits in languages for token in habits.shortlist)])
        priors = np.full((len(languages), len(tokens)), BLOCKED, np.float32)
        priors[:, [EOS, UNK]] = 0
        for row, habits in zip(priors, languages, strict=True):
            ranks = np.arange(len(habits.shortlist)) + 1
            row[tokens.searchsorted(habits.shortlist)] = -np.log(ranks)  # Zipf's law
        return cls(tokens, priors)

    def candidates(self, window: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each candidate's token, and its slot: the first candidate with that token.

        In training, UNK stands for a token that is no candidate. It shares the slot of PAD, which no search
        takes, so a summary that would need such a token scores low.
        """
        tokens = np.concatenate([self.tokens, window])
        _, firsts, kinds = np.unique(tokens, return_index=True, return_inverse=True)
        return tokens, np.where(tokens == UNK, PAD, firsts[kinds])


def shortest_output(settings: PointerSettings, habits: Habits, longest: int) -> int:
    """In tokens, without EOS."""
    return max(1, min(round(settings.min_length * habits.length), longest))


def word_bonus(settings: PointerSettings, habits: Habits, same_language: bool) -> float:
    """A source's words are worth copying only into a summary, and only in the same language."""
    return settings.word_bonus if habits.length and same_language else 0.0
