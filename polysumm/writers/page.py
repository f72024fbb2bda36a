"""One self-contained HTML page: each summary beside its document, in which its sentences are marked."""

from collections.abc import Iterator
from importlib.resources import files

from polysumm.support.parallel import chunks_of
from polysumm.text.summary import Summary
from polysumm.writers.lines import one_or_several, title_of
from polysumm.writers.markup import direction, escaped
from polysumm.writers.page_summary import SummaryPanel
from polysumm.writers.page_text import Mark, MarkedText

# The browser lays a long text out in stretches of this many elements, each only when it comes into view.
_STRETCH = 100


def page(summaries: Iterator[Summary]) -> Iterator[str]:
    alone, summaries = one_or_several(summaries)
    yield f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>{escaped(title_of(alone)) if alone else "Summaries"}</title>
<style>
{_resource("page.css")}</style>
</head>
<body>
<main>
"""
    for number, summary in enumerate(summaries, 1):
        yield _article(summary, f"s{number}")
    yield f"""</main>
<footer>Summarized by Polysumm</footer>
<script>
{_resource("page.js")}</script>
</body>
</html>
"""


def _resource(name: str) -> str:
    return files("polysumm.writers").joinpath(name).read_text("utf-8")


def _article(summary: Summary, id: str) -> str:
    panel = SummaryPanel(summary, id)
    if summary.written:
        legend = '<b class="chosen">supports the summary</b>'
    elif summary.ranking:
        legend = '<b class="chosen">in the summary</b> low <i></i> high score'
    else:
        legend = ""
    elements = list(_sources(summary, _marks(summary, panel), id))
    if len(elements) > 2 * _STRETCH:
        elements = [f'<div class="stretch">{"".join(some)}</div>' for some in chunks_of(elements, _STRETCH)]
    name = "Sources" if summary.document.documents else "Document"
    return f"""<article>
{_header(summary)}
{panel.html()}<section><h2>{name} <span class="legend">{legend}</span></h2>
<div class="text" lang="{escaped(_source_language(summary))}">
{"".join(elements)}</div><a class="back" href="#{id}">↑ Summary</a></section>
</article>
"""


def _header(summary: Summary) -> str:
    document, title = summary.document, title_of(summary)
    facts = [f"<bdi>{escaped(document.id)}</bdi>"] if document.title else []
    languages = [summary.original.language] if summary.original else []
    facts.append(escaped(" → ".join([*languages, summary.language])))
    for count, noun in (len(document.documents), "source"), (len(summary.ranking), "sentence"):
        if count:
            facts.append(f"{count:,} {noun}{'s' * (count > 1)}")
    query = (
        f'<p class="query"{direction(summary.query)}>{escaped(summary.query)}</p>' if summary.query else ""
    )
    return f"<header><h1{direction(title)}>{escaped(title)}</h1><p>{' · '.join(facts)}</p>{query}</header>"


def _source_language(summary: Summary) -> str:
    """A written summary may be in another language than its document, and a group's members in several."""
    if summary.document.documents or not summary.sentences:
        return summary.document.language or ""
    return summary.original.language if summary.original else summary.language


def _sources(summary: Summary, marks: list[list[Mark]], id: str) -> Iterator[str]:
    parts: list[list[tuple[int, str]]] = [[] for _ in marks]
    for number, entry in enumerate(summary.outline):
        parts[entry.document].append((entry.start, f"{id}-part-{number}"))
    for source, own_marks, own_parts in zip(summary.document.sources, marks, parts, strict=True):
        if summary.document.documents:
            name = " · ".join(f"<bdi>{escaped(each)}</bdi>" for each in (source.id, source.title) if each)
            yield f'<div class="source">{name}</div>\n'
        yield from MarkedText(source, own_marks, own_parts).elements()


def _marks(summary: Summary, panel: SummaryPanel) -> list[list[Mark]]:
    """For each source, its sentences in order. Only those that the summary can link to need an id."""
    shown = [
        *summary.sentences,
        *(sentence for entry in summary.outline for sentence in entry.sentences),
        *(sentence for written in summary.written for sentence in written.support),
    ]
    chosen = set(map(panel.anchor, shown))
    ranks = {panel.anchor(sentence): rank for rank, sentence in enumerate(panel.offered)}
    scores = [sentence.score for sentence in summary.ranking] or [0]
    lowest, spread = min(scores), max(scores) - min(scores) or 1
    marks: list[list[Mark]] = [[] for _ in summary.document.sources]
    ranked = () if summary.written else summary.ranking
    for anchor, sentence in {panel.anchor(each): each for each in (*shown, *ranked)}.items():
        attributes = ' class="chosen"' * (anchor in chosen)
        if anchor in ranks:
            attributes += f' data-rank="{ranks[anchor]}"'
        if ranked:
            share = (sentence.score - lowest) / spread
            attributes += f' title="score {sentence.score:.3g}" style="--score:{share:.2f}"'
        is_linked = anchor in chosen or anchor in ranks
        marks[sentence.document].append(Mark(sentence.start, sentence.end, anchor * is_linked, attributes))
    return [sorted(each) for each in marks]
