"""Raised and lowered text in plain characters, so that 10 to the power of 6 never reads as 106.

A reader puts the marks below around such text as it meets it, and calls `plain` on the whole paragraph.
"""

import re

# Unicode keeps these code points free for a program's own use.
RAISE, END_RAISE, LOWER, END_LOWER = "\ufdd0\ufdd1\ufdd2\ufdd3"
# Stands where a note's mark, or a struck-out word, was dropped.
NOTE_MARK = "\ufdd4"

_SUPERSCRIPTS = dict(
    zip(
        "0123456789+-−–=()abcdefghijklmnoprstuvwxyzT",
        "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᵀ",
        strict=True,
    )
)
_SUBSCRIPTS = dict(zip("0123456789+-−=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True))
_UNSHIFTED_TEXT = f"[^{RAISE}{END_RAISE}{LOWER}{END_LOWER}]*+"
_SHIFTED = re.compile(f"{RAISE}(?P<raised>{_UNSHIFTED_TEXT}){END_RAISE}|{LOWER}{_UNSHIFTED_TEXT}{END_LOWER}")
# The space before a mark goes with it where punctuation follows: "held [3]." becomes "held."
_SPACE_BEFORE_LAST_MARK = f" (?={NOTE_MARK}++[.,;:!?])"
_LIST_OF_MARKS = f"{NOTE_MARK}++(?:[,–-] ?{NOTE_MARK}++)*+"
_NOTE_MARKS = re.compile(f"(?:{_SPACE_BEFORE_LAST_MARK})?{_LIST_OF_MARKS}")
_NUMBERS = re.compile(r"\d+(?:[,–-] ?\d+)*")
# What a power is taken of: a number, a variable or a bracket.
_BASE = re.compile(r"(?:\d|\b[a-z]|\))$")
# An exponent in letters is short and has one of the usual variables, as "ix" and "kt" do.
_VARIABLES = frozenset("ijknpxyz")
_LONGEST_EXPONENT = 3
_ORDINAL_ENDINGS = ("nd", "nde", "ns")
_SPACES = re.compile(r"[ \xa0\t\r\f\v]{2,}|[\t\r\f\v]")
# With soft hyphens and other characters that are never seen.
_ANY_MARK = re.compile("[\ufdd0-\ufdd4\xad\u2060-\u2064\ufeff]")
# Longer than this, it is small print or a tag that was never closed.
_LONGEST = 24


def plain(text: str) -> str:
    """`text` with single spaces, and without marks and soft hyphens. Line breaks stay."""
    if not _ANY_MARK.search(text):
        return _single_spaced(text)
    # A word processor cuts text into runs wherever it likes.
    text = _single_spaced(text).replace(END_RAISE + RAISE, "").replace(END_LOWER + LOWER, "")
    for _ in ("inner", "outer"):
        text = _SHIFTED.sub(_shifted, text)
    return _single_spaced(_ANY_MARK.sub("", _NOTE_MARKS.sub("", text)))


def _single_spaced(text: str) -> str:
    is_tidy = text.isprintable() and "  " not in text
    return (text if is_tidy else _SPACES.sub(" ", text)).strip()


def has_marks(text: str) -> bool:
    return RAISE in text or LOWER in text or NOTE_MARK in text


def without_marks(text: str) -> str:
    return _ANY_MARK.sub("", text)


def shifted(text: str, position: str | None) -> str:
    """`text` between the marks for `position`, if that starts with "sup" or "sub"."""
    if position and position.startswith("sup"):
        return RAISE + text + END_RAISE
    if position and position.startswith("sub"):
        return LOWER + text + END_LOWER
    return text


def superscript(text: str) -> str:
    return _small(text, _SUPERSCRIPTS, "^")


def subscript(text: str) -> str:
    return _small(text, _SUBSCRIPTS, "_")


def _small(text: str, forms: dict[str, str], sign: str) -> str:
    if all(character in forms for character in text):
        return "".join(forms[character] for character in text)
    if not any(map(str.isalnum, text)):  # ®, †, a prime
        return text
    return sign + text if text.isalnum() else f"{sign}({text})"


def _shifted(match: re.Match[str]) -> str:
    whole = match[0][1:-1]
    text = whole.replace(NOTE_MARK, "").strip()
    space_before = " " if whole.startswith(" ") else ""
    space_after = " " if whole.endswith(" ") else ""
    if NOTE_MARK in whole and not any(map(str.isalnum, text)):
        return NOTE_MARK + space_after
    if not text or len(text) > _LONGEST:
        return whole
    if match["raised"] is None:
        written = subscript(text)
    elif _is_note(text, match):
        written = NOTE_MARK
    elif text.isalpha() and len(text) > 1 and not _is_power(text, match):  # 1st, Mme
        written = "™" if text == "TM" else text
    elif _NUMBERS.fullmatch(text):
        written = ",".join(superscript(number.strip()) for number in text.split(","))
    else:
        written = superscript(text)
    return space_before + written + space_after


def _is_note(text: str, match: re.Match[str]) -> bool:
    """Nothing but a note's mark is raised in square brackets, or straight after punctuation."""
    if text.startswith("[") and text.endswith("]"):
        return True
    before = match.string[match.start() - 1 : match.start()]
    is_mark = _NUMBERS.fullmatch(text) is not None or (len(text) == 1 and "a" <= text <= "h")
    return bool(before) and before in '.,;:!?"”»。，、' and is_mark


def _is_power(letters: str, match: re.Match[str]) -> bool:
    before = match.string[max(0, match.start() - 2) : match.start()]
    return _BASE.search(before) is not None and is_exponent(letters)


def is_exponent(raised: str) -> bool:
    """Not the ending of an ordinal or an abbreviation: 1st, 2nd, Mme."""
    if len(raised) == 1 or not raised.isalpha():
        return True
    is_short = len(raised) <= _LONGEST_EXPONENT and raised.islower()
    return is_short and not _VARIABLES.isdisjoint(raised) and not raised.endswith(_ORDINAL_ENDINGS)
