"""Carry over what a translator's vocabulary lacks.

A model reads such a character as "unknown", and drops it or guesses: "< 5%" becomes "5 %", and yen become
euros. So the word or figure that has it is replaced by a name such as X1, which models copy.
"""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count

import regex

from polysumm.translation import opus

_PLACEHOLDER = re.compile(r"(?<![A-Za-z])X\d+")
# A letter of a script that has spaces between its words, or a part of a number.
_IN_A_WORD = (
    r"[\w--[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]]"
    r"|(?<=\d)[.,](?=\d)|(?<=\d)%"
)
_PLAIN_MARKS = {r"[‘’‚‛‹›ʼ]": "'", r"\p{Quotation_Mark}": '"', r"\p{Dash}": "-"}


@dataclass(frozen=True)
class Masked:
    """A line as the model gets it."""

    text: str
    # What each placeholder stands for.
    originals: dict[str, str]
    # A bullet or an emoji at either end, whose placeholder the model might leave out.
    before: str = ""
    after: str = ""

    def restored(self, translation: str) -> str | None:
        """None if the model has lost or repeated a placeholder."""
        found = _PLACEHOLDER.findall(translation)
        if any(found.count(placeholder) != 1 for placeholder in self.originals):
            return None
        filled = _PLACEHOLDER.sub(lambda match: self.originals.get(match[0], match[0]), translation)
        return filled and self.before + filled + self.after


def masked(line: str, knows: Callable[[str], bool]) -> Masked:
    """`knows` says whether the model's vocabulary has a character."""
    line = unicodedata.normalize("NFC", line)
    lacking = {character for character in set(line) if _is_lost(character, knows)}
    for character in lacking.copy():
        if (plain := _plain(character)) != character:
            line = line.replace(character, plain)
            lacking.remove(character)
    if not lacking:
        return Masked(line, {})
    signs = "".join(regex.escape(each) for each in sorted(lacking) if not each.isalnum())
    before, text, after = _without_ends(line, signs)
    taken = _PLACEHOLDER.findall(text)
    free = (f"X{number}" for number in count(1) if f"X{number}" not in taken)
    originals = {}

    def replacement(word: regex.Match[str]) -> str:
        if lacking.isdisjoint(word[0]):
            return word[0]
        placeholder = next(free)
        originals[placeholder] = word[0]
        return placeholder

    # A sign belongs with the figure after it, even across a space.
    characters = regex.escape("".join(sorted(lacking)))
    words = regex.compile(rf"(?:[{characters}](?: (?=\d))?|{_IN_A_WORD})+", regex.VERSION1)
    return Masked(words.sub(replacement, text), originals, before, after)


def _is_lost(character: str, knows: Callable[[str], bool]) -> bool:
    category = unicodedata.category(character)
    if category[0] in "CZ":  # spaces and invisible marks
        return False
    return category == "No" or not knows(character)  # tokenizers flatten 10³ into 103


def _plain(character: str) -> str:
    """Punctuation needs no placeholder if a plain mark can stand in for it."""
    marks = (plain for pattern, plain in _PLAIN_MARKS.items() if regex.match(pattern, character))
    return next(marks, opus.normalized(character))


def _without_ends(line: str, signs: str) -> tuple[str, str, str]:
    """The signs that stand alone at the start of the line, its middle, and those at its end."""
    pattern = rf"((?:[{signs}]+ (?!\d))*)(.+?)((?:(?<!\d) [{signs}]+)*)"
    if signs and (parts := regex.fullmatch(pattern, line)):
        return parts[1], parts[2], parts[3]
    return "", line, ""
