"""Which lines of a message are its writer's own: not a quoted message, a header or a signature.

The rules go by form where they can, so that they hold in any language. In doubt a line is kept.
"""

import re

from polysumm.readers.documents.mail.signatures import empty_signature
from polysumm.text.marks import ends_sentence

_QUOTED = re.compile(r"\s*+>(?!=|\d)")
_FIELD = re.compile(r"[\s*]*+([^\W\d_]++(?:[ -][^\W\d_]++){0,2})[\s*]*+[:：]")
_FROM = {
    "from", "von", "de", "da", "van", "od", "fra", "från", "kimden", "lähettäjä", "feladó", "от", "від",
    "από", "من", "מאת", "发件人", "寄件者", "差出人", "보낸 사람",
}  # fmt: skip
_DIVIDER = re.compile(r"\s*+(?:-{3,}+[^-]{3,50}-{3,}+|_{10,}+|-{10,}+)\s*+")
_FORWARDED = re.compile(
    r"forward|weitergeleitet|transféré|reenviad|encaminhad|inoltrat|пересыла|转发|転送", re.IGNORECASE
)
_CLOCK = re.compile(r"\d:\d\d")
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d|\d/\d\d?/\d")
_WROTE = re.compile(
    r"\b(?:wrote|writes|schrieb|écrit|escribió|escreveu|scritto|schreef|skrev|napisa|yazdı|пишет|писал)"
    r"|写道|작성"
)
_COLONS = (":", "：")


def own_lines(lines: list[str], is_forward: bool) -> list[str]:
    """`lines`, with those emptied that are not the writer's. A forwarded message counts as the writer's."""
    lines = list(lines)
    if is_forward and any(_QUOTED.match(line) and _is_from_field(line.lstrip("> ")) for line in lines):
        lines = [line.removeprefix(">").removeprefix(" ") for line in lines]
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
        if not _is_from_field(lines[number]):
            continue
        fields = _fields(lines, filled[at : at + 12])
        above = lines[filled[at - 1]] if at else ""
        is_divided = bool(_DIVIDER.fullmatch(above))
        has_address = any("@" in lines[field] for field in fields)
        # A trip has "From:", "To:" and "Date:" as well, but no address, and its date does not come second.
        is_dated = len(fields) >= 4 and _CLOCK.search(lines[fields[1]])
        if (is_divided and len(fields) >= 2) or (len(fields) >= 3 and (has_address or is_dated)):
            is_announced = is_divided or (above.rstrip().endswith(":") and _FORWARDED.search(above))
            spans.append((filled[at - 1] if is_announced else number, fields[-1] + 1))
    return spans


def _is_from_field(line: str) -> bool:
    field = _FIELD.match(line)
    return field is not None and field[1].lower() in _FROM


def _fields(lines: list[str], numbers: list[int]) -> list[int]:
    """Those of the lines at the start of `numbers` that make one header."""
    fields = numbers[:1]
    for number in numbers[1:]:
        is_apart = number > fields[-1] + 1
        # In HTML, each field may be a paragraph of its own.
        is_compact = len(fields) > 1 and fields[1] == fields[0] + 1
        is_wrapped_list = not is_apart and "@" in lines[number]
        if (is_apart and is_compact) or not (_FIELD.match(lines[number]) or is_wrapped_list):
            break
        fields.append(number)
    return fields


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
        is_attribution = line.endswith(_COLONS) and _WROTE.search(line) and _is_stamped(line)
        is_delimiter = line == "--" and (lines[number].startswith("-- ") or len(own) - at <= 8)
        if at and (is_attribution or is_delimiter):  # the first stands above a quotation that has no ">"
            _empty(lines, number, end)
            del own[at:]
            break
    empty_signature(lines, own)


def _empty_attribution(lines: list[str], last: int) -> None:
    """The "On Monday, Ann wrote:" above a quotation, which may be wrapped."""
    line = lines[last].strip()
    if not line.endswith(_COLONS) or not (_WROTE.search(line) or _is_stamped(line)):
        return
    above = lines[last - 1] if last else ""
    is_wrapped = _YEAR.search(above) and not ends_sentence(above) and not _YEAR.search(line)
    _empty(lines, last - 1 if is_wrapped else last, last + 1)


def _is_stamped(line: str) -> bool:
    return "@" in line or bool(_CLOCK.search(line) and _YEAR.search(line))


def _empty(lines: list[str], start: int, end: int) -> None:
    lines[start:end] = [""] * (end - start)
