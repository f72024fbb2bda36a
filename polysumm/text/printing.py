"""How chosen sentences are printed."""

import re
from collections.abc import Iterable

from polysumm.text.marks import unwrap
from polysumm.text.summary import ScoredSentence

_MARKS = re.compile(r" ?(?:\[\d{1,3}(?:\s?[,;–-]\s?\d{1,3})*\])+")
_STOPS = '.,;:!?)”"。，、」）'
_WORD_END = re.compile(r"[^\W\d_]{3}$|[^\x00-\x7f]$|\d{4}$")


def printed(sentence: ScoredSentence) -> str:
    """The sentence on one line, without citation marks such as "[41]"."""
    text = unwrap(sentence.text)
    return _MARKS.sub(_unless_cited, text) if "[" in text else text


def _unless_cited(marks: re.Match[str]) -> str:
    """Brackets that belong to the sentence stay: "as [3] shows", "it lies in [0, 1].", "a[3] is"."""
    before, after = marks.string[: marks.start()][-4:], marks.string[marks.end() :][:1]
    ends_clause = after in _STOPS  # the end of the text too
    if (marks[0].startswith(" ") and not ends_clause) or "[0" in marks[0]:
        return marks[0]
    return "" if before and (before[-1] in _STOPS or _WORD_END.search(before)) else marks[0]


def printed_lines(sentences: Iterable[ScoredSentence]) -> str:
    """One sentence a line. A new speaker is named, or the line would pass for the last speaker's."""
    lines, speaker = [], None
    for sentence in sentences:
        line = printed(sentence)
        if sentence.speaker and sentence.speaker != speaker and sentence.speaker not in line[:100]:
            line = f"{sentence.speaker}: {line}"
        lines.append(line)
        speaker = sentence.speaker
    return "\n".join(lines)
