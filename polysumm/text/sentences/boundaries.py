"""Where sentences end inside one unwrapped paragraph."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property

import regex

from polysumm.text.layout.marks import CLOSERS, HARD_STOPS, LIST_MARKER, STOPS
from polysumm.text.sentences.lexicon import DOTTED_ORDINALS, OPENERS, REVERSED_QUOTES, is_abbreviation
from polysumm.text.sentences.thai import UNPUNCTUATED, thai_ends

# No rule looks further than this many characters from a stop, which keeps the work linear.
_NEAR = 80
_QUOTES = "\"'“‘«»‹›"
_OPENING = _QUOTES + "([{„‚¿¡「『《（*_-–— \xa0\u202f"
_RUN = re.compile(
    rf"[{STOPS}{HARD_STOPS};](?:[{STOPS}{HARD_STOPS}]| \.(?!\w))*"
    rf"(?:[{re.escape(CLOSERS)}]|\[\d{{1,3}}\]|[ \xa0\u202f]?[»›”](?!\w))*"
)
_QUOTES_THEN_SPACE = re.compile(rf"[{_QUOTES}{re.escape(CLOSERS)}*_]*(?=\s)")
_WORD_BEFORE = regex.compile(r"(?r)[\w.]*")
_WORD = regex.compile(r"\w*")
_INITIALS = regex.compile(r"(?:\p{L}\p{M}*)(?:\p{Ll}?\.\p{L}{1,2}\p{M}*)*")
_ORDINAL = re.compile(r"(?<![\d:,/.–-])(?<!\d : )(?:\d{1,2}\.)?\d{1,3}$|\b[IVX]{1,5}$")
_ADDRESS = re.compile(r"://|www\.|\w@\w|`|\\")
_GLUED_WORDS = regex.compile(r"(?<!\w)\w+\.\p{Lu}\w*")
_GLUED_HEADING = regex.compile(r"(?<=\p{Ll}{2}[\"»)]?|\d{4})\p{Lu}\p{Ll}*(?=[ '’,])")
_DASHED_HEADING = regex.compile(r"- [^.]{3,70}? -(?=[\p{Lu}\"«])")
_SUFFIXES = frozenset({"AI", "COM", "EXE", "FM", "IO", "JPG", "JS", "NET", "ORG", "PDF", "RU", "TV", "TXT"})
# A letter after these is no initial: 30°C; in lower case, Smith's, km/h, NATO-u.
_ENDINGS = {False: ("°",), True: ("'", "’", "/", "-")}
# A Japanese particle, or the Chinese for "said Lin", belongs with the quotation before it.
_AFTER_QUOTE = re.compile(r"[とのをがは，、]|って|など|\w{1,12}(?:说|表示|道|称)。")
# Brands whose products are written "Yandex.Disk".
_DOTTED_BRANDS = ("Mail", "Yandex", "Яндекс")


class Boundaries:
    """Finds sentence ends in the paragraphs of one text, whose habits settle the doubtful cases."""

    def __init__(self, text: str, language: str) -> None:
        self._text = text
        self._language = language
        self._openers = OPENERS.get(language, frozenset())

    def ends(self, paragraph: str, start: int = 0) -> list[int]:
        """The offsets at which sentences end, rising. The last is the paragraph's length."""
        ends: list[int] = []
        has_glued = False
        for run in _RUN.finditer(paragraph, start):
            if run[0][0] == ";" and self._language != "el":  # the Greek question mark
                continue
            spaced = _QUOTES_THEN_SPACE.match(paragraph, run.end(), run.end() + _NEAR)
            end = spaced.end() if spaced else self._past_closing_quote(paragraph, run.end(), ends)
            if end <= start or end == len(paragraph) or _is_in_short_aside(paragraph, run.start(), end):
                continue
            if run[0][0] in HARD_STOPS or _is_han(paragraph[run.start() - 1], paragraph[end]):
                is_quoted = paragraph[end - 1] not in HARD_STOPS + STOPS
                is_end = not (is_quoted and _AFTER_QUOTE.match(paragraph, end))
            elif spaced:
                is_end = self._ends_before_space(paragraph, start, run, end)
            else:
                is_end = self._ends_before_letter(paragraph, start, run, end)
                has_glued |= is_end
            if is_end:
                ends.append(start := end)
        if has_glued:
            ends += self._glued_headings(paragraph)
        if self._language in UNPUNCTUATED:
            ends += thai_ends(paragraph)
        return sorted(set(ends))

    def _past_closing_quote(self, paragraph: str, at: int, ends: list[int]) -> int:
        """With no space to tell, a quotation mark after a stop may close this sentence or open the next."""
        if paragraph.startswith('"', at):
            last = paragraph.rfind('"', max(0, at - 2000), at)
            is_open = last == 0 or (
                last > 0 and (paragraph[last - 1] in " \xa0('’:：，" or last in ends[-20:])
            )
            return at + is_open
        marks = ("“", "«") if self._language in REVERSED_QUOTES else ("»", " »", "\xa0»")
        return at + next((len(mark) for mark in marks if paragraph.startswith(mark, at)), 0)

    def _ends_before_space(self, paragraph: str, start: int, run: re.Match[str], end: int) -> bool:
        after = paragraph[end : end + _NEAR].lstrip().lstrip(_OPENING)
        if not after or after[0] in ",;:":
            return False
        word = _word_before(paragraph, start, run.start())
        next_word = _WORD.match(after)[0]
        if next_word[:1].islower() and next_word.islower():
            is_detached = not word and run[0] == "." and paragraph[run.start() - 1] == " "
            if not is_detached and not (self._is_uncased and end == run.end() and run[0][:2] != ".."):
                return False
        if run[0] != ".":
            return word != "Yahoo"
        if end > run.end() or not word:
            return True
        return not self._continues(paragraph, start, run.start(), word, after)

    def _continues(self, paragraph: str, start: int, stop: int, word: str, after: str) -> bool:
        """Whether the full stop marks a list number, an ordinal, an initial or an abbreviation."""
        before_number = after[0].isdigit()
        if stop - start < 12 and LIST_MARKER.fullmatch(paragraph[start : stop + 1].lstrip() + " "):
            return True
        is_initial = bool(_INITIALS.fullmatch(word)) and ("." in word or _is_initial(word, self._language))
        if is_initial and paragraph.endswith(_ENDINGS[word.islower()], 0, stop - len(word)):
            return False
        if word[-1].isdigit() or (word.isupper() and not is_initial):
            is_ordinal = _ORDINAL.search(paragraph, max(start, stop - 8), stop)
            doubtful = bool(is_ordinal) and self._language in DOTTED_ORDINALS
            doubtful |= word.isalpha() and is_abbreviation(word, self._language, before_number)
        else:
            doubtful = is_initial or is_abbreviation(word, self._language, before_number)
        return doubtful and not self._opens_sentence(after, could_be_name=word.istitle() and "." not in word)

    def _opens_sentence(self, after: str, could_be_name: bool) -> bool:
        word = _WORD.match(after)[0]
        rest = after[len(word) :]
        if word not in self._openers or rest.startswith((".", "-")):  # J. A. Smith
            return False
        return not (could_be_name and rest.lstrip()[:1].isupper())  # M. Le Pen

    def _ends_before_letter(self, paragraph: str, start: int, run: re.Match[str], end: int) -> bool:
        """Pages that lost their paragraph tags read "à Paris.Dans un entretien"; "Node.js" is one word."""
        after = paragraph[end : end + _NEAR].lstrip(_OPENING)
        if not after[:1].isupper():
            return False
        token = paragraph[max(start, end - _NEAR) : end].rpartition(" ")[2] + after.partition(" ")[0]
        if _ADDRESS.search(token):
            return False
        word, next_word = _word_before(paragraph, start, run.start()), _WORD.match(after)[0]
        rest = after[len(next_word) :]
        if run[0] != "." or end > run.end():
            return run.start() > start and not rest.startswith("=")
        if not word:  # but not before ".NET"
            return run.start() > start and paragraph[run.start() - 1] != " " and next_word not in _SUFFIXES
        if self._continues(paragraph, start, run.start(), word, after) or word in _DOTTED_BRANDS:
            return False
        if paragraph[end] in _OPENING:  # but not in "Calif.-Based"
            return paragraph[end] not in "-–—_*'" or paragraph[end + 1] == " "
        if regex.match(r"[(/]|\.\w", rest):  # code, a path or a host
            return False
        if len(next_word) == 1:  # "À Paris", "L'enquête", "M. Dupont"
            is_word = next_word in self._openers and rest[:1] in (" ", "'", "’")
            return len(word) > 1 and (is_word or rest.startswith(". "))
        heading = _GLUED_HEADING.search(after, 0, len(next_word) + 1)
        if next_word in self._openers or (heading and heading[0] in self._openers):
            return True
        is_name = next_word.upper() in _SUFFIXES or not (next_word.istitle() or next_word.isupper())
        return not is_name and self._glued_words[f"{word}.{next_word}"] < 2

    def _glued_headings(self, paragraph: str) -> Iterator[int]:
        """The same pages run a heading into its paragraph: "Renault mis en causeLe véhicule datait"."""
        for word in _GLUED_HEADING.finditer(paragraph):
            if word[0] in self._openers and word[0] != "In":  # LinkedIn
                yield word.start()
        for heading in _DASHED_HEADING.finditer(paragraph):
            yield heading.end()

    @cached_property
    def _is_uncased(self) -> bool:
        """Whether the writer starts sentences in lower case."""
        starts = re.findall(r"[.!?](?<=[^\W\d]{4}.)\s+([^\W\d])", self._text)
        return sum(map(str.islower, starts)) > len(starts) / 2 and not self._text.lstrip()[:1].isupper()

    @cached_property
    def _glued_words(self) -> Counter[str]:
        """A pair that recurs, such as "torch.Tensor", is a name."""
        return Counter(_GLUED_WORDS.findall(self._text))


def _word_before(paragraph: str, start: int, stop: int) -> str:
    return _WORD_BEFORE.match(paragraph, max(start, stop - 30), stop)[0].lstrip(".")


def _is_initial(letter: str, language: str) -> bool:
    """Whether a lone letter is not a word ("é", "il y a") or a unit. Korean writes a syllable as one."""
    return language != "ko" and letter not in "àåèéő" and not (language == "fr" and letter in "ahm")


def _is_han(before: str, after: str) -> bool:
    """Chinese and Japanese typed with Western stops."""
    return "\u3040" <= before <= "\u9fff" and "\u3040" <= after <= "\u9fff"


def _is_in_short_aside(paragraph: str, stop: int, end: int) -> bool:
    """Whether the stop is inside a short bracket or title that goes on after it."""
    before = paragraph[max(0, stop - _NEAR // 2) : stop]
    for opening, closing in ("()", "（）", "《》"):
        if opening in before and before.rfind(opening) > before.rfind(closing):
            after = paragraph[end : end + _NEAR // 2].partition(opening)[0]
            return closing not in paragraph[stop:end] and closing in after
    return False
