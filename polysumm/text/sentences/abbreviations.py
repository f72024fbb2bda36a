# ruff: noqa: SIM905
"""Which words may be followed by a full stop that does not end the sentence."""

import re
from functools import lru_cache

import sentencex

from polysumm.text.sentences.openers import OPENERS

_BALKAN_ABBREVIATIONS = "br dipl doc dr gđa gosp ing mil mlrd mr npr odn prof sc str sv tj tzv ul"
# What sentencex's lists lack.
_ABBREVIATIONS = {
    "en": "approx cf fig figs pp vol",
    "fr": "apr bd cf chap env fig mgr mlle mme pp pr ste tél",
    "de": "abb abs bspw ca evtl exkl fa geb gem gest ggf hl inkl lt sog str vgl ziff",
    "es": "art av avda cía ee gral ing lic núm pág sr sra sres srta sta ud uds",
    "pt": "av eng exma exmo pág sra",
    "nl": "dhr drs ing ir mevr",
    "ru": "акад англ гр им млн млрд нем обл проф рис св стр ст табл тов фр",
    "tr": "alb av bkz cad doç gen hz mah no op org sn sok uzm vb vs yrd örn",
    "hi": "डॉ प्रो श्री",
    "bs": _BALKAN_ABBREVIATIONS,
    "hr": _BALKAN_ABBREVIATIONS,
    "sr": _BALKAN_ABBREVIATIONS,
}
_ABBREVIATIONS_ANYWHERE = "Dr Jr Mr Mrs Ms Prof Sr St vs".split()
# Abbreviations that are words too, or that often end a sentence: these count only before a number.
_BEFORE_NUMBERS = frozenset(
    """al arc art auto bien con contra de id ill is km man mar mass may me mich min miss mm no ok ore pa post
    sat sec sun un vol wash wed yum им см руб долл млн млрд гг др
    etc usw ecc enz osv jne itd itp itn atd apod stb utt тощо κλπ""".split()
)
_NUMBER_OR_STREET = re.compile(r"(?i)n(?:º|r|ro|um|úm)|tel|\w+str")
_COMPANIES = ("Co", "Corp", "Inc", "Ltd")
_LONGEST = 7
_NO_VOWEL = re.compile("[bcçćčdđfgğhjklłmnńňpqrřsşśštťvwxzźżžбвгджзклмнпрстфхцчшщ]{2,5}")
# In these, r and l can be a word's only vowel: "vrh", "vlk".
_SYLLABIC_CONSONANTS = ("bs", "cs", "hr", "mk", "sk", "sl", "sr")


@lru_cache(maxsize=50_000)
def is_abbreviation(word: str, language: str, before_number: bool) -> bool:
    """Whether a full stop after `word` may leave the sentence open."""
    if before_number and _NUMBER_OR_STREET.fullmatch(word):
        return True
    if len(word) > _LONGEST:
        return False
    if word.lower() in _BEFORE_NUMBERS and word != "MM":  # Messieurs
        return before_number or word == "им"
    if word in _ABBREVIATIONS_ANYWHERE or word.lower() in _ABBREVIATIONS.get(language, "").split():
        return True
    if word in _COMPANIES:  # with no openers to tell, the likelier case is that the name ends the sentence
        return language in OPENERS
    # A language without a list of its own is given the English one, where "ga" and "la" are states.
    if language != "en" and word.islower() and not before_number and _is_listed(word, "en"):
        return word in ("dr", "prof", "st")
    return _is_listed(word, language)


def is_unpronounceable(word: str, language: str) -> bool:
    """A word with no vowel, such as "krş" or "bzgl", is an abbreviation. In English it is rather a "hmm"."""
    if (
        language == "en"
        or language not in OPENERS
        or word in _BEFORE_NUMBERS
        or not _NO_VOWEL.fullmatch(word)
    ):
        return False
    return language not in _SYLLABIC_CONSONANTS or not re.search("[rlрл]", word)


def _is_listed(word: str, language: str) -> bool:
    """sentencex keeps abbreviations for some thirty languages, but shows them only by how it splits."""
    return len(sentencex.segment(language, f"Xxxx xxxx {word}. Xxxx xxxx.")) == 1
