"""Speakers' turns in transcripts, interviews, chat logs and threads of mail."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

_CLOCK = r"\d{1,2}:\d\d(?::\d\d)?(?:[.,]\d{1,3})?(?:\s?[AaPp][Mm])?"
_STAMP = rf"[\[(]?(?P<date>\d{{1,4}}[./-]\d{{1,2}}[./-]\d{{1,4}},?[ T])?(?P<clock>{_CLOCK})[\])]?"
_NAME = r"(?P<name>(?:[^\W\d_]|[?@+]\w)[^\s:：()\[\]\"“”，。]{0,39}(?: [^\s:：()\[\]\"“”，。]{1,30}){0,5})"
_COLON = r"(?:\*\*)? ?(?::(?:\*\*)?(?:\s+|$)|：\s*)"
_LABELS = [
    re.compile(pattern)
    for pattern in (
        # "Ann: ", "[00:01] Ann: ", "1/2/24, 10:15 - Ann: ", "Ann (Re: the budget): "
        rf"(?:{_STAMP}\s+(?:[-–] )?)?(?:\*\*)?{_NAME}(?: ?[(\[](?P<remark>.{{0,200}}?)[)\]])?{_COLON}",
        # "10:15 <ann> "
        rf"(?:{_STAMP}\s+)?<[@+ ]?(?P<name>[\w|-]{{1,30}})> ",
        # "Ann  0:03", above what she says
        rf"{_NAME}\s+{_STAMP}$",
    )
]
# "ann> ", "[Ann] ", "ann - "
_BARE_NAME = re.compile(r"\[?([^\W\d_]\w{1,19}+)(?:>|\]| -) (?![^:]{1,40}: )")
LONGEST_LABEL = 300
_UP_TO_COLON = re.compile(r"[^:：(\[]{1,60}+(?::\s+|：\s*)")
_HAS_CLOCK = re.compile(_CLOCK)
# Words that label a remark or a field, not a person.
_NO_SPEAKERS = re.compile(
    r"(?i)(?:notes?|nb|ps|warning|caution|tip|hint|example|e\.g\.|update|source|photo|foto|image|video|related"
    r"|read(?: more| also)?|see also|watch|more|from|to|cc|sent|date|subject|figure|table|step|hinweis|quelle"
    r"|nota|fuente|remarque|примечание|источник|фото|注|来源)(?: \d+)?"
)


class Label(NamedTuple):
    speaker: str
    # In characters, with the space after it.
    length: int
    # A time stamp that has no date.
    clock: str | None
    # Whether a time stamp or a subject shows that this is a message.
    is_stamped: bool


def label_of(line: str) -> Label | None:
    """The name at the start of a line, if it has the form of a speaker's."""
    if plain := _UP_TO_COLON.match(line):  # the same few labels recur, so they are worth remembering
        return _label_at_start(plain[0])
    if bare := _BARE_NAME.match(line):
        return Label(bare[1], bare.end(), None, False) if _is_name(bare[1]) else None
    head = line[:LONGEST_LABEL]
    return _label_at_start(head) if ":" in head or "：" in head or head.startswith("<") else None


@lru_cache(maxsize=256)
def _label_at_start(head: str) -> Label | None:
    for pattern in _LABELS:
        if (match := pattern.match(head)) and _is_name(name := match["name"].rstrip("*")):
            remark = match.groupdict().get("remark") or ""
            clock = _HAS_CLOCK.fullmatch(match["clock"] or remark)
            is_stamped = bool(clock) or remark.lower().startswith("re:")
            return Label(name, match.end(), clock[0] if clock and not match["date"] else None, is_stamped)
    return None


def turns_among(labels: dict[int, Label], lines: Sequence[str]) -> dict[int, Label]:
    """Those of the labels, by line, that open a turn: people speak again, and take turns."""
    counts = Counter(label.speaker for label in labels.values())
    stamped = sum(label.is_stamped for label in labels.values())
    is_dense = len(labels) >= max(2, len(lines) / 2)
    if is_dense and (stamped or len(counts) < len(labels)):
        return labels
    if stamped >= max(3, len(labels) / 2):
        return {index: label for index, label in labels.items() if label.is_stamped}
    regulars = [label.speaker for label in labels.values() if counts[label.speaker] > 1]
    changes = sum(before != after for before, after in pairwise(regulars))
    if changes < max(3, len(lines) / 40):
        return {}
    return {
        index: label
        for index, label in labels.items()
        if counts[label.speaker] > 1 or label.speaker.istitle() or label.speaker.isupper()
    }


def seconds_of(turns: dict[int, Label]) -> dict[int, float]:
    """The turns' times, if they count from the start of a recording and are not the time of day."""
    clocks = {index: label.clock for index, label in turns.items() if label.clock}
    if not clocks or any(clock[-1].isalpha() for clock in clocks.values()):
        return {}
    if not clocks[min(clocks)].startswith(("0:", "00:")):
        return {}
    return {index: seconds_in(clock) for index, clock in clocks.items()}


def seconds_in(clock: str) -> float:
    seconds = 0.0
    for part in clock.replace(",", ".").split(":"):
        seconds = 60 * seconds + float(part)
    return round(seconds, 3)


def _is_name(name: str) -> bool:
    """Not "Ann said" or "The plan is this"."""
    words = name.split()
    if len(words) > 1 and not name.islower() and words[-1].islower():
        return False
    return sum(word.islower() for word in words) <= 2 and not _NO_SPEAKERS.fullmatch(name)
