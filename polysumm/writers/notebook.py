"""A summary as a notebook shows it: its lines, and below them the text with its sentences marked."""

from collections import defaultdict
from collections.abc import Iterator

from polysumm.text.summary import ScoredSentence, Summary
from polysumm.writers.citations import Citations, cited_sentences
from polysumm.writers.markup import direction, escaped, marked_html, paragraph_html
from polysumm.writers.paragraphs import Style, paragraph_of

# A notebook stores what it shows, so a longer text is cut to the surroundings of its marks.
_WHOLE_TEXT = 20_000
_SURROUNDINGS = 150
_BOX = "max-height:20em;overflow:auto;white-space:pre-line;border-top:1px solid #8886;padding-top:.6em"


def notebook_html(summary: Summary) -> str:
    """The classes keep MathJax off."""
    citations = Citations(summary)
    paragraphs = citations.full()
    if summary.query:
        paragraphs.insert(0, paragraph_of(Style.QUERY, summary.query))
    content = "".join(map(paragraph_html, paragraphs))
    if sources := "".join(_sources(summary, citations.names)):
        content += f'<div style="{_BOX}">{sources}</div>'
    return f'<div class="tex2jax_ignore mathjax_ignore">{content}</div>'


def _sources(summary: Summary, names: list[str]) -> Iterator[str]:
    cited: dict[int, list[ScoredSentence]] = defaultdict(list)
    for sentence in cited_sentences(summary):
        cited[sentence.document].append(sentence)
    shorten = _shortened if len(summary.document.text) > _WHOLE_TEXT else str
    for number in sorted(cited):
        text = summary.document.sources[number].text
        name = f"<b>{escaped(names[number])}</b>\n" if names else ""
        yield f"<p{direction(text)}>{name}{marked_html(text, cited[number], shorten)}</p>"


def _shortened(text: str) -> str:
    return text if len(text) < 3 * _SURROUNDINGS else f"{text[:_SURROUNDINGS]} […] {text[-_SURROUNDINGS:]}"
