"""A part of a line as a reader sees it, where only the characters' places on the page tell."""

import re
import unicodedata
from itertools import count, takewhile

from polysumm.readers.documents.markup.inline import is_exponent, superscript
from polysumm.readers.documents.pdf.glyphs import Glyphs, whole_characters
from polysumm.readers.documents.pdf.strikes import struck_positions

_NUMBER = re.compile(r"[-+−–0-9][0-9]*+(?<=[0-9])")
# Asking for every letter's place would be slow, so only these are looked at: one after a number, a bracket or
# a lone variable, and one that PDFium sets apart.
_POSSIBLE_POWER = re.compile(r"(?:[ (\n][a-z](?=[ijkmnpx]\b)|[0-9)\n])([-−]?[a-z][-+−a-z0-9]{0,3})(?![a-z])")
# Each accent that TeX sets as a character of its own, and the mark that it stands for.
_ACCENTS = dict(
    zip(
        "`´ˆ˜¯˘˙¨˚˝ˇ¸˛",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)
_ACCENT = re.compile(f"[{''.join(_ACCENTS)}]")
_ARABIC_WORD = re.compile("[\u0620-\u065f\u066e-\u06d3]{2,}")
_ALEFS, _LAM = "اأإآ", "ل"
_LIGATURE = re.compile("[\ufb00-\ufb06]")


def visible_text(glyphs: Glyphs, start: int, end: int, baseline: float, size: float) -> str:
    """`glyphs.text[start:end]`, in a line with that baseline and font size."""
    text = glyphs.text[start:end]
    changes = _raised_numbers(glyphs, start, end, baseline, size)
    changes |= _raised_letters(glyphs, start, end, baseline, size)
    if not text.isascii() or "`" in text:
        changes |= _joined_accents(glyphs, start, end)
        changes |= _arabic_in_order(glyphs, start, end)
    if glyphs.rules or glyphs.replacements:
        changes |= _replaced_and_struck(glyphs, start, end, baseline, size)
    if changes:
        text = "".join(changes.get(position, character) for position, character in enumerate(text, start))
    if text.isascii():
        return text
    text = whole_characters(text).replace("\u200b", "")  # Google Docs puts these around words
    return _LIGATURE.sub(lambda ligature: unicodedata.normalize("NFKC", ligature[0]), text)


# Each of the following gives what is to stand at the positions that it changes.


def _raised_numbers(glyphs: Glyphs, start: int, end: int, baseline: float, size: float) -> dict[int, str]:
    """10⁶ would read 106. What is raised is the end of a number, or all of it."""
    changes = {}
    for number in _NUMBER.finditer(glyphs.text, start, end):
        for position in reversed(range(*number.span())):
            # By the ink, since a font may have raised digits of its own, which start on the baseline.
            ink = glyphs.ink(position)
            lowest = 0.18 if glyphs.text[position].isdigit() else 0.4
            if not (
                lowest * size < ink.bottom - baseline < 0.85 * size and ink.top - ink.bottom < 0.64 * size
            ):
                break
            changes[position] = superscript(glyphs.text[position])
    return changes


def _raised_letters(glyphs: Glyphs, start: int, end: int, baseline: float, size: float) -> dict[int, str]:
    """2ⁿ would read 2n. The ending of "2nd" stays as it is."""

    def is_raised(position: int) -> bool:
        is_high = 0.2 * size < glyphs.origin(position)[1] - baseline < 0.7 * size
        return is_high and glyphs.size(position) < 0.9 * size  # unlike a fraction's numerator

    changes: dict[int, str] = {}
    for power in _POSSIBLE_POWER.finditer(glyphs.text, max(0, start - 1), end):
        first = power.start(1)
        text = "".join(glyphs.text[at] for at in takewhile(is_raised, range(*power.span(1))))
        if text and is_exponent(text):
            changes |= dict.fromkeys(range(first, first + len(text)), "") | {first: superscript(text)}
    return changes


def _replaced_and_struck(
    glyphs: Glyphs, start: int, end: int, baseline: float, size: float
) -> dict[int, str]:
    """What is left out takes the space before it along, if another one or punctuation follows."""
    changes = {}
    if glyphs.replacements:
        changes = {at: glyphs.replacements[at] for at in range(start, end) if at in glyphs.replacements}
    changes |= dict.fromkeys(struck_positions(glyphs, start, end, baseline, size), "")
    for first in [at for at, text in changes.items() if not text and at - 1 not in changes]:
        after = next(at for at in count(first) if at not in changes)
        if glyphs.text[first - 1] == " " and not glyphs.text[after : after + 1].isalnum():
            changes[first - 1] = ""
    return changes


def _joined_accents(glyphs: Glyphs, start: int, end: int) -> dict[int, str]:
    """An accent belongs to the letter that it is printed over. One typed as an apostrophe is over none."""
    changes = {}
    for accent in _ACCENT.finditer(glyphs.text, start, end):
        position = accent.start()
        box = glyphs.box(position)
        middle = (box.left + box.right) / 2
        for near in (position + 1, position - 1, position + 2, position - 2):
            if not (start <= near < end and glyphs.text[near].isalpha()):
                continue
            if (letter := glyphs.box(near)).left < middle < letter.right:
                plain = glyphs.text[near].replace("ı", "i")
                changes[position] = ""
                changes[near] = unicodedata.normalize("NFC", plain + _ACCENTS[accent[0]])
                if glyphs.text[between := (near + position) // 2] == " ":
                    changes[between] = ""
                break
    return changes


def _arabic_in_order(glyphs: Glyphs, start: int, end: int) -> dict[int, str]:
    """PDFium gives some words back to front, and the two letters of the lam-alef ligature in either order."""
    changes: dict[int, str] = {}
    for word in _ARABIC_WORD.finditer(glyphs.text, start, end):
        positions = list(range(*word.span()))
        if glyphs.box(positions[0]).left < glyphs.box(positions[-1]).left:
            positions.reverse()
        letters = [glyphs.text[position] for position in positions]
        for at in range(len(letters) - 1):
            is_alef_lam = letters[at] in _ALEFS and letters[at + 1] == _LAM
            if is_alef_lam and glyphs.box(positions[at]) == glyphs.box(positions[at + 1]):  # one glyph
                letters[at], letters[at + 1] = _LAM, letters[at]
        changes.update(enumerate(letters, word.start()))
    return changes
