"""Subtitles in SRT or WebVTT: cues that run on into sentences, with their times and speakers."""

import html
import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from polysumm.errors import PolysummError
from polysumm.readers.documents.builder import Piece, build
from polysumm.readers.source import Source
from polysumm.text.document import Document, Kind
from polysumm.text.layout.turns import Label, label_of, seconds_in
from polysumm.text.marks import ends_sentence, joiner

_CLOCK = r"((?:\d{1,4}:)?\d\d?:\d\d?(?:[.,]\d{1,3})?)"
_TIMING = re.compile(rf"\s*{_CLOCK}\s*--?>\s*{_CLOCK}")
_VOICE = re.compile(r"<v(?:\.[^\s<>]*+)?\s([^<>]*+)>")
_MARKUP = re.compile(r"<rt>[^<]*+|</?(?:[a-zA-Z]|\d+:)[^<>]*+>|\{\\[^{}]*+\}")
# "[applause]" anywhere; "(laughs)" only by itself, since people speak in brackets too.
_SOUNDS = re.compile(r"\[[^\[\]]*+\](?!:)|^[(（][^()（）]*+[)）]$|[♪♫]")
_NEW_SPEAKER = re.compile(r">>+ ?|[-–—](?![-\d]) ?")
_ELLIPSES = ("...", "…")
# In seconds: a pause after a sentence that starts a paragraph, and one that ends a sentence with no stop.
_PARAGRAPH_PAUSE = 2.0
_SENTENCE_PAUSE = 0.7
# In bytes. Speech without punctuation is cut at the first cue after this many.
_UNPUNCTUATED_LENGTH = 120


class _Line(NamedTuple):
    text: str
    start: float
    end: float
    speaker: str | None = None
    opens_turn: bool = False


def read_subtitles(source: Source) -> Document:
    lines = _with_speakers(list(_spoken(_cues(source))))
    return build(_pieces(lines), source.name)


def _cues(source: Source) -> Iterator[tuple[float, float, list[str]]]:
    lines = source.whole_text().split("\n")
    timings = [(number, timing) for number, line in enumerate(lines) if (timing := _TIMING.match(line))]
    if not timings:
        raise PolysummError(f"{source.name}: no cue with times such as 00:00:01,000 --> 00:00:03,000")
    is_webvtt = source.start.lstrip().startswith("WEBVTT")
    ends = [number for number, _ in timings[1:]] + [len(lines)]
    for (number, timing), end in zip(timings, ends, strict=True):
        text = lines[number + 1 : end]
        # The line above the next cue's times is that cue's number or name.
        if end < len(lines) and text and _is_label(text, is_webvtt):
            text.pop()
        paragraphs = "\n".join(text).split("\n\n")
        spoken = (
            part for part in paragraphs if not part.lstrip("\n").startswith(("NOTE ", "NOTE\n", "STYLE\n"))
        )
        yield seconds_in(timing[1]), seconds_in(timing[2]), "\n".join(spoken).split("\n")


def _is_label(text: list[str], is_webvtt: bool) -> bool:
    """Whether the last of these lines belongs to the next cue."""
    return text[-1].strip().isdecimal() or (is_webvtt and len(text) > 1 and not text[-2].strip())


def _spoken(cues: Iterator[tuple[float, float, list[str]]]) -> Iterator[_Line]:
    shown: list[str] = []
    shown_until = 0.0
    for start, end, raw_lines in cues:
        # A line is cut before each voice but its first.
        parts = [part for line in raw_lines for part in re.split(r"(?=<v[ .])", line)]
        lines = [line for part in parts if (line := _line(part, start, end)).text or line.speaker]
        texts = [line.text for line in lines]
        # Live captions scroll: a cue shows the end of the one before once more.
        repeated = _overlap(shown, texts) if start - shown_until < 0.1 else 0
        yield from lines[repeated:]
        shown, shown_until = texts, end


def _overlap(before: list[str], after: list[str]) -> int:
    return next((count for count in (3, 2, 1) if len(after) >= count and before[-count:] == after[:count]), 0)


def _line(raw: str, start: float, end: float) -> _Line:
    voice = _VOICE.search(raw)
    name = html.unescape(voice[1]).strip(" -") if voice else ""
    text = " ".join(html.unescape(_MARKUP.sub("", raw)).split())
    dash = _NEW_SPEAKER.match(text)
    text = " ".join(_SOUNDS.sub("", text[dash.end() :] if dash else text).split())
    return _Line(text, start, end, name or None, opens_turn=bool(dash or (voice and not name)))


def _with_speakers(lines: list[_Line]) -> list[_Line]:
    """Takes "Ann: " for a speaker if it comes again, is in capitals, or most lines have such a label."""
    labels = [None if line.speaker else _label(line.text) for line in lines]
    counts = Counter(label.speaker for label in labels if label)
    is_usual = counts.total() > max(1, len(lines) / 3)
    named = []
    for line, label in zip(lines, labels, strict=True):
        if label and (
            is_usual or label.speaker.isupper() or (counts[label.speaker] > 1 and label.speaker.istitle())
        ):
            line = line._replace(text=line.text[label.length :], speaker=label.speaker)
        named.append(line)
    return named


def _label(text: str) -> Label | None:
    """Only a name before a colon, since speech has dashes: "Well - no"."""
    label = label_of(text)
    return label if label and not text[: label.length].endswith("- ") else None


def _pieces(lines: list[_Line]) -> list[Piece]:
    has_stops = sum(ends_sentence(line.text) for line in lines) > len(lines) / 20
    pieces: list[Piece] = []
    speaker = None
    is_new_turn = True
    spoken_until = 0.0
    length = 0
    for line in lines:
        if (line.speaker or line.opens_turn) and not (line.speaker and line.speaker == speaker):
            speaker, is_new_turn = line.speaker, True
        text = line.text
        if not text:
            continue
        continues = not is_new_turn
        if continues and pieces[-1].text.endswith(_ELLIPSES) and text.startswith(_ELLIPSES):
            # These only say that the sentence goes on.
            pieces[-1] = pieces[-1]._replace(text=pieces[-1].text.rstrip(".… ") or "…")
            text = text.lstrip(".… ") or "…"
        if continues and pieces[-1].time == line.start:
            pieces[-1] = pieces[-1]._replace(text=pieces[-1].text + joiner(pieces[-1].text, text) + text)
        else:
            pause = line.start - spoken_until
            if has_stops:
                continues = continues and not (pause >= _PARAGRAPH_PAUSE and ends_sentence(pieces[-1].text))
            else:
                continues = continues and pause < _SENTENCE_PAUSE and length < _UNPUNCTUATED_LENGTH
            length *= continues
            kind = Kind.TURN if speaker else Kind.PARAGRAPH
            pieces.append(Piece(text, kind, time=line.start, speaker=speaker, continues=continues))
        length += len(text.encode())
        is_new_turn, spoken_until = False, line.end
    return pieces
