"""Words in any script: as strings, or as 64-bit hashes for many texts at once."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np

# Kinds of character. A word starts where the kind rises, and at every ALONE.
SEPARATOR, ATTACHED, LETTER, ALONE = 1, 2, 3, 4

_UNSPACED_SCRIPTS = ("CJK", "IDEOGRAPHIC", "HIRAGANA", "KATAKANA", "THAI", "LAO", "KHMER", "MYANMAR")
_DOTLESS_I_LANGUAGES = ("tr", "az")
# Tatweel, the vowel marks and the Koran's reading signs. Hamza and madda stay, as parts of their letters.
_ARABIC_OPTIONAL = re.compile(
    "[\u0610-\u061a\u0640\u064b-\u0652\u0656-\u065f\u0670\u06d6-\u06dc\u06df-\u06e8\u06ea-\u06ed]"
)
_ARABIC_KAF, _PERSIAN_KAF, _ARABIC_YEH, _PERSIAN_YEH = "\u0643", "\u06a9", "\u064a", "\u06cc"
# A character's symbol is its folded code point, then a byte with its kind and these flags. 0: not seen yet.
_KIND = 7
# How it folds depends on the character before, as with an accent. Or it folds to several, or none: ß, ﬁ, ….
_NEEDS_CONTEXT, _CHANGES_LENGTH = 8, 16
# Enough to hide numpy's cost for each call, and few enough to stay in the processor's cache.
_CHARACTERS_AT_ONCE = 140_000
_BASE = 0x9E3779B97F4A7C15


class HashedWords(NamedTuple):
    """The words of text `i` are `hashes[bounds[i] : bounds[i + 1]]`."""

    hashes: np.ndarray
    bounds: np.ndarray


class Alphabet:
    """Finds words, given each character's kind and the way to fold a text."""

    def __init__(self, kind_of: Callable[[str], int], fold: Callable[[str], str] = str) -> None:
        self._kind_of, self._fold = kind_of, fold
        self._symbols = np.zeros(0x110000, np.uint32)

    def split(self, folded: str) -> list[str]:
        return self.split_all([folded])[0]

    def split_all(self, folded: Sequence[str]) -> tuple[list[str], np.ndarray]:
        """The words of all the texts in a row, and how many each text has."""
        text = "\n".join(folded)
        before, last = _spans(self._look_up(_code_points(f" {text} "))[1])
        found = [text[start:end] for start, end in zip(before.tolist(), last.tolist(), strict=True)]
        bounds = before.searchsorted(list(accumulate((len(each) + 1 for each in folded), initial=0)))
        return found, bounds[1:] - bounds[:-1]

    def count(self, texts: Sequence[str]) -> np.ndarray:
        counts = [np.diff(_spans(kinds)[0].searchsorted(gaps)) for _, kinds, gaps in self._read(texts)]
        return np.concatenate(counts)

    def hash(self, texts: Sequence[str]) -> HashedWords:
        """A polynomial hash of each folded word, from prefix sums, so that none becomes a Python object."""
        parts, bounds = [], [np.zeros(1, int)]
        for symbols, kinds, gaps in self._read(texts):
            before, last = _spans(kinds)
            powers, inverses = _powers(len(symbols).bit_length())
            sums = np.multiply(symbols, powers[: len(symbols)])
            sums.cumsum(out=sums)
            parts.append((sums.take(last) - sums.take(before)) * inverses.take(before))
            bounds.append(before.searchsorted(gaps[1:]) + bounds[-1][-1])
        return HashedWords(np.concatenate(parts), np.concatenate(bounds))

    def _read(self, texts: Sequence[str]) -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray]]:
        """For some texts at a time: their folded symbols and kinds in a row, and the gaps around each."""
        step = max(_CHARACTERS_AT_ONCE * len(texts) // (sum(map(len, texts)) + 1), 1)
        for start in range(0, len(texts) or 1, step):
            some = list(texts[start : start + step])
            codes, gaps = _in_a_row(some)
            # Most characters fold one to one, by the table. The others are folded in the strings first.
            places = (codes > 127).nonzero()[0]
            _, flags = self._look_up(codes.take(places))
            if flags.max(initial=0) > _KIND:
                for index in set(gaps.searchsorted(places[(flags & _NEEDS_CONTEXT) > 0]).tolist()):
                    some[index - 1] = self._fold(some[index - 1])
                for character in map(chr, set(codes[places[flags >= _CHANGES_LENGTH]].tolist())):
                    folded = self._fold(character)
                    some = [text.replace(character, folded) for text in some]
                codes, gaps = _in_a_row(some)
            yield *self._look_up(codes), gaps

    def _look_up(self, codes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        symbols = self._symbols.take(codes)
        kinds = symbols.astype(np.uint8)
        if kinds.min(initial=1):
            return symbols, kinds
        for code in set(codes[kinds == 0].tolist()):
            self._symbols[code] = self._symbol(chr(code))
        return self._look_up(codes)

    def _symbol(self, character: str) -> int:
        folded = self._fold(character)
        if len(folded) == 1 and not _composes(folded):
            return ord(folded) << 8 | self._kind_of(folded)
        flag = _NEEDS_CONTEXT if any(map(_composes, character + folded)) else _CHANGES_LENGTH
        return ord(character) << 8 | self._kind_of(character) | flag


def _composes(character: str) -> bool:
    """Whether it may merge with the character before it: a mark, or a Korean vowel or final consonant."""
    return unicodedata.category(character)[0] == "M" or "\u1160" <= character <= "\u11ff"


def _code_points(text: str) -> np.ndarray:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def _in_a_row(texts: list[str]) -> tuple[np.ndarray, np.ndarray]:
    """The code points of the texts with NUL around each, and the places of NUL."""
    codes = _code_points("\0".join(["", *texts, ""]))
    gaps = (codes == 0).nonzero()[0]
    if len(gaps) > len(texts) + 1:
        return _in_a_row([text.replace("\0", "\1") for text in texts])
    return codes, gaps


def _spans(kinds: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each word, the place before its first character and the place of its last."""
    kinds = kinds & _KIND
    this, following = kinds[:-1], kinds[1:]
    if (kinds & 1).min():  # only separators and letters, so starts and ends alternate
        edges = (this != following).nonzero()[0]
        return edges[::2], edges[1::2]
    starts = (following > this) | (following == ALONE) | ((following == LETTER) & (this == ALONE))
    ends = (this != SEPARATOR) & (starts | (following == SEPARATOR))
    return starts.nonzero()[0], ends.nonzero()[0]


@lru_cache(maxsize=16)
def _powers(bits: int) -> tuple[np.ndarray, np.ndarray]:
    powers, inverses = (np.full(1 << bits, base, np.uint64) for base in (_BASE, pow(_BASE, -1, 1 << 64)))
    return powers.cumprod(), inverses.cumprod()


@lru_cache(maxsize=1 << 14)
def is_unspaced(character: str) -> bool:
    """Whether its script puts no spaces between words: Han, kana, Thai, Lao, Khmer, Burmese."""
    return unicodedata.name(character, "").removeprefix("HALFWIDTH ").startswith(_UNSPACED_SCRIPTS)


def kind_of(character: str) -> int:
    category = unicodedata.category(character)
    if category[0] not in "LMN" or unicodedata.name(character, "").startswith("VARIATION SELECTOR"):
        return SEPARATOR
    if category != "Nd" and is_unspaced(character):
        return ATTACHED if category[0] == "M" else ALONE
    return LETTER


def fold(text: str, language: str | None = None) -> str:
    """One spelling for texts that differ only in case, Unicode form, invisible joiners or Arabic spelling."""
    if text.isascii() and language not in _DOTLESS_I_LANGUAGES:
        return text.lower()
    text = text.replace("\u00ad", "").replace("\u200c", "").replace("\u200d", "").replace("\u2060", "")
    text = _plain_arabic(unicodedata.normalize("NFKC", text)).replace("İ", "i")
    return (text.replace("I", "ı") if language in _DOTLESS_I_LANGUAGES else text).casefold()


def _plain_arabic(text: str) -> str:
    plain = (
        _ARABIC_OPTIONAL.sub("", text).replace(_PERSIAN_KAF, _ARABIC_KAF).replace(_PERSIAN_YEH, _ARABIC_YEH)
    )
    # A hamza may now stand right after a letter that it merges with.
    return text if plain == text else unicodedata.normalize("NFC", plain)


def localized(texts: Sequence[str], language: str | None) -> Sequence[str]:
    """`texts` as `UNICODE.hash` needs them: it folds them itself, but knows no language's own rules."""
    return [fold(text, language) for text in texts] if language in _DOTLESS_I_LANGUAGES else texts


UNICODE = Alphabet(kind_of, fold)


def words(text: str, language: str | None = None) -> list[str]:
    """Folded runs of letters, marks and digits; in scripts without spaces, each letter with its marks."""
    return UNICODE.split(fold(text, language))
