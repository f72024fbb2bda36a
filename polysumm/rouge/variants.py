"""The named ways to read a text for ROUGE."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import cache, lru_cache

from polysumm import __version__
from polysumm.errors import PolysummError
from polysumm.text.languages import UNDETERMINED
from polysumm.text.words import LETTER, SEPARATOR, UNICODE, Alphabet, fold, kind_of, localized

_NOT_ASCII = re.compile(r"[^\0-\x7f]")


class Variant:
    """`unicode`, the default: words in every script, and sentences found where no newline marks them."""

    name = "unicode"
    alphabet = UNICODE
    needs_language = True
    # Count each n-gram once, with the formulas of rouge 0.3.1.
    over_sets = False

    def __init__(self, stem: bool) -> None:
        self.stem = stem

    def signature(self) -> str:
        stem = f"snowball-{_version('PyStemmer')}" if self.stem else "no"
        return f"{self._signature(stem)}|unicode:{unicodedata.unidata_version}|arabic:folded"

    def _signature(self, stem: str) -> str:
        return f"polysumm:{__version__}|variant:{self.name}|stem:{stem}"

    def sentences(self, text: str, language: str | None) -> Sequence[str]:
        """The text's sentences, spelled so that `alphabet` finds the words to compare."""
        if "\n" in text.strip():
            lines = text.split("\n")
        else:
            lines = _splitter()(unicodedata.normalize("NFC", text), language or UNDETERMINED)
        if self.stem and (stemmer := snowball(language)):
            return self._stemmed([fold(line, language) for line in lines], stemmer)
        return localized(lines, language)

    def _stemmed(self, lines: list[str], stemmer: Callable[[str], str]) -> list[str]:
        return [" ".join(map(stemmer, self.alphabet.split(line))) for line in lines]


class RougeScoreVariant(Variant):
    """`rouge-score`: Google's package. It knows only a to z and digits, and only newlines end sentences."""

    name = "rouge-score"
    alphabet = Alphabet(
        lambda character: LETTER if character.isascii() and character.isalnum() else SEPARATOR, str.lower
    )
    needs_language = False

    def signature(self) -> str:
        return self._signature("nltk-porter" if self.stem else "no")

    def sentences(self, text: str, language: str | None) -> Sequence[str]:
        if not text.isascii():
            for letter in _NOT_ASCII.findall(text):
                if _is_letter(letter):
                    raise PolysummError(
                        f"the rouge-score variant would drop {letter!r}; use the default variant, unicode"
                    )
        return self._stemmed(text.lower().split("\n"), _porter()) if self.stem else text.split("\n")


class MlsumVariant(Variant):
    """`mlsum`: rouge 0.3.1 on lower-cased text. Full stops end sentences and spaces end words."""

    name = "mlsum"
    alphabet = Alphabet(lambda character: SEPARATOR if character.isspace() or character == "\0" else LETTER)
    needs_language = False
    over_sets = True

    def __init__(self, stem: bool) -> None:
        if stem:
            raise PolysummError("the mlsum variant has no stemming; use the default variant, unicode")
        super().__init__(stem)

    def signature(self) -> str:
        return self._signature("no")

    def sentences(self, text: str, language: str | None) -> Sequence[str]:
        if text.isspace():
            return []
        # The package counts a blank sentence as one empty word; "." stands for it, as no other word has one.
        return ["." if piece.isspace() else piece for piece in text.lower().split(".") if piece]


VARIANTS = {variant.name: variant for variant in (Variant, RougeScoreVariant, MlsumVariant)}


def variant_named(name: str, stem: bool = False) -> Variant:
    if name not in VARIANTS:
        raise PolysummError(f"no ROUGE variant is named {name!r}; choose from {', '.join(VARIANTS)}")
    return VARIANTS[name](stem)


@cache
def snowball(language: str | None) -> Callable[[str], str] | None:
    """Snowball's stemmer, if it has the language."""
    import Stemmer

    code = "no" if language == "nb" else language
    try:
        stemmer = Stemmer.Stemmer(code or "", maxCacheSize=0)
    except KeyError:
        return None
    return lru_cache(1 << 16)(stemmer.stemWord)


@cache
def _splitter() -> Callable:
    """Summaries with a sentence a line never import it."""
    from polysumm.text.sentences import sentence_texts

    return sentence_texts


@cache
def _porter() -> Callable[[str], str]:
    from nltk.stem.porter import PorterStemmer

    stem = PorterStemmer().stem
    return lru_cache(1 << 16)(lambda word: stem(word) if len(word) > 3 else word)


@cache
def _is_letter(character: str) -> bool:
    """Letters, their marks and other scripts' digits, but not signs such as ½."""
    return kind_of(character) != SEPARATOR and unicodedata.category(character) != "No"


def _version(package: str) -> str:
    from importlib.metadata import version

    return version(package)
