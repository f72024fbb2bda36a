"""Which lines of a message are not its writer's own. These are guesses, so they only give a line its kind."""

import re
from itertools import groupby
from typing import NamedTuple

from polysumm.readers.documents.mail.signatures import is_notice, signature_lines
from polysumm.text.document import Kind
from polysumm.text.layout.headers import header_lines, is_attribution

_FORWARDED = re.compile(
    r"(?i)forwarded|weitergeleitet|transféré|réexpédié|reenviad|encaminhad|inoltrat|doorgestuurd|пересыла|转发|転送"
)
_DATE = re.compile(r"\b20\d\d\b|\d:\d\d")


class Line(NamedTuple):
    # Without its quotation marks, and never blank.
    text: str
    # Whether it had a ">", or stood in a quotation of the HTML.
    is_quoted: bool
    # The same for all the lines between two empty ones.
    paragraph: int


def kinds_of(lines: list[Line], is_reply: bool) -> dict[int, Kind]:
    """By index, the lines that belong to a quoted reply, a signature or a notice."""
    texts = [line.text.strip() for line in lines]
    headers = set(header_lines(texts))
    attributions = _attributions(lines, texts)
    kinds: dict[int, Kind] = {}
    # In any other message a quotation is the writer's own, until an attribution introduces one.
    quotes_are_replies = is_reply
    for index, line in enumerate(lines):
        is_inside_reply = kinds.get(index - 1) is Kind.QUOTED_REPLY and line.is_quoted
        introduces_header = index in headers or index + 1 in headers
        if introduces_header and _FORWARDED.search(line.text) and not is_inside_reply:
            is_reply = quotes_are_replies = False
            kinds[index] = Kind.NOTICE
        elif index in attributions or index in headers:
            has_quotation = any(later.is_quoted for later in lines[index : index + 3])
            if is_reply and not has_quotation and index > 0:  # all the rest is the earlier message
                kinds |= dict.fromkeys(range(index, len(lines)), Kind.QUOTED_REPLY)
                break
            if index in attributions and has_quotation:
                quotes_are_replies = True
            kinds[index] = Kind.QUOTED_REPLY if quotes_are_replies else Kind.NOTICE
        elif line.is_quoted and quotes_are_replies:
            kinds[index] = Kind.QUOTED_REPLY
        elif texts[index].endswith(":") and not kinds:  # "The lease says:"
            quotes_are_replies = False
    for is_other, run in groupby(range(len(lines)), kinds.__contains__):
        if not is_other:
            kinds |= _added_to(list(run), lines)
    return kinds


def _attributions(lines: list[Line], texts: list[str]) -> set[int]:
    """Such as "On Monday, Ann wrote:", which may be wrapped."""
    found = set()
    for index, text in enumerate(texts):
        if not text.endswith((":", "：")):
            continue
        opens_quotation = index + 1 < len(lines) and lines[index + 1].is_quoted
        # The date comes first, so a line that has none may be the second.
        follows = index > 0 and lines[index - 1].paragraph == lines[index].paragraph
        is_second = follows and _DATE.search(texts[index - 1]) and not _DATE.search(text)
        if is_second and is_attribution(f"{texts[index - 1]} {text}"):
            found |= {index - 1, index}
        elif is_attribution(text, is_above_quotation=opens_quotation):
            found.add(index)
    return found


def _added_to(message: list[int], lines: list[Line]) -> dict[int, Kind]:
    """The notices and the signature among the lines of one message."""
    kinds: dict[int, Kind] = {}
    paragraphs = [list(run) for _, run in groupby(message, lambda index: lines[index].paragraph)]
    # Banners stand at the top, and disclaimers at the end.
    for paragraph in paragraphs[:2] + paragraphs[2:][-4:]:
        if is_notice(" ".join(lines[index].text.strip() for index in paragraph)):
            kinds |= dict.fromkeys(paragraph, Kind.NOTICE)
    own = [index for index in message if index not in kinds]
    return kinds | {own[at]: Kind.SIGNATURE for at in signature_lines([lines[index].text for index in own])}
