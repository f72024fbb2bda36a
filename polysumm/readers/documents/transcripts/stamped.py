"""A transcript with time stamps, as meeting programs, Whisper and YouTube write it, in any kind of file."""

import re
from heapq import merge
from itertools import pairwise
from math import inf
from typing import NamedTuple

from polysumm.readers.documents.builder import Piece
from polysumm.readers.documents.transcripts.speech import speech_pieces
from polysumm.readers.documents.transcripts.utterances import Cue
from polysumm.text.document import Kind
from polysumm.text.layout.kinds import kind_of_line
from polysumm.text.layout.labels import is_name, label_of, seconds_in
from polysumm.text.marks import ends_sentence

_TIME = r"\d{1,3}:\d\d?(?::\d\d?)?(?:[.,]\d{1,3})?|\d++\.\d++(?=s)"
# YouTube's page repeats each time for screen readers, and that is copied too: "1:081 minute, 8 seconds".
_READ_ALOUD = r"(?:\d+ (?:hour|minute|second)s?(?:, )?)+"
# "0:04", "[00:04]", "[00:04.000 --> 00:08.000]", "[4.00s -> 8.00s]"
_STAMP = re.compile(
    rf"[\[(]?(?P<start>{_TIME})s?(?:\s*+(?:--?>|[-–])\s*+(?P<end>{_TIME})s?)?[\])]?:?"
    rf"(?:\s++(?:[-–|] |From\s+(?=.* to Everyone:))?|{_READ_ALOUD}|$)(?![AaPp]\.?[Mm]\b)"
)
# "00:05 The alarm rang." or "1:00 - Lunch" may as well be from a log or an agenda, where the time matters.
_TIME_OF_DAY = re.compile(r"(?!0:|00:00)\d+:\d+\b")
_CLOCK = re.compile(r":\d")
# In seconds. A transcript that starts later is an excerpt, or has the time of day.
_LATEST_START = 300
# In characters. More than this above the first stamp is not just a title and a date.
_LONGEST_PREAMBLE = 400
_NO_TRANSCRIPT = (Kind.TABLE_ROW, Kind.CODE, Kind.QUOTED_REPLY, Kind.SIGNATURE)
_UNSPOKEN = (Kind.HEADING, Kind.NOTICE)


class _Stamp(NamedTuple):
    line: int
    start: str
    end: str | None
    speaker: str | None
    # The rest of its line.
    text: str


def transcript_pieces(pieces: list[Piece]) -> list[Piece] | None:
    """The speech without its stamps, or None unless the pieces are such a transcript."""
    if any(piece.page or piece.kind in _NO_TRANSCRIPT for piece in pieces):
        return None
    text = "\n".join(piece.text for piece in pieces)
    times = len(_CLOCK.findall(text)) + text.count("s]")
    if times < max(2, text.count("\n") / 20):  # most texts go no further
        return None
    lines = [piece._replace(text=line.strip()) for piece in pieces for line in piece.text.split("\n")]
    lines = _with_names_beside_stamps([line for line in lines if line.text])
    stamps = [stamp for number, line in enumerate(lines) if (stamp := _stamp(number, line.text))]
    if not _runs_through(stamps, [line.text for line in lines]):
        return None
    bodies, unspoken = _bodies(stamps, lines)
    if 2 * sum(map(bool, bodies)) < len(bodies):  # a list of times
        return None
    first = stamps[0]
    first_line = lines[first.line].text
    has_arrow = first.end is not None and "->" in first_line
    is_from_start = has_arrow or seconds_in(first.start) < _LATEST_START
    is_like_a_log = (
        first.text and not has_arrow and _TIME_OF_DAY.match(first_line) and not label_of(first.text)
    )
    if (is_like_a_log or not is_from_start) and not _is_speech(stamps, bodies):
        return None
    has_time_of_day = not is_from_start and first.start.count(":") > 1
    transcript = _preamble(lines[: first.line])
    for piece in merge(unspoken, speech_pieces(_cues(stamps, bodies)), key=lambda piece: piece.time or 0):
        if has_time_of_day or piece.kind in _UNSPOKEN:
            piece = piece._replace(time=None, end_time=None)
        if transcript and transcript[-1].kind in _UNSPOKEN:
            piece = piece._replace(continues=False)
        transcript.append(piece)
    return transcript


def has_stamp(line: str) -> bool:
    return _stamp(0, line) is not None


def _stamp(number: int, line: str) -> _Stamp | None:
    if ":" not in line and "s]" not in line:
        return None
    if leading := _STAMP.match(line):
        return _Stamp(number, leading["start"], leading["end"], None, line[leading.end() :])
    label = label_of(line)
    if label and label.clock and label.clock[-1].isdigit():  # "Ann  0:03", "Ann (00:03): "
        return _Stamp(number, label.clock, None, label.speaker, line[label.length :])
    if label and (after := _STAMP.match(line, label.length)) and after[0][0] in "[(":  # "Ann: [00:03] "
        return _Stamp(number, after["start"], after["end"], label.speaker, line[after.end() :])
    return None


def _runs_through(stamps: list[_Stamp], lines: list[str]) -> bool:
    """Whether the stamps rise, and are spread over the text. A report may have a timeline too."""
    if len(stamps) < max(2, len(lines) / 8):
        return False
    seconds = [seconds_in(stamp.start) for stamp in stamps]
    rises = sum(before <= after for before, after in pairwise(seconds)) >= 0.9 * (len(stamps) - 1)
    outside = sum(map(len, lines[: stamps[0].line] + lines[stamps[-1].line + 2 :]))
    return rises and outside <= max(_LONGEST_PREAMBLE, sum(map(len, lines)) / 3)


def _bodies(stamps: list[_Stamp], lines: list[Piece]) -> tuple[list[list[str]], list[Piece]]:
    """What is said after each stamp, and the headings and notices between, with the next stamp's time."""
    bodies, unspoken = [], []
    for stamp, following in zip(stamps, [*stamps[1:], None], strict=True):
        body = [stamp.text] if stamp.text else []
        time = seconds_in(following.start) if following else inf
        for line in lines[stamp.line + 1 : following.line if following else None]:
            if line.level or line.kind is Kind.NOTICE:
                unspoken.append(line._replace(time=time))
            elif kind_of_line(line.text) is Kind.NOTICE:
                unspoken.append(Piece(line.text, Kind.NOTICE, time=time))
            else:
                body.append(line.text)
        if following and following.end and body[1:] and body[-1].isdecimal():  # the next cue's number
            body.pop()
        bodies.append(body)
    return bodies, unspoken


def _is_speech(stamps: list[_Stamp], bodies: list[list[str]]) -> bool:
    """Unlike an agenda or a log, it has sentences that cross stamps, or names timed to the second."""
    has_names = all(stamp.speaker or label_of(stamp.text) for stamp in stamps)
    if has_names and all(stamp.start.count(":") > 1 for stamp in stamps):
        return True
    filled = [body for body in bodies if body]
    crossings = sum(
        not ends_sentence(body[-1]) and following[0][0].islower() and not label_of(following[0])
        for body, following in pairwise(filled)
    )
    has_stops = any(ends_sentence(body[-1]) for body in filled)
    return 4 * crossings >= len(stamps) and (has_stops or not any(stamp.text for stamp in stamps))


def _cues(stamps: list[_Stamp], bodies: list[list[str]]) -> list[Cue]:
    starts = [seconds_in(stamp.start) for stamp in stamps]
    cues = []
    for stamp, body, start, following in zip(stamps, bodies, starts, [*starts[1:], starts[-1]], strict=True):
        cues.append(
            Cue(start, seconds_in(stamp.end) if stamp.end else following, "\n".join(body), stamp.speaker)
        )
    return cues


def _with_names_beside_stamps(lines: list[Piece]) -> list[Piece]:
    """Some programs put a bare name after each stamp, below it or above it. It becomes "0:03 Ann:"."""
    stamps = {at: stamp for at, line in enumerate(lines) if (stamp := _STAMP.match(line.text))}
    for offset in 0, 1, -1:
        names = {at: name for at in stamps if (name := _name_beside(at, offset, stamps, lines))}
        if len(names) > len(stamps) * 2 / 3:
            for at, name in names.items():
                lines[at + offset] = Piece("")
                lines[at] = Piece(f"{stamps[at][0]} {name}:")
            break
    return [line for line in lines if line.text]


def _name_beside(at: int, offset: int, stamps: dict[int, re.Match[str]], lines: list[Piece]) -> str | None:
    """The name `offset` lines from a stamp, if words follow both."""
    first_words = max(at, at + offset) + 1
    rest = stamps[at].string[stamps[at].end() :]
    if first_words >= len(lines) or first_words in stamps or at + offset < 0 or (rest and offset):
        return None
    name = lines[at + offset].text if offset else rest
    is_plain = 0 < len(name) < 70 and ":" not in name and not name.islower()
    return name if is_plain and is_name(name) and not ends_sentence(name) else None


def _preamble(lines: list[Piece]) -> list[Piece]:
    is_short = sum(len(line.text) for line in lines) <= _LONGEST_PREAMBLE
    preamble = []
    for line in lines:
        is_aside = is_short and line.kind is Kind.PARAGRAPH and not ends_sentence(line.text)
        preamble.append(
            line._replace(kind=kind_of_line(line.text) or (Kind.ASIDE if is_aside else line.kind))
        )
    return preamble
