"""The greeting, name, address and legal notice at the end of a message."""

import re

from polysumm.text.marks import LIST_MARKER, ends_sentence

_CLOSING = re.compile(
    r"(?:(?:with )?(?:best|kind|warm|many) )?(?:regards|wishes|thanks)|best|cheers|thank you"
    r"|(?:yours )?sincerely"
    r"|all the best|(?:\w+ ){0,2}(?:grü(?:ß|ss)en?|gru(?:ß|ss))|(?:bien )?cordialement|(?:un )?saludos?"
    r"|atentamente|atenciosamente|(?:cordiali )?saluti|met vriendelijke groet(?:en)?|pozdrawiam|saygılarımla"
    r"|с уважением|此致|敬具",
    re.IGNORECASE,
)
_DEVICE = re.compile(
    r"(?:sent from|get(?= outlook)|von meinem|gesendet von|envoyé de|enviado d|inviato da|отправлено с|发自)"
    r".{0,20}(?:iphone|ipad|ios|android|phone|galaxy|samsung|blackberry|outlook|mail)\b.{0,20}",
    re.IGNORECASE,
)
_DISCLAIMER = re.compile(
    r"confiden[tc]i[ae]l|intended (?:only|solely|recipient)|vertraulich|riservat|конфиденциальн",
    re.IGNORECASE,
)
_ABOUT_THE_MESSAGE = re.compile(
    r"recipient|addressee|sender|empfänger|adressat|destinat|получател", re.IGNORECASE
)
_RULE = re.compile(r"[-_=*~]{2,}")
_CONTACT = re.compile(r"\w@\w|www\.|\+\d\d? ?\(?\d|\b(?:tel|phone|mobile?|fax)\b", re.IGNORECASE)
_POSTSCRIPT = re.compile(r"P\.? ?S\b", re.IGNORECASE)
# In lines that are not empty.
_LONGEST_SIGNATURE = 25


def empty_signature(lines: list[str], own: list[int]) -> None:
    """`own` has the numbers of the lines that are neither empty nor quoted."""
    is_below_closing = False
    for at in range(max(1, len(own) - _LONGEST_SIGNATURE), len(own)):
        number = own[at]
        line = lines[number].strip()
        if not line:
            continue
        following = lines[own[at + 1]].strip() if at + 1 < len(own) else ""
        end = next((each for each in range(number, own[-1] + 1) if not lines[each].strip()), own[-1] + 1)
        paragraph = " ".join(lines[number:end])
        if (
            not lines[number - 1].strip()
            and _DISCLAIMER.search(paragraph)
            and _ABOUT_THE_MESSAGE.search(paragraph)
        ):
            lines[number:end] = [""] * (end - number)
        elif _is_closing(line, lines[number - 1], following, len(own) - at) or _opens_card(lines, own[at:]):
            is_below_closing = True
            lines[number] = ""
        elif _DEVICE.fullmatch(line) or (is_below_closing and not _is_prose(line)):
            lines[number] = ""
        else:
            is_below_closing = False


def _is_closing(line: str, above: str, following: str, lines_left: int) -> bool:
    """A greeting such as "Best regards," above a name or at the very end."""
    is_above_name = len(following.split()) <= 4 and not following[:1].islower() and not _is_prose(following)
    if _CLOSING.fullmatch(line.rstrip(",!. ")):
        return is_above_name
    # In any language, a few words and a comma above a name.
    is_phrase = line.endswith(",") and line.count(",") == 1 and len(line.split()) <= 3
    is_name = following.istitle() and following.replace(" ", "").isalpha()
    return is_phrase and is_name and is_above_name and not above.strip() and lines_left <= 6


def _opens_card(lines: list[str], rest: list[int]) -> bool:
    """A drawn line with nothing below it but a name, an address and a way to reach the writer."""
    if not _RULE.fullmatch(lines[rest[0]].strip()):
        return False
    below = [lines[number].strip() for number in rest[1:]]
    return any(map(_CONTACT.search, below)) and not any(map(_is_prose, below))


def _is_prose(line: str) -> bool:
    if _POSTSCRIPT.match(line) or LIST_MARKER.match(line) or line.endswith(":"):
        return True
    words = line.split()
    lower_case = sum(word.isalpha() and word.islower() for word in words)
    return lower_case >= 4 or (ends_sentence(line) and (lower_case >= 1 or len(words) == 1) and len(line) > 3)
