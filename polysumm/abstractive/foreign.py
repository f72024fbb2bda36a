"""Support and names for sentences that were written in another language than their source's."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np
import regex
from anyascii import anyascii
from rapidfuzz import fuzz, process

from polysumm.encoders.embedding import SentenceEmbedder
from polysumm.text.summary import ScoredSentence
from polysumm.text.words import is_unspaced

# The cosine of a supporting sentence, which one from another document seldom reaches; and how far below the
# best one's it may be.
_LEAST_COSINE, _NEARLY_BEST = 0.45, 0.1
# A name is looked for in this many sentences, since in a whole book any name sounds like some word.
_NEAREST = 5
# Two words are the same name if their vectors have this cosine, or their sounds this score out of 100.
_SAME_MEANING, _SAME_SOUND = 0.75, 70
# The lengths, in letters, that are tried for a word in a script without spaces.
_UNSPACED_LENGTHS = (2, 3, 5)
_WORD = regex.compile(r"[\p{L}\p{M}]+")
_SOUNDS = str.maketrans("cqwzjy", "kkvsii", "h")


class ForeignSource:
    def __init__(self, sentences: Sequence[ScoredSentence], embedder: SentenceEmbedder) -> None:
        self._sentences, self._embedder = sentences, embedder
        self._vectors = embedder.vectors([sentence.text for sentence in sentences])
        self._known: dict[str, np.ndarray] = {}

    def nearest(self, line: str) -> list[ScoredSentence]:
        """By meaning, each with its cosine as its score."""
        cosines = self._vectors @ self._embedder.vectors([line])[0]
        best = np.argsort(-cosines, kind="stable")[:_NEAREST]
        return [replace(self._sentences[index], score=round(float(cosines[index]), 4)) for index in best]

    def has_name(self, name: str, nearest: list[ScoredSentence]) -> bool:
        """Whether they have a translation of it, or of each of its words, or the same in their script."""
        candidates = sorted({each for sentence in nearest for each in _possible_names(sentence.text)})
        if not candidates:
            return False
        words = _WORD.findall(name)
        whole, *parts = (self._name_vectors([name, *words]) @ self._name_vectors(candidates).T).max(axis=1)
        sounds = list(map(_sound, candidates))
        return whole >= _SAME_MEANING or all(
            cosine >= _SAME_MEANING
            or process.extractOne(_sound(word), sounds, scorer=fuzz.ratio, score_cutoff=_SAME_SOUND)
            for word, cosine in zip(words, parts, strict=True)
        )

    def _name_vectors(self, names: list[str]) -> np.ndarray:
        """(names, width)"""
        if new := [name for name in names if name not in self._known]:
            self._known |= dict(zip(new, self._embedder.vectors(new), strict=True))
        return np.array([self._known[name] for name in names])


def supporting(nearest: list[ScoredSentence]) -> list[ScoredSentence]:
    return [each for each in nearest if each.score >= max(_LEAST_COSINE, nearest[0].score - _NEARLY_BEST)]


def _possible_names(sentence: str) -> list[str]:
    """Its words, and pairs of them."""
    spaced, unspaced = [], []
    for word in _WORD.findall(sentence):
        if any(map(is_unspaced, word)):
            letters = regex.findall(r"\X", word)
            unspaced += [
                "".join(letters[at : at + n]) for n in _UNSPACED_LENGTHS for at in range(len(letters))
            ]
        else:
            spaced.append(word)
    return [*unspaced, *spaced, *map(" ".join, pairwise(spaced))]


def _sound(word: str) -> str:
    """In Latin letters, without the differences that languages make in spelling one name."""
    latin = re.sub("[^a-z]", "", anyascii(word).lower().replace("ph", "f").replace("x", "ks"))
    return re.sub(r"(.)\1+", r"\1", latin).translate(_SOUNDS)
