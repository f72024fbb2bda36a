"""One self-contained HTML page: each document with its summary marked, and a control for the length."""

import re
from collections.abc import Iterator
from html import escape
from importlib.resources import files
from itertools import chain, islice, pairwise

from polysumm.text.layout import blocks, joiner, unwrap
from polysumm.text.summary import ScoredSentence, Summary

_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
# The control goes up to this many sentences, or to twice the summary's if that is more.
_LONGEST_SUMMARY = 40


def page(summaries: Iterator[Summary]) -> Iterator[str]:
    first = list(islice(summaries, 2))
    top, bottom = files("polysumm.text.writing").joinpath("page.html").read_text("utf-8").split("{documents}")
    yield top.replace("{title}", escape(_title(first[0]) if len(first) == 1 else "Summaries"))
    yield from map(_article, chain(first, summaries))
    yield bottom


def _title(summary: Summary) -> str:
    return summary.document.title or summary.document.id


def _article(summary: Summary) -> str:
    document, language = summary.document, escape(summary.language)
    facts = [f"<bdi>{escape(document.id)}</bdi>"] if document.title else []
    facts.append(language)
    control = legend = ""
    if count := len(summary.ranking):
        chosen = len(summary.sentences)
        facts.append(f"{count:,} sentence{'s' * (count > 1)}")
        control = (
            f'<label class="length"><span>Length</span><output></output><input type="range" min="1" '
            f'max="{min(count, max(_LONGEST_SUMMARY, 2 * chosen))}" value="{chosen}" '
            'autocomplete="off"></label>'
        )
        legend = '<span class="legend"><b class="chosen">in the summary</b> low <i></i> high score</span>'
    lines = "".join(f"<li{_direction(line)}>{escape(line)}</li>" for line in summary.text.split("\n"))
    # An abstractive summary may be in another language than its document.
    text_language = language if summary.ranking else escape(document.language or "")
    return f"""<article>
<header><h1{_direction(_title(summary))}>{escape(_title(summary))}</h1><p>{" · ".join(facts)}</p></header>
<aside><h2>Summary <button type="button" hidden>Copy</button></h2>
{control}<ol lang="{language}">{lines}</ol></aside>
<section><h2>Document {legend}</h2>
<div class="text" lang="{text_language}">
{"".join(_paragraphs(summary))}</div></section>
</article>
"""


def _paragraphs(summary: Summary) -> Iterator[str]:
    text = summary.document.text
    spans = [(block[0].start, block[-1].start + len(block[-1].text)) for block in blocks(text)]
    if not summary.ranking:
        for start, end in spans:
            yield f"<p{_direction(text[start:end])}>{escape(unwrap(text[start:end]))}</p>\n"
        return
    starts = {start for start, _ in spans}
    markup = _sentence_markup(summary)
    paragraphs: list[list[ScoredSentence]] = []
    for sentence in sorted(summary.ranking, key=lambda sentence: sentence.index):
        if not paragraphs or sentence.start in starts:
            paragraphs.append([])
        paragraphs[-1].append(sentence)
    for sentences in paragraphs:
        pieces = [markup[sentences[0].index]]
        for before, sentence in pairwise(sentences):
            pieces += joiner(before.text, sentence.text), markup[sentence.index]
        yield f"<p{_direction(text[sentences[0].start : sentences[-1].end])}>{''.join(pieces)}</p>\n"


def _sentence_markup(summary: Summary) -> dict[int, str]:
    chosen = {sentence.index for sentence in summary.sentences}
    scores = [sentence.score for sentence in summary.ranking]
    lowest, spread = min(scores), max(scores) - min(scores) or 1
    # Under a word budget the summary need not be the top of the ranking, but the control starts from it.
    order = sorted(summary.ranking, key=lambda sentence: sentence.index not in chosen)
    return {
        sentence.index: (
            f"""<span{' class="chosen"' * (sentence.index in chosen)} data-rank="{rank}" """
            f'title="score {sentence.score:.3g}" style="--score:{(sentence.score - lowest) / spread:.2f}">'
            f"{escape(unwrap(sentence.text))}</span>"
        )
        for rank, sentence in enumerate(order)
    }


def _direction(text: str) -> str:
    """By most of the letters: dir="auto" goes by the first, which may be a foreign name's."""
    sample = text[:1000]
    count = len(_RIGHT_TO_LEFT.findall(sample))
    return ' dir="rtl"' if count and 2 * count > sum(map(str.isalpha, sample)) else ' dir="ltr"'
