"""The names and numbers of a written sentence that its source lacks."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import groupby
from typing import Any

import regex

from polysumm.encoders.tokenizer import XlmRobertaTokenizer, open_sentencepiece
from polysumm.extractive import BUNDLED_MODEL
from polysumm.text.document import Document
from polysumm.text.words import fold, words

# Either with groups of thousands, in the Western or the Indian way, or without; then any decimals.
_NUMBER = re.compile(r"(\d{1,3}(?:,\d\d)*(?:[,.'’٬ \xa0\u202f]\d{3})+(?!\d)|\d+)(?:[.,٫](\d+))?")
_ENGLISH_NUMBERS = {
    name: str(value)
    for names, values in (
        ("one two three four five six seven eight nine ten eleven twelve", range(1, 13)),
        ("thirteen fourteen fifteen sixteen seventeen eighteen nineteen", range(13, 20)),
        ("twenty thirty forty fifty sixty seventy eighty ninety", range(20, 100, 10)),
    )
    for name, value in zip(names.split(), values, strict=True)
}
_CASED_WORD = regex.compile(r"[\p{Lu}\p{Ll}][\p{Lu}\p{Ll}\p{M}]*")
# The script in which Japanese writes foreign names.
_KATAKANA = regex.compile(r"\p{Katakana}[\p{Katakana}ー]{2,}")
# What stands before a word that has a capital whether or not it is a name.
_OPENING = regex.compile(r"(?r)(?:^\W*|[:.!?–—|]\s+\W*|(?<!\w)[\"'“„‘«»(]\s?)$")
_CAPITALIZED_NOUNS = ("de", "lb")
# Two forms of a name share at least a stem, and differ in an ending at most.
_STEM, _ENDING = 4, 2


@dataclass(frozen=True)
class SourceFacts:
    document: Document
    # Of the summary.
    language: str
    # The source is in another language, which has its own words for numbers.
    translated: bool = False
    is_common: Callable[[str], bool] | None = None

    def lacks(self, sentence: str, is_respelled: Callable[[str], bool]) -> tuple[str, ...]:
        """In the sentence's order and spelling. `is_respelled` tells a name that has another form there."""
        names = [span for span in self._missing_names(sentence) if not is_respelled(sentence[slice(*span)])]
        spans = [*self._missing_numbers(sentence), *names]
        return tuple(dict.fromkeys(sentence[start:end] for start, end in sorted(spans)))

    @cached_property
    def _text(self) -> str:
        sources = self.document.sources
        speakers = {block.speaker for each in sources for block in each.blocks if block.speaker}
        labels = (str(label) for each in sources for label in (each.title, each.author, each.date) if label)
        return "\n".join([self.document.text, *labels, *speakers])

    @cached_property
    def _words(self) -> set[str]:
        found = set(words(self._text, self.language))
        return found | {part for word in found if not word.isalpha() for part in re.split(r"\d+", word)}

    @cached_property
    def _numbers(self) -> set[str]:
        # A space may part two numbers as well as the thousands of one.
        texts = self._text, self._text.replace(" ", "\n")
        spelled = {value for name, value in _ENGLISH_NUMBERS.items() if name in self._words}
        return spelled | {_value(number) for text in texts for number in _NUMBER.finditer(text)}

    def _missing_numbers(self, sentence: str) -> Iterator[tuple[int, int]]:
        for number in _NUMBER.finditer(sentence):
            if _value(number) not in self._numbers:
                yield number.span()
        if self.language == "en" and not self.translated:
            for word in _CASED_WORD.finditer(sentence):
                value = _ENGLISH_NUMBERS.get(word[0].lower())
                if value and value != "1" and value not in self._numbers:  # "one" is seldom a count
                    yield word.span()

    def _missing_names(self, sentence: str) -> Iterator[tuple[int, int]]:
        for name in _KATAKANA.finditer(sentence):
            if fold(name[0]) not in fold(self._text):
                yield name.span()
        found = list(_CASED_WORD.finditer(sentence))
        in_title_case = len(found) > 3 and sum(word[0][0].isupper() for word in found) > 0.75 * len(found)
        capitals_tell = not in_title_case and self.language not in _CAPITALIZED_NOUNS
        for missing, run in groupby(found, lambda word: self._is_missing_name(word, capitals_tell)):
            if missing:
                yield from _joined([word.span() for word in run], sentence)

    def _is_missing_name(self, word: regex.Match[str], capitals_tell: bool) -> bool:
        text = word[0]
        if len(text) < 2 or text.islower() or text.lower() in _ENGLISH_NUMBERS or self._has(text):
            return False
        if not text[1:].islower():  # NATO, iPhone
            return True
        if capitals_tell and not _OPENING.search(word.string, 0, word.start()):
            return True
        if self.is_common is None or self.language in _CAPITALIZED_NOUNS:
            return False
        return not self.is_common(text.lower())

    def _has(self, name: str) -> bool:
        name = fold(name, self.language)
        if name in self._words or ".".join(name) in fold(self._text):  # US and U.S.
            return True
        if len(name) < _STEM:
            return False
        starts = (name[:length] for length in range(max(_STEM, len(name) - _ENDING), len(name) + 1))
        return any(
            word.startswith(start) and len(word) - len(start) <= _ENDING
            for start in starts
            for word in self._words
        )


def is_everyday_word(word: str) -> bool:
    """For a model whose vocabulary is not at hand: by XLM-R's, in which a name is likelier with a capital."""
    pieces = _bundled_pieces()
    small, capitalized = pieces.encode([word, word.capitalize()])
    return len(small) == 1 or sum(map(pieces.get_score, capitalized)) < sum(map(pieces.get_score, small)) + 1


@cache
def _bundled_pieces() -> Any:
    return open_sentencepiece(BUNDLED_MODEL / XlmRobertaTokenizer.file_name)


def _value(number: re.Match[str]) -> str:
    """The same for 1,200.50 and 1.200,5, and in the digits of any script."""
    whole = _digits(number[1]).lstrip("0") or "0"
    decimals = _digits(number[2] or "").rstrip("0")
    return f"{whole}.{decimals}" if decimals else whole


def _digits(text: str) -> str:
    return "".join(str(int(character)) for character in text if character.isdecimal())


def _joined(spans: list[tuple[int, int]], sentence: str) -> list[tuple[int, int]]:
    """The words of one name as one span."""
    joined = spans[:1]
    for start, end in spans[1:]:
        if sentence[joined[-1][1] : start] in (" ", "-"):
            joined[-1] = joined[-1][0], end
        else:
            joined.append((start, end))
    return joined
