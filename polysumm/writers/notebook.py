"""A summary as a notebook shows it: its lines, and below them the text with its sentences marked."""

from collections.abc import Iterator

from polysumm.text.summary import ScoredSentence, Summary
from polysumm.writers.lines import parts_of, source_id
from polysumm.writers.markup import direction, escaped, place_of

# A notebook stores what it shows, so a longer text is cut to the surroundings of its marks.
_WHOLE_TEXT = 20_000
_SURROUNDINGS = 150


def notebook_html(summary: Summary) -> str:
    """Styles are inline, since a notebook removes or shares any others. The classes keep MathJax off."""
    pieces = [f"<p><i>{escaped(summary.query)}</i></p>"] if summary.query else []
    marked: dict[int, set[ScoredSentence]] = {}
    for part in parts_of(summary):
        if part.heading:
            pieces.append(f"<p{direction(part.heading)}><b>{escaped(part.heading)}</b></p>")
        for line in part.lines:
            place = line.sentences and place_of(line.sentences[0], source_id(summary, line), not part.entry)
            note = f' <small style="opacity:.7">{place}</small>' if place else ""
            pieces.append(f"<p{direction(line.text)}>{escaped(line.text)}{note}</p>")
            for sentence in line.sentences:
                marked.setdefault(sentence.document, set()).add(sentence)
    if marked:
        box = "max-height:20em;overflow:auto;white-space:pre-line;border-top:1px solid #8886;padding-top:.6em"
        pieces.append(f'<div style="{box}">{"".join(_sources(summary, marked))}</div>')
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(pieces)}</div>'


def _sources(summary: Summary, marked: dict[int, set[ScoredSentence]]) -> Iterator[str]:
    shorten = _shortened if len(summary.document.text) > _WHOLE_TEXT else str
    for number in sorted(marked):
        source, at = summary.document.sources[number], 0
        yield f"<p{direction(source.text)}>"
        if summary.document.documents:
            yield f"<b>{escaped(source.id)}</b>\n"
        for sentence in sorted(marked[number], key=lambda each: each.start):
            if sentence.start >= at:
                yield escaped(shorten(source.text[at : sentence.start]))
                yield f"<mark>{escaped(sentence.text)}</mark>"
                at = sentence.end
        yield f"{escaped(shorten(source.text[at:]))}</p>"


def _shortened(text: str) -> str:
    return text if len(text) < 3 * _SURROUNDINGS else f"{text[:_SURROUNDINGS]} […] {text[-_SURROUNDINGS:]}"
