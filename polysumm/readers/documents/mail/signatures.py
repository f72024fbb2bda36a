"""The greeting, name and address below a message, and the notices that a company adds to it."""

import re
from collections.abc import Sequence

from polysumm.text.marks import LIST_MARKER, ends_sentence

_CLOSING = re.compile(
    r"(?i)(?:(?:with )?(?:best|kind|warm|many) )?(?:regards|wishes|thanks)|best|cheers|thank you"
    r"|(?:yours )?sincerely|all the best|(?:\w+ ){0,2}gr[üu](?:ß|ss)e?n?|(?:bien )?cordialement"
    r"|atentamente|atenciosamente|(?:cordiali )?saluti|met vriendelijke groet(?:en)?|pozdrawiam|saygılarımla"
    r"|(?:un )?saludos?|с уважением|此致|敬具"
)
_DEVICE = re.compile(
    r"(?i)(?:sent from|get(?= outlook)|von meinem|gesendet von|envoyé de|enviado d|inviato da"
    r"|отправлено с|发自).{0,20}(?:iphone|ipad|ios|android|phone|galaxy|samsung|outlook|mail)\b.{0,20}"
)
_RULE = re.compile(r"[-_=*~]{2,}")
_POSTSCRIPT = re.compile(r"(?i)P\.? ?S\b")
_ABOUT_ITSELF = re.compile(
    r"(?i)\b(?:this|diese|ce|cet|este|esta|questo|questa|dit|deze|это|данное) (?:\w+ )?"
    r"(?:e-?mail|message|communication|transmission|nachricht|courriel|mensa[jg]|correo|bericht|сообщение|письмо)"
    r"|external (?:e-?mail|sender)|get email from"
)
_WARNINGS = (
    "intended recipient", "intended only", "intended solely", "addressee", "in error", "the sender",
    "privileged", "unsubscribe", "from outside", "originated outside", "external s", "external e",
    "why this is important", "empfänger", "adressat", "absender", "außerhalb", "destinat", "expéditeur",
    "geadresseerde", "получател",
)  # fmt: skip
# In lines that are not empty.
_LONGEST_SIGNATURE = 15


def is_notice(paragraph: str) -> bool:
    """It speaks of the message itself, and of who sent it or may read it."""
    if _DEVICE.fullmatch(paragraph):
        return True
    lowered = paragraph.lower()
    return any(warning in lowered for warning in _WARNINGS) and _ABOUT_ITSELF.search(paragraph) is not None


def signature_lines(lines: Sequence[str]) -> list[int]:
    """The indices of a signature's lines among those of one message, none of which is empty."""
    signature: list[int] = []
    for index in range(max(1, len(lines) - _LONGEST_SIGNATURE), len(lines)):
        line = lines[index].strip()
        if lines[index] == "-- ":  # the standard's own mark
            return [*signature, *range(index, len(lines))]
        is_inside = bool(signature) and signature[-1] == index - 1
        if _opens_signature(line, lines[index + 1 :]) or (is_inside and not _is_prose(line)):
            signature.append(index)
    return signature


def _opens_signature(line: str, below: Sequence[str]) -> bool:
    """A greeting above a name or at the very end, or a drawn line with no prose below it."""
    if _RULE.fullmatch(line):
        return not any(map(_is_prose, below))
    name = below[0].strip() if below else ""
    if len(name.split()) > 4 or name[:1].islower() or _is_prose(name):
        return False
    # In any language, a few words and a comma above a name.
    is_phrase = line.endswith(",") and " " in line and not line.istitle() and len(line.split()) <= 3
    return bool(_CLOSING.fullmatch(line.rstrip(",!. "))) or (is_phrase and name.istitle())


def _is_prose(line: str) -> bool:
    if _POSTSCRIPT.match(line) or LIST_MARKER.match(line) or line.endswith(":"):
        return True
    words = line.split()
    lower_case = sum(word.isalpha() and word.islower() for word in words)
    return lower_case >= 4 or (ends_sentence(line) and (lower_case >= 1 or len(words) == 1) and len(line) > 3)
