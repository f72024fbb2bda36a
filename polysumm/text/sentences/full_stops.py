# ruff: noqa: SIM905
"""Whether a full stop marks a number, an initial or an abbreviation, and so leaves its sentence open."""

import re
from functools import lru_cache

import regex

from polysumm.text.layout.kinds import FIGURE_WORDS
from polysumm.text.sentences.abbreviations import is_abbreviation, is_unpronounceable
from polysumm.text.sentences.openers import OPENERS

# Languages that write an ordinal as a number and a full stop.
DOTTED_ORDINALS = frozenset("bs cs da de et eu fi fo hr hu is lb lv nb nn no pl sk sl sr tr".split())
WORD = regex.compile(r"\w*")
_WORD_BEFORE = regex.compile(r"(?r)[\w.]*")
# What stands before the last word of l'hôtel, Saint-Denis or "yes.
_BEFORE_LAST_PART = re.compile("['’\"(-]")
_INITIALS = regex.compile(r"(?:\p{L}\p{M}*|\p{Lu}{2}(?=\.))(?:\p{Ll}?\.\p{L}{1,2}\p{M}*)*")
# Not the end of a score, a time or a range, unless of a range of ordinals: "2.–4."
_ORDINAL = re.compile(r"(?:(?<![\d:,/.–-])(?<!\d : )|\. ?[/–-])(?:\d{1,2}\.)?\d{1,3}$|\b[IVX]{1,5}$")
_SECTION_NUMBER = re.compile(
    r"\W*(?:\d{1,3}(?:\.\d{1,2})*|[A-Za-z가나다라마바사아]|[ivx]{2,4}|[IVX]{2,5}|\d+조)"
)
_AFTER_TITLE = re.compile(r"\b(?:[Dd]r|[Pp]rof|Mag|Dipl)\.(?: [a-z]{1,5}\.)* $")
# What follows these is the name of a thing, not an ordinal or an initial: "Tablo 4", "vitamin D".
_NUMBERED = frozenset(
    FIGURE_WORDS
    + """chapter section page article step kapitel abschnitt seite artikel schritt bölüm sayfa madde rozdział
    strona kapitola strana poglavlje stranica side luku sivu chapitre capítulo глава
    çizelge grafik resim harita""".split()
)
_LETTERED = _NUMBERED | frozenset(
    """vitamin vitamine vitamina витамин hepatitis hépatite plan type typ tipo group gruppe groupe grupo class
    grade option appendix annex annexe anexo anhang ek war series serie model a an block building gate zone
    level phase category letter size row wing terminal exhibit schedule""".split()
)
# "And so on", which mostly closes its sentence.
_AND_SO_ON = re.compile(r"\b(?:т\. ?[дп]|m\.[mv]|u\.(?:c|tml)|t\. ?t|v\.v|u\. ?[av]\. ?m|o\.s\.v)$")
_MONTH_OR_CENTURY = re.compile(r"J[aä]n|Feb|M[aäá][rij]|Apr|J[uú][nl]|Aug|Sep|Okt|Nov|De[cz]|Jahr|Jh")
# Each of its numbers has a full stop: "2020. 3. 11."
_KOREAN_DATE = re.compile(r"(?:19|20)\d\d(?:\. ?\d\d?){0,2}$")
_HOURS = ("a.m", "p.m", "A.M", "P.M")
_DAY_OR_ZONE = re.compile(
    r"\d|(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day"
    r"|(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)\w*\.? \d"
    r"|[A-Z]{2,4}\b|Eastern|Central|Pacific|(?:[A-Z]\w+(?:'s)? ){1,2}(?:[Tt]ime|Day|Eve)\b"
)
# A letter after these is no initial: 30°C; in lower case, Smith's, km/h, NATO-u.
_BEFORE_A_UNIT = ("°",)
_BEFORE_AN_ENDING = ("'", "’", "/", "-")


@lru_cache(maxsize=50_000)
def is_ordinary(word: str, language: str) -> bool:
    """Whether a full stop between this word and a capital is sure to end a sentence."""
    if word.endswith(('"', "»", "”")):
        return True
    word = _BEFORE_LAST_PART.split(word)[-1]
    if len(word) < 2 or not word.isalpha() or _SECTION_NUMBER.fullmatch(word):
        return False
    return not is_abbreviation(word, language, False) and not is_unpronounceable(word, language)


def word_before(paragraph: str, start: int, stop: int) -> str:
    """With the full stops inside it, as in "U.S"."""
    return _WORD_BEFORE.match(paragraph, max(start, stop - 30), stop)[0].lstrip(".")


def leaves_open(before: str, word: str, after: str, language: str) -> bool:
    """Of the full stop after `word`. `before` is the sentence up to that word, or enough of its end."""
    if after[0].isalpha() and not before.endswith(". ") and is_ordinary(word, language):
        return False  # a shortcut for most words
    previous = before.rstrip().rpartition(" ")[2].strip("(.").lower()
    is_first = " " not in before.strip()
    if _SECTION_NUMBER.fullmatch(before + word) or (
        is_first and previous in _NUMBERED and word[-1].isdigit()
    ):
        return True
    if word in _HOURS and language == "en" and len(before.split()) > 2:
        return _DAY_OR_ZONE.match(after) is not None
    if after[0].isupper() and _AND_SO_ON.search(before[-8:] + word):
        return False
    if language == "ko" and _KOREAN_DATE.search(before[-12:] + word):
        return True
    if word[-1].isdigit():
        is_label = previous in _NUMBERED or _numbers_the_word_before(before, after, language)
        is_doubtful = _is_ordinal(before, word, language) and not is_label
    elif language == "en" and word in ("I", "x", "y", "z") and before.rstrip().rpartition(" ")[2].islower():
        is_doubtful = after[1:2] == "."  # "by I. M. Pei"
    elif _is_initial(word, language):
        is_name = word.isupper() and "." not in word and previous in _LETTERED and before[-2:] != ". "
        is_attached = before.endswith(_BEFORE_AN_ENDING if word.islower() else _BEFORE_A_UNIT)
        is_doubtful = not is_name and not is_attached
    else:
        is_doubtful = (
            is_abbreviation(word, language, after[0].isdigit() or after[0] == "§")
            or _is_ordinal(before, word, language)
            or (is_unpronounceable(word, language) and not previous[-1:].isdigit())  # or else a unit
            or (word.islower() and len(word) <= 5 and _AFTER_TITLE.search(before) is not None)  # Dr. med.
        )
    return is_doubtful and not _opens_sentence(
        after, language, could_be_name=word.istitle() and "." not in word
    )


def _is_ordinal(before: str, word: str, language: str) -> bool:
    return language in DOTTED_ORDINALS and _ORDINAL.search(before[-8:] + word) is not None


def _numbers_the_word_before(before: str, after: str, language: str) -> bool:
    """As in "auf Platz 3." An ordinal belongs to the next word, and follows an article or a preposition."""
    words = before.split()
    if len(words) < 2 or not before.endswith(" ") or not WORD.match(after)[0].istitle():
        return False
    if _MONTH_OR_CENTURY.match(after):
        return False
    if language == "tr":  # it has no prepositions, but a reference ends with its number
        return "bkz." in map(str.lower, words[-3:])
    if language in ("de", "lb"):  # after a noun, but for a genitive
        return words[-1].istitle() and words[-1].isalpha() and not words[-1].endswith("s")
    return words[-1].isalpha() and len(words[-1]) > 4


def _is_initial(word: str, language: str) -> bool:
    """A lone letter may also be a word ("é", "il y a") or a unit. Korean writes a syllable as one."""
    if not _INITIALS.fullmatch(word):
        return False
    is_word = language == "ko" or word in "àåèéő" or (language == "fr" and word in "ahm")
    return "." in word or not is_word


def _opens_sentence(after: str, language: str, could_be_name: bool) -> bool:
    word = WORD.match(after)[0]
    rest = after[len(word) :]
    if word not in OPENERS.get(language, ()) or rest.startswith((".", "-")):  # J. A. Smith
        return False
    return not (could_be_name and rest.lstrip()[:1].isupper())  # M. Le Pen
