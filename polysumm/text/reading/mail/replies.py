"""Which lines of a message are its writer's own: not a quoted message, a header or a signature.

The rules go by form where they can, so that they hold in any language. In doubt a line is kept.
"""

import re

from polysumm.text.layout import LIST_MARKER, ends_sentence

_QUOTED = re.compile(r"\s*+>(?!=|\d)")
_FIELD = re.compile(r"[\s*]*+([^\W\d_]++(?:[ -][^\W\d_]++){0,2})[\s*]*+[:：]")
_FROM = {"from", "von", "de", "da", "van", "od", "fra", "från", "kimden", "lähettäjä", "feladó", "от", "від",
         "από", "من", "מאת", "发件人", "寄件者", "差出人", "보낸 사람"}  # fmt: skip
_DIVIDER = re.compile(r"\s*+(?:-{3,}+[^-]{3,50}-{3,}+|_{10,}+|-{10,}+)\s*+")
_FORWARDED = re.compile(
    r"forward|weitergeleitet|transféré|reenviad|encaminhad|inoltrat|пересыла|转发|転送", re.IGNORECASE
)
_ADDRESS_OR_DATE = re.compile(r"\w@\w|\d:\d\d|\b20\d\d|\d/\d\d?/\d")
_WROTE = re.compile(
    r"\b(?:wrote|writes|schrieb|écrit|escribió|escreveu|scritto|schreef|skrev"
    r"|napisa|yazdı|пишет|писал)|写道|작성",
    re.IGNORECASE,
)
_CLOSING = re.compile(
    r"(?:(?:with )?(?:best|kind|warm|many) )?(?:regards|wishes|thanks)|best|cheers|thank you|(?:yours )?sincerely"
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
_POSTSCRIPT = re.compile(r"P\.? ?S\b", re.IGNORECASE)
# In lines that are not empty.
_LONGEST_SIGNATURE = 25


def own_lines(lines: list[str], is_forward: bool) -> list[str]:
    """`lines`, with those emptied that are not the writer's. A forwarded message counts as the writer's."""
    lines = list(lines)
    start = 0
    for first, end in _headers(lines):
        is_passed_on = is_forward or _FORWARDED.search("".join(lines[max(0, first - 2) : first + 1]))
        _clean(lines, start, first)
        if not is_passed_on and any(line.strip() for line in lines[:first]):
            _empty(lines, first, len(lines))
            return lines
        _empty(lines, first, end)
        start, is_forward = end, False
    _clean(lines, start, len(lines))
    return lines


def _headers(lines: list[str]) -> list[tuple[int, int]]:
    """The spans of the "From: / Sent: / Subject:" blocks above earlier messages, with their dividers."""
    filled = [number for number, line in enumerate(lines) if line.strip()]
    spans = []
    for at, number in enumerate(filled):
        field = _FIELD.match(lines[number])
        if not field or field[1].lower() not in _FROM:
            continue
        fields = [number]
        for following in filled[at + 1 : at + 12]:
            is_apart = following > fields[-1] + 1
            if len(fields) >= 3 and is_apart and fields[1] == number + 1:
                break
            # A long list of addresses is wrapped.
            if not (_FIELD.match(lines[following]) or (not is_apart and "@" in lines[following])):
                break
            fields.append(following)
        above = lines[filled[at - 1]] if at else ""
        is_divided = bool(_DIVIDER.fullmatch(above))
        text = " ".join(lines[each] for each in fields)
        # A trip has "From:", "To:" and "Date:" as well, but no address and seldom a fourth line with a year.
        is_dated = len(fields) >= 4 and _ADDRESS_OR_DATE.search(lines[fields[1]])
        if len(fields) >= 3 - is_divided and ("@" in text or is_divided or is_dated):
            is_announced = is_divided or (above.rstrip().endswith(":") and _FORWARDED.search(above))
            spans.append((filled[at - 1] if is_announced else number, fields[-1] + 1))
    return spans


def _clean(lines: list[str], start: int, end: int) -> None:
    """Empties the quotations and the signature of the one message in `lines[start:end]`."""
    filled = [number for number in range(start, end) if lines[number].strip()]
    quoted = {number for number in filled if _QUOTED.match(lines[number])}
    for at, number in enumerate(filled):
        if number in quoted and filled[at - 1] not in quoted and at:
            _empty_attribution(lines, filled[at - 1])
    for number in quoted:
        lines[number] = ""
    own = [number for number in filled if lines[number]]
    for at, number in enumerate(own):
        line = lines[number].strip()
        is_attribution = line.endswith((":", "：")) and _WROTE.search(line[-120:]) and "@" in line
        is_delimiter = line == "--" and (lines[number].startswith("-- ") or len(own) - at <= 8)
        if at and (is_attribution or is_delimiter):  # the first stands above a quotation that has no ">"
            _empty(lines, number, end)
            del own[at:]
            break
    _empty_signature(lines, own)


def _empty_attribution(lines: list[str], last: int) -> None:
    """The "On Monday, Ann wrote:" above a quotation, which may be wrapped."""
    line = lines[last].strip()
    if not line.endswith((":", "：")):
        return
    above = lines[last - 1] if last else ""
    is_wrapped = (
        _ADDRESS_OR_DATE.search(above)
        and not ends_sentence(above)
        and not re.search(r"\d:\d\d|\b20\d\d", line)
    )
    if _WROTE.search(line) or _ADDRESS_OR_DATE.search(line):
        _empty(lines, last - bool(is_wrapped), last + 1)


def _empty_signature(lines: list[str], own: list[int]) -> None:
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
            _empty(lines, number, end)
        elif _is_closing(line, following, len(own) - at):
            is_below_closing = True
            lines[number] = ""
        elif _DEVICE.fullmatch(line) or (is_below_closing and not _is_prose(line)):
            lines[number] = ""
        else:
            is_below_closing = False


def _is_closing(line: str, following: str, lines_left: int) -> bool:
    """A greeting such as "Best regards," above a name or at the very end."""
    is_above_name = len(following.split()) <= 4 and not following[:1].islower() and not _is_prose(following)
    if _CLOSING.fullmatch(line.rstrip(",!. ")):
        return is_above_name
    is_name = following.istitle() and following.replace(" ", "").isalpha()
    return (
        line.endswith(",")
        and line.count(",") == 1
        and len(line.split()) <= 3
        and is_above_name
        and is_name
        and lines_left <= 6
    )


def _is_prose(line: str) -> bool:
    if _POSTSCRIPT.match(line) or LIST_MARKER.match(line) or line.endswith(":"):
        return True
    words = line.split()
    lower_case = sum(word.isalpha() and word.islower() for word in words)
    return lower_case >= 4 or (ends_sentence(line) and (lower_case >= 1 or len(words) == 1) and len(line) > 3)


def _empty(lines: list[str], start: int, end: int) -> None:
    lines[start:end] = [""] * (end - start)
