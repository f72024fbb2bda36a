"""A recording's cues as pieces that run on into sentences, with their times and speakers."""

from polysumm.readers.documents.builder import Piece
from polysumm.readers.documents.transcripts.utterances import Cue, Utterance, utterances_in
from polysumm.text.document import Kind
from polysumm.text.marks import ends_sentence, joiner

_ELLIPSES = ("...", "…")
# In seconds: a pause after a sentence that starts a paragraph, and one that ends a sentence with no stop.
_PARAGRAPH_PAUSE = 2.0
_SENTENCE_PAUSE = 0.7
# In bytes. Speech without punctuation is cut at the first cue after this many.
_UNPUNCTUATED_LENGTH = 120
# In characters: "Yeah.", "Right, I see."
_LONGEST_INTERJECTION = 25


def speech_pieces(cues: list[Cue]) -> list[Piece]:
    lines = utterances_in(cues)
    has_stops = sum(ends_sentence(line.text) for line in lines) > len(lines) / 20
    if has_stops:
        lines = _with_interjections_deferred(lines)
    pieces: list[Piece] = []
    length = 0
    for before, line in zip([None, *lines], lines, strict=False):
        text, speaker = line.text, line.speaker or None
        if before is None or line.speaker == "" or speaker != pieces[-1].speaker:
            continues = False
        else:
            last = pieces[-1].text
            if last.endswith(_ELLIPSES) and text.startswith(_ELLIPSES):  # these only say that it goes on
                last, text = last.rstrip(".… ") or "…", text.lstrip(".… ") or "…"
                pieces[-1] = pieces[-1]._replace(text=last)
            if before.start == line.start:
                pieces[-1] = pieces[-1]._replace(text=last + joiner(last, text) + text)
                length += len(text.encode())
                continue
            pause = line.start - before.end
            if has_stops:
                continues = pause < _PARAGRAPH_PAUSE or not ends_sentence(last)
            else:
                continues = pause < _SENTENCE_PAUSE and length < _UNPUNCTUATED_LENGTH
        length = (length if continues else 0) + len(text.encode())
        kind = Kind.TURN if speaker else Kind.PARAGRAPH
        pieces.append(
            Piece(text, kind, time=line.start, speaker=speaker, continues=continues, end_time=line.end)
        )
    return pieces


def _with_interjections_deferred(lines: list[Utterance]) -> list[Utterance]:
    """A listener's "Yeah." in the middle of a sentence comes after it."""
    ordered: list[Utterance] = []
    deferred: list[Utterance] = []
    for index, line in enumerate(lines):
        speaker = ordered[-1].speaker if ordered and not ends_sentence(ordered[-1].text) else None
        if speaker and line.speaker != speaker and _is_interjection(lines[index : index + 3], speaker):
            deferred.append(line)
            continue
        if deferred and (speaker is None or line.speaker != speaker):
            ordered += deferred
            deferred = []
        ordered.append(line)
    return ordered + deferred


def _is_interjection(lines: list[Utterance], speaker: str) -> bool:
    """Whether `speaker` goes on after the first of these lines, with only a few words of others between."""
    for line in lines:
        if line.speaker == speaker:
            return True
        if len(line.text) > _LONGEST_INTERJECTION:
            break
    return False
