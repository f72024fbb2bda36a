"""The label that names a speaker at the start of a line, such as "[00:05] Ben: "."""

import re
from functools import lru_cache
from typing import NamedTuple

from polysumm.text.document import Block

_CLOCK = r"\d{1,2}:\d\d(?::\d\d)?(?:[.,]\d{1,3})?(?:\s?[AaPp][Mm])?"
_STAMP = rf"[\[(]?(?P<date>\d{{1,4}}[./-]\d{{1,2}}[./-]\d{{1,4}},?[ T])?(?P<clock>{_CLOCK})[\])]?"
# People call themselves anything in a meeting, and a caller has a number.
_NAME = r"(?:\*\*|\[)?(?P<name>(?:[^\W\d_]|[?@+]\w|\d{3}[\d*]{4})[^\t:：()\[\]“”，。]{0,70}?)(?:\*\*|\])?"
_REMARK = r"(?: ?[(\[](?P<remark>.{0,200}?)[)\]])?"
_COLON = r"(?:\*\*)? ?(?::(?:\*\*)?(?:\s+|$)|：\s*)"
_STAMP_FIRST = rf"(?:{_STAMP}\s+(?:[-–] |From\s+)?)?"
# "Ann: ", "[00:01] Ann: ", "1/2/24, 10:15 - Ann: ", "Ann (Re: the budget): "
_WITH_COLON = re.compile(rf"{_STAMP_FIRST}{_NAME}(?:\s+to\s+Everyone)?{_REMARK}{_COLON}")
# "10:15 <ann> "
_IN_ANGLES = re.compile(rf"{_STAMP_FIRST}<[@+ ]?(?P<name>[\w|-]{{1,30}})> ")
# "Ann  0:03", on a line above what she says
_HEADER = re.compile(rf"{_NAME}{_REMARK}\s+{_STAMP}(?:\s+|$)")
# "ann> ", "[Ann] ", "ann - ", "○椎木保　"
_BARE_NAME = re.compile(r"[\[○]?([^\W\d_]\w{1,19}+)(?:> |\] | - |(?<=[\u3041-\u9fff])\u3000)(?![^:]{1,40}: )")
_LONGEST_LABEL = 300
_UP_TO_COLON = re.compile(r"[^:：(\[]{1,80}+(?::\s+|：\s*)")
_IS_CLOCK = re.compile(_CLOCK)
_SENTENCE_INSIDE = re.compile(r'\w{5}[.!?]\W| "')
# Words that label a remark or a field, not a person.
_FIELDS = re.compile(
    r"(?i)(?:notes?|nb|ps|warning|caution|tip|hint|example|e\.g\.|update|source|photo|foto|image|video|related"
    r"|read(?: more| also)?|see also|watch|more|from|to|cc|sent|date|subject|figure|table|step|hinweis|quelle"
    r"|pros?|cons?|nota|fuente|remarque|примечание|источник|фото|注|来源)(?: \d+)?"
)


class Label(NamedTuple):
    speaker: str
    # In characters, with the space after it.
    length: int
    # A time stamp that has no date.
    clock: str | None = None
    # Whether a time stamp or a subject shows that this is a message.
    is_stamped: bool = False


def label_of(line: str) -> Label | None:
    """What has the form of a speaker's label. Only the other lines can show that it is one."""
    if plain := _UP_TO_COLON.match(line):  # the same few labels recur, so they are worth remembering
        return _label_at_start(plain[0])
    head = line[:_LONGEST_LABEL]
    if (":" in head or "：" in head or head.startswith("<")) and (label := _label_at_start(head)):
        return label
    bare = _BARE_NAME.match(line)
    return Label(bare[1], bare.end()) if bare and is_name(bare[1]) else None


def is_name(text: str) -> bool:
    """Not "The plan is this"."""
    words = text.split()
    in_lower_case = sum(map(str.islower, words))
    has_few_lower = len(words) <= 2 or (2 * in_lower_case <= len(words) and not words[-1].islower())
    return has_few_lower and not _SENTENCE_INSIDE.search(text) and not _FIELDS.fullmatch(text)


def label_length(text: str, block: Block) -> int:
    """How many characters at the block's start name its speaker."""
    if block.speaker is None:
        return 0
    first_line = text[block.start : min(block.end, block.start + _LONGEST_LABEL)].partition("\n")[0]
    return len(first_line) - len(without_label(first_line, block.speaker))


def without_label(sentence: str, speaker: str | None) -> str:
    """The sentence without the label that names its speaker, if it starts with one."""
    if not speaker or speaker not in sentence:
        return sentence
    label = label_of(sentence)
    if not label or label.speaker != speaker:  # a header, on one line with the words that were below it
        label = _label(_HEADER.match(sentence))
    return sentence[label.length :].lstrip() if label and label.speaker == speaker else sentence


def seconds_in(clock: str) -> float:
    seconds = 0.0
    for part in clock.replace(",", ".").split(":"):
        seconds = 60 * seconds + float(part)
    return round(seconds, 3)


@lru_cache(maxsize=256)
def _label_at_start(head: str) -> Label | None:
    return _label(_WITH_COLON.match(head) or _IN_ANGLES.match(head) or _HEADER.fullmatch(head))


def _label(match: re.Match[str] | None) -> Label | None:
    if not match or not is_name(name := match["name"].rstrip()):
        return None
    remark = match.groupdict().get("remark") or ""
    clock = _IS_CLOCK.fullmatch(match["clock"] or remark)
    is_stamped = bool(clock) or remark.lower().startswith("re:")
    return Label(name, match.end(), clock[0] if clock and not match["date"] else None, is_stamped)
