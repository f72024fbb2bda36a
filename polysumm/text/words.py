"""Words in any script: as strings, or as 64-bit hashes for many texts at once."""

import unicodedata
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

# Kinds of character. A word starts where the kind rises; 0 stands for "not looked up yet".
SEPARATOR, ATTACHED, LETTER, ALONE = 1, 2, 3, 4

_UNSPACED_SCRIPTS = ("CJK", "IDEOGRAPHIC", "HIRAGANA", "KATAKANA", "THAI", "LAO", "KHMER", "MYANMAR")
_DOTLESS_I_LANGUAGES = ("tr", "az")
_BASE = 0x9E3779B97F4A7C15


class HashedWords(NamedTuple):
    """The words of text `i` are `hashes[bounds[i] : bounds[i + 1]]`."""

    hashes: np.ndarray
    bounds: np.ndarray


class Alphabet:
    """Finds words, given each character's kind. Case is the caller's business."""

    def __init__(self, kind_of: Callable[[str], int]) -> None:
        self._kind_of = kind_of
        self._kinds = np.zeros(0x110000, np.uint8)

    def split(self, text: str) -> list[str]:
        _, before, last = self._spans(f" {text} ")
        return [text[start:end] for start, end in zip(before.tolist(), last.tolist(), strict=True)]

    def hash(self, texts: Sequence[str]) -> HashedWords:
        """A polynomial hash of each word, from prefix sums, so that no word becomes a Python object."""
        codes, before, last = self._spans(" ".join(["", *texts, ""]))
        powers, inverses = _powers(len(codes).bit_length())
        sums = np.multiply(codes, powers[: len(codes)])
        np.cumsum(sums, out=sums)
        hashes = sums.take(last)
        hashes -= sums.take(before)
        hashes *= inverses.take(before)
        return HashedWords(hashes, _bounds(texts, before))

    def count(self, texts: Sequence[str]) -> np.ndarray:
        _, before, _ = self._spans(" ".join(["", *texts, ""]))
        return np.diff(_bounds(texts, before))

    def _spans(self, padded: str) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The code points, and for each word the place before its first and the place of its last."""
        codes = np.frombuffer(padded.encode("utf-32-le", "surrogatepass"), np.uint32)
        kinds = self._kinds.take(codes)
        if not kinds.all():
            for code in set(codes[kinds == 0].tolist()):
                self._kinds[code] = self._kind_of(chr(code))
            kinds = self._kinds.take(codes)
        this, following = kinds[:-1], kinds[1:]
        if kinds.max() < ALONE and not (kinds == ATTACHED).any():  # starts and ends alternate
            edges = (this != following).nonzero()[0]
            return codes, edges[::2], edges[1::2]
        starts = (following > this) | (following == ALONE) | ((following == LETTER) & (this == ALONE))
        ends = (this != SEPARATOR) & (starts | (following == SEPARATOR))
        return codes, starts.nonzero()[0], ends.nonzero()[0]


def _bounds(texts: Sequence[str], before: np.ndarray) -> np.ndarray:
    return before.searchsorted((np.fromiter([-1, *map(len, texts)], np.intp) + 1).cumsum())


@lru_cache(maxsize=16)
def _powers(bits: int) -> tuple[np.ndarray, np.ndarray]:
    powers, inverses = (np.full(1 << bits, base, np.uint64) for base in (_BASE, pow(_BASE, -1, 1 << 64)))
    return powers.cumprod(), inverses.cumprod()


def kind_of(character: str) -> int:
    category = unicodedata.category(character)
    name = unicodedata.name(character, "")
    if category[0] not in "LMN" or name.startswith("VARIATION SELECTOR"):
        return SEPARATOR
    if category != "Nd" and name.startswith(_UNSPACED_SCRIPTS):
        return ATTACHED if category[0] == "M" else ALONE
    return LETTER


UNICODE = Alphabet(kind_of)


def fold(text: str, language: str | None = None) -> str:
    """One spelling for texts that differ only in case, in Unicode form or in invisible joiners."""
    if text.isascii() and language not in _DOTLESS_I_LANGUAGES:
        return text.lower()
    text = text.replace("\u00ad", "").replace("\u200c", "").replace("\u200d", "").replace("\u2060", "")
    text = unicodedata.normalize("NFKC", text).replace("İ", "i")
    return (text.replace("I", "ı") if language in _DOTLESS_I_LANGUAGES else text).casefold()


def words(text: str, language: str | None = None) -> list[str]:
    """Folded runs of letters, marks and digits; in scripts without spaces, each letter with its marks."""
    return UNICODE.split(fold(text, language))
