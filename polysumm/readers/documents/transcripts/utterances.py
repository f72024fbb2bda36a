"""Who says what in a recording's cues, without sounds and scrolled repeats."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from polysumm.text.layout.labels import label_of
from polysumm.text.marks import ends_sentence, joiner

# "[applause]" anywhere; "(laughs)" only by itself, since people speak in brackets too.
_SOUNDS = re.compile(r"(?m)\[[^\[\]]*+\](?!:)|^(?:- ?)?[(（][^()（）]*+[)）]$|[♪♫]")
_BRACKETED_NAME = re.compile(r"(?m)^((?:>+|-)? ?)\[([^\[\]\n]{1,40})\](?=\s++[^a-z]|$)")
_USUAL_SOUNDS = re.compile(
    r"(?i)mus|appla|laugh|chuckl|sigh|cough|audible|silen|noise|cheer|sound|talk|pause"
)
_DIRECTION_MARKS = re.compile("[\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_NEW_SPEAKER = re.compile(r">>+ ?|[-–—](?![-\d]) ?")
# In seconds. After this, anyone may be speaking.
_LONG_PAUSE = 5.0


class Cue(NamedTuple):
    start: float
    end: float
    text: str
    # Where the file's markup names one. "" is a speaker who has no name.
    speaker: str | None = None


class Utterance(NamedTuple):
    text: str
    start: float
    end: float
    # "" is a new speaker who has no name.
    speaker: str | None = None


def utterances_in(cues: list[Cue]) -> list[Utterance]:
    """The lines that are spoken, each with its speaker if that is known."""
    names = _names_in_brackets(cues)
    by_cue = [list(_lines(cue, names)) for cue in cues]
    by_cue = _with_labels_as_speakers([lines for lines in by_cue if lines])
    return _with_speakers_carried(_without_repeats(by_cue))


def _names_in_brackets(cues: list[Cue]) -> set[str]:
    """A name has the form of a sound, as in "[Ann] We must go", but a sound also fills a cue by itself."""
    alone = {cue.text.strip("[] \n") for cue in cues if cue.text.rstrip().endswith("]")}
    counts = Counter(name for cue in cues for _, name in _BRACKETED_NAME.findall(cue.text))
    return {
        name
        for name, count in counts.items()
        if (name.istitle() or (name.isupper() and (count > 1 or name[-1].isdigit())))
        and name not in alone
        and not _USUAL_SOUNDS.search(name)
    }


def _lines(cue: Cue, names: set[str]) -> Iterator[Utterance]:
    text = _DIRECTION_MARKS.sub("", cue.text).replace(" >>", "\n>>")
    if names:
        text = _BRACKETED_NAME.sub(lambda it: f"{it[1]}{it[2]}:" if it[2] in names else it[0], text)
    speaker = cue.speaker
    for raw in _SOUNDS.sub("", text).split("\n"):
        line = " ".join(raw.split())
        if speaker is None and (mark := _NEW_SPEAKER.match(line)):
            speaker, line = "", line[mark.end() :]
        if line:
            yield Utterance(line, cue.start, cue.end, speaker)
            speaker = None


def _with_labels_as_speakers(by_cue: list[list[Utterance]]) -> list[list[Utterance]]:
    """Takes "Ann: " for a speaker if most cues have such a label, or if it comes again or is in capitals."""
    labels = {line: label for lines in by_cue for line in lines if (label := _label(line))}
    counts = Counter(speaker for speaker, _ in labels.values())
    is_usual = sum(lines[0] in labels for lines in by_cue) > max(1, len(by_cue) / 3)
    is_finished = True
    for lines in by_cue:
        for index, line in enumerate(lines):
            if line in labels:
                speaker, said = labels[line]
                recurs = counts[speaker] > 1 and not speaker.islower()
                starts_a_sentence = (is_finished or line.speaker == "") and not said[:1].islower()
                if (
                    (is_usual and not index)
                    or recurs
                    or (starts_a_sentence and (is_usual or speaker.isupper()))
                ):
                    lines[index] = line._replace(text=said, speaker=speaker)
            is_finished = ends_sentence(line.text)
    return by_cue


def _label(line: Utterance) -> tuple[str, str] | None:
    """The name before a colon, and what follows. Speech has dashes, so these mark no name: "Well - no"."""
    label = label_of(line.text) if not line.speaker and (":" in line.text or "：" in line.text) else None
    if not label or not line.text[: label.length].rstrip("* ").endswith((":", "：")):
        return None
    return label.speaker, line.text[label.length :]


def _without_repeats(by_cue: list[list[Utterance]]) -> list[list[Utterance]]:
    """Live captions scroll or grow: most cues start with the last lines of the one before."""
    repeats = [0, *(_repeated_length(before, lines) for before, lines in pairwise(by_cue))]
    if not by_cue or 3 * sum(map(bool, repeats)) < len(by_cue):
        return by_cue
    return [list(_after(length, lines)) for length, lines in zip(repeats, by_cue, strict=True)]


def _repeated_length(before: list[Utterance], lines: list[Utterance]) -> int:
    is_another_speaker = lines[0].speaker and all(line.speaker != lines[0].speaker for line in before)
    if is_another_speaker or lines[0].start - before[-1].end > 1:
        return 0
    text = " ".join(line.text for line in lines)
    for count in range(min(len(before), 4), 0, -1):
        shown = " ".join(line.text for line in before[-count:])
        if shown and text.startswith(shown):
            rest = text[len(shown) :]
            if not rest[:1].isalnum() or not joiner(shown, rest):  # not in the middle of a word
                return len(shown)
    return 0


def _after(length: int, lines: list[Utterance]) -> Iterator[Utterance]:
    for line in lines:
        if length < len(line.text):
            yield line._replace(text=line.text[max(length, 0) :].lstrip())
        length -= len(line.text) + 1


def _with_speakers_carried(by_cue: list[list[Utterance]]) -> list[Utterance]:
    """A name holds to the end of its cue and sentence, and further only if the file marks each change."""
    named = [line.speaker for lines in by_cue for line in lines if line.speaker is not None]
    unnamed = named.count("")
    again = sum(len(list(run)) - 1 for name, run in groupby(named) if name)
    names_every_cue = again > 0 and 2 * len(named) > len(by_cue)
    marks_changes = len(set(named) - {""}) > 1 and 2 * unnamed < len(named) and not names_every_cue
    carried: list[Utterance] = []
    speaker: str | None = None
    for lines in by_cue:
        for index, line in enumerate(lines):
            if line.speaker is not None:
                speaker = line.speaker or None
            elif speaker and not index:
                is_open = not ends_sentence(carried[-1].text)
                if line.start - carried[-1].end > _LONG_PAUSE or not (is_open or marks_changes):
                    speaker = None
            carried.append(line._replace(speaker=speaker) if speaker else line)
    return [line for line in carried if line.text]
