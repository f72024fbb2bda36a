"""Subtitles in SRT, WebVTT or YouTube's SBV."""

import html
import re
from collections.abc import Iterator

from polysumm.errors import PolysummError
from polysumm.readers.documents.builder import build
from polysumm.readers.documents.transcripts.speech import speech_pieces
from polysumm.readers.documents.transcripts.utterances import Cue
from polysumm.readers.source import Source
from polysumm.text.document import Document
from polysumm.text.layout.labels import seconds_in

_CLOCK = r"((?:\d{1,4}:)?\d\d?:\d\d?(?:[.,]\d{1,3})?)"
_TIMING = re.compile(rf"\s*{_CLOCK}(?:\s*--?>\s*|,){_CLOCK}")
_VOICE = re.compile(r"<v(?:\.[^\s<>]*+)?\s([^<>]*+)>")
_MARKUP = re.compile(r"<rt>[^<]*+|</?(?:[a-zA-Z]|\d+:)[^<>]*+>|\{\\[^{}]*+\}")
# Webex names the speaker on the line with the cue's number.
_NUMBER = re.compile(r'\s*\d+(?: "(?P<speaker>.*)"(?: \(\d+\))?)?\s*')


def read_subtitles(source: Source) -> Document:
    cues = list(_cues(source.whole_text()))
    if not cues:
        raise PolysummError(f"{source.name}: no cue with times such as 00:00:01,000 --> 00:00:03,000")
    return build(speech_pieces(cues), source.name)


def _cues(text: str) -> Iterator[Cue]:
    lines = ["", *text.split("\n")]
    timings = [(number, timing) for number, line in enumerate(lines) if (timing := _TIMING.match(line))]
    is_webvtt = text.lstrip().startswith("WEBVTT")
    for index, (number, timing) in enumerate(timings, 1):
        end = timings[index][0] if index < len(timings) else len(lines)
        own = lines[number + 1 : end]
        if end < len(lines) and own and _ends_with_an_id(own, is_webvtt):
            own.pop()
        id = _NUMBER.fullmatch(lines[number - 1])
        for speaker, said in _by_voice(_without_notes(own), id["speaker"] if id else None):
            plain = html.unescape(_MARKUP.sub("", said))
            yield Cue(seconds_in(timing[1]), seconds_in(timing[2]), plain, speaker)


def _ends_with_an_id(lines: list[str], is_webvtt: bool) -> bool:
    """Whether the last of these lines is the next cue's number or name."""
    return bool(_NUMBER.fullmatch(lines[-1])) or (is_webvtt and len(lines) > 1 and not lines[-2].strip())


def _without_notes(lines: list[str]) -> str:
    paragraphs = "\n".join(lines).split("\n\n")
    notes = ("NOTE ", "NOTE\n", "STYLE\n")
    return "\n".join(part for part in paragraphs if not part.lstrip("\n").startswith(notes))


def _by_voice(text: str, speaker: str | None) -> Iterator[tuple[str | None, str]]:
    unvoiced, *voiced = _VOICE.split(text)
    if unvoiced.strip() or not voiced:
        yield speaker, unvoiced
    for name, said in zip(voiced[::2], voiced[1::2], strict=True):
        yield " ".join(html.unescape(name).split()).strip(" -"), said
