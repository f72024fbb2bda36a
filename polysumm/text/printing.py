"""How chosen sentences are printed."""

import re
from collections.abc import Iterable

from polysumm.text.layout import without_label
from polysumm.text.marks import unwrap
from polysumm.text.speech import fluent, has_fillers
from polysumm.text.summary import ScoredSentence

_NUMBERS = r"\[\d{1,3}(?:\s?[,;–-]\s?\d{1,3})*\]"
_STOPS = '.,;:!?)”"。，、」）'
# After a stop, Wikipedia's other marks and its page numbers count too: "[a]", "[note 2]", "[41]: 12".
_NOTE = r"\[(?:[a-z]|[^\W\d]+ \d+|citation needed)\]"
_PAGES_OR_DASH = r":\s?\d+(?:–\d+)?\b|[–-](?=\[)"
_AFTER_A_STOP = re.compile(rf"(?<=[{_STOPS}])(?:(?:{_NUMBERS}|{_NOTE})(?:{_PAGES_OR_DASH})?)+")
_AFTER_A_WORD = re.compile(rf"\b(?P<word>\w+%?)(?P<space> ?)(?P<marks>{_NUMBERS}(?:[–-]?{_NUMBERS})*)")
_HEADING_MARKS = re.compile(r"#{1,6} +(?=[^\W\d])")
_BULLET = re.compile(r"^[-*•–] +")
_INTERVAL = re.compile(r"\[(\d+),\s?(\d+)\]")


def printed(sentence: ScoredSentence) -> str:
    """The sentence on one line, without hesitations, citation marks such as "[41]", or a heading's "#"."""
    text = unwrap(sentence.text)
    if sentence.speaker or sentence.time is not None or has_fillers(text, sentence.language):
        said = without_label(text, sentence.speaker)
        text = text.removesuffix(said) + fluent(said, sentence.language)
    if (marks := _HEADING_MARKS.match(text)) and not text[marks.end()].islower():  # unlike "# of users"
        text = text[marks.end() :]
    return _AFTER_A_WORD.sub(_unless_meant, _AFTER_A_STOP.sub("", text)) if "[" in text else text


def _unless_meant(found: re.Match[str]) -> str:
    """Brackets that may belong to the sentence stay, since a lost word does more harm than a stray mark."""
    word, marks = found["word"], found["marks"]
    is_small = word.isascii() and word.islower()
    interval = _INTERVAL.fullmatch(marks)
    if "[0" in marks or (interval and int(interval[2]) != int(interval[1]) + 1):  # "within [1, 5]"
        return found[0]
    if found["space"]:  # "as [3] shows", "described in [4]."
        ends_clause = found.string[found.end() : found.end() + 1] in _STOPS
        return word if ends_clause and not (word.islower() and len(word) <= 4) else found[0]
    return found[0] if is_small and (len(word) == 1 or marks == "[1]") else word  # "a[3]", "items[1]"


def printed_lines(sentences: Iterable[ScoredSentence], heading: str | None = None) -> str:
    """One sentence a line. A new speaker is named, or the line would pass for the last speaker's.

    So is the heading that introduces a list, unless it is `heading`, which stands above the lines.
    """
    lines, speaker, introduction = [], None, heading
    for sentence in sentences:
        line = printed(sentence)
        if sentence.introduction and sentence.introduction != introduction:
            line = f"{sentence.introduction.rstrip(':：')}: {_BULLET.sub('', line)}"
        if sentence.speaker and sentence.speaker != speaker and without_label(line, sentence.speaker) == line:
            line = f"{sentence.speaker}: {line}"
        lines.append(line)
        speaker, introduction = sentence.speaker, sentence.introduction or heading
    return "\n".join(lines)


def clock(seconds: float) -> str:
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"
