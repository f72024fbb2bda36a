"""Text inside HTML, where it stays text."""

from html import escape

from polysumm.support.console import printable
from polysumm.text.summary import ScoredSentence
from polysumm.writers.lines import is_right_to_left


def escaped(text: str) -> str:
    return escape(printable(text))


def direction(text: str) -> str:
    """The attribute for an element that holds `text`."""
    return ' dir="rtl"' if is_right_to_left(text) else ' dir="ltr"'


def clock(seconds: float) -> str:
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"


def place_of(sentence: ScoredSentence, source_name: str | None, with_heading: bool = True) -> str:
    """Where a sentence stands, as far as that is known: "report.pdf · page 3 · Methods"."""
    facts = [
        source_name,
        None if sentence.page is None else f"page {sentence.page}",
        None if sentence.time is None else clock(sentence.time),
        sentence.heading if with_heading else None,
    ]
    return " · ".join(f"<bdi>{escaped(fact)}</bdi>" for fact in facts if fact)
