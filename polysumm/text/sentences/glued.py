"""Sentence ends with no space after them. Pages that lost their tags read "à Paris.Dans un entretien"."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property

import regex

from polysumm.text.sentences.full_stops import WORD, leaves_open, word_before
from polysumm.text.sentences.openers import OPENERS

# No rule looks further than this many characters from a stop, which keeps the work linear.
NEAR = 80
QUOTES = "\"'“‘«»‹›"
OPENING = QUOTES + "([{„‚¿¡「『《（*_-–— \xa0\u202f"
_ADDRESS = re.compile(r"://|www\.|\w@\w|`|\\")
_CODE_OR_PATH = re.compile(r"[(/]|\.\w")
_SUFFIXES = frozenset({"AI", "COM", "EXE", "FM", "IO", "JPG", "JS", "NET", "ORG", "PDF", "RU", "TV", "TXT"})
_CAPITAL_INSIDE = regex.compile(r"\p{Lu}(?<=(?:\p{Ll}{2}[\"»)]?|\d{4}).)\p{Ll}*(?=[ '’,])")
_DASHED_HEADING = regex.compile(r"- [^.]{3,70}? -(?=[\p{Lu}\"«])")
_JOINT = regex.compile(r"[.!?](?<=(\w{0,30}).)[\"«]?(\p{Lu}\p{Ll}*)[ '’]")


class Glue:
    """Tells such ends from names like "Node.js" by how the whole text is written."""

    def __init__(self, text: str, language: str) -> None:
        self._text = text
        self._language = language
        self._openers = OPENERS.get(language, frozenset())

    def ends_at(self, paragraph: str, start: int, run: re.Match[str], end: int) -> bool:
        """Whether the sentence from `start` ends at `end`, after the `run` of stops and closers."""
        after, stop = paragraph[end : end + NEAR].lstrip(OPENING), run.start()
        if not after[:1].isupper():
            return False
        if _ADDRESS.search(
            paragraph[max(start, end - NEAR) : end].rpartition(" ")[2] + after.partition(" ")[0]
        ):
            return False
        word, next_word = word_before(paragraph, start, stop), WORD.match(after)[0]
        rest = after[len(next_word) :]
        if run[0] != "." or end > run.end():
            return stop > start and not rest.startswith("=")
        if not word:  # but not before ".NET"
            return stop > start and paragraph[stop - 1] != " " and next_word not in _SUFFIXES
        if leaves_open(paragraph[max(start, stop - NEAR) : stop - len(word)], word, after, self._language):
            return False
        if paragraph[end] in OPENING:  # but not in "Calif.-Based"
            return paragraph[end] not in "-–—_*'" or paragraph[end + 1] == " "
        return not _CODE_OR_PATH.match(rest) and self._are_two_words(word, next_word, rest)

    def headings(self, paragraph: str) -> Iterator[int]:
        """The same pages run a heading into its paragraph: "Renault mis en causeLe véhicule datait"."""
        for opener in _CAPITAL_INSIDE.finditer(paragraph):
            if opener[0] in self._openers and self._is_word(
                word_before(paragraph, 0, opener.start()), opener[0]
            ):
                yield opener.start()
        for heading in _DASHED_HEADING.finditer(paragraph):
            yield heading.end()

    def _are_two_words(self, word: str, next_word: str, rest: str) -> bool:
        if len(next_word) == 1:  # "À Paris", "L'enquête", "M. Dupont"
            is_word = next_word in self._openers and rest[:1] in (" ", "'", "’")
            return len(word) > 1 and (is_word or rest.startswith(". "))
        if next_word in self._openers:
            return True
        inner = _CAPITAL_INSIDE.search(next_word + rest[:1])
        if inner and inner[0] in self._openers:
            return True
        if word.isupper() and len(next_word) == 2 and next_word[0] == next_word[1]:  # "EE.UU."
            return False
        if next_word.upper() in _SUFFIXES or not (next_word.istitle() or next_word.isupper()):
            return False
        # A pair that recurs is a name, and so is one of two capitalized words in a text that is not glued.
        return self._pairs[f"{word}.{next_word}"] < 2 and (not word.istitle() or self._is_glued)

    def _is_word(self, front: str, opener: str) -> bool:
        """Whether `front` ends a heading. In a name with a capital inside, it is no word by itself."""
        front = front.rpartition(".")[2]
        if not front:  # a quotation mark or a bracket
            return True
        is_word = not front[0].isupper() or front in self._words or front.lower() in self._words
        return is_word and self._words[front + opener] < 2

    @cached_property
    def _is_glued(self) -> bool:
        joints = (joint.groups() for joint in _JOINT.finditer(self._text))
        return any(not word[:1].isupper() or following in self._openers for word, following in joints)

    @cached_property
    def _pairs(self) -> Counter[str]:
        return Counter(re.findall(r"\b\w++\.\w+", self._text))

    @cached_property
    def _words(self) -> Counter[str]:
        return Counter(re.findall(r"\w+", self._text))
