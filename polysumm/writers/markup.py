"""Text inside HTML, where it stays text."""

import re
from collections.abc import Callable, Iterable
from html import escape

from polysumm.support.console import printable
from polysumm.text.summary import ScoredSentence
from polysumm.writers.paragraphs import Line, Paragraph, Style, is_right_to_left

# A name is not marked within a longer name or number. Scripts that have no spaces show no such edges.
_WORD_CHARACTER = "[0-9A-Za-zÀ-ԯ]"
# Inline, since a notebook removes any other styles or shares them among its cells.
_LOOKS = {
    Style.HEADING: ' style="font-weight:bold"',
    Style.BULLET: ' style="display:list-item;margin-inline-start:1.2em"',
    Style.QUERY: ' style="font-style:italic"',
    Style.REMARK: ' style="font-style:italic"',
    Style.BODY: "",
}


def escaped(text: str) -> str:
    return escape(printable(text))


def direction(text: str) -> str:
    """The attribute for an element that holds `text`."""
    return ' dir="rtl"' if is_right_to_left(text) else ' dir="ltr"'


def facts_html(facts: Iterable[str]) -> str:
    """As in "report.pdf · page 3 · Methods". Each may have a direction of its own."""
    return " · ".join(f"<bdi>{escaped(fact)}</bdi>" for fact in facts)


def paragraph_html(paragraph: Paragraph) -> str:
    """With its lines' notes, and without links."""
    pieces: list[str] = []
    for line in paragraph.lines:
        pieces += line.gap, line_html(line)
        if line.note:
            pieces.append(f' <small style="opacity:.7"><bdi>[{escaped(line.note)}]</bdi></small>')
    return f"<p{direction(paragraph.lines[0].text)}{_LOOKS[paragraph.style]}>{''.join(pieces)}</p>"


def marked_html(text: str, sentences: Iterable[ScoredSentence], shorten: Callable[[str], str] = str) -> str:
    """`text` with `sentences` marked. `shorten` is applied to what lies between them."""
    pieces: list[str] = []
    at = 0
    for start, end in sorted({(sentence.start, sentence.end) for sentence in sentences}):
        pieces += escaped(shorten(text[at:start])), f"<mark>{escaped(text[start:end])}</mark>"
        at = end
    pieces.append(escaped(shorten(text[at:])))
    return "".join(pieces)


def line_html(line: Line) -> str:
    """Its text, in which the names and numbers that the source lacks are marked."""
    names = sorted(filter(None, line.unsupported), key=len, reverse=True)
    if not names:
        return escaped(line.text)
    any_name = "|".join(map(re.escape, names))
    pieces: list[str] = []
    marked, at = [], 0
    for found in re.finditer(f"(?<!{_WORD_CHARACTER})(?:{any_name})(?!{_WORD_CHARACTER})", line.text):
        pieces += escaped(line.text[at : found.start()]), _unsupported(found[0])
        marked.append(found[0])
        at = found.end()
    pieces.append(escaped(line.text[at:]))
    # A translation may spell a name otherwise, so that it cannot be marked in its place.
    for name in names:
        if not any(name in each for each in marked):
            pieces.append(" " + _unsupported(f"({name})"))
    return "".join(pieces)


def _unsupported(name: str) -> str:
    return f'<mark class="unsupported">{escaped(name)}</mark>'
