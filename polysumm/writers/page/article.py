"""One summary beside its document."""

from collections.abc import Iterator

from polysumm.text.summary import Summary
from polysumm.writers.citations import Citations, cited_sentences, position_of
from polysumm.writers.markup import direction, escaped, facts_html
from polysumm.writers.names import document_name, title_of
from polysumm.writers.page.anchors import Anchors
from polysumm.writers.page.panel import SummaryPanel, offered_sentences
from polysumm.writers.page.text import Mark, MarkedText, in_stretches
from polysumm.writers.wording import counted


def article_html(summary: Summary, anchors: Anchors, has_index: bool) -> str:
    citations = Citations(summary)
    panel = SummaryPanel(summary, citations, anchors)
    kind = "" if summary.themes is None else ' class="with-themes"'
    name = "Sources" if summary.document.documents else "Document"
    text = in_stretches(list(_sources(summary, citations.names, anchors)))
    return f"""<article id="{anchors.article}"{kind}>
{_header(summary)}
{panel.html(has_index)}<section><h2>{name} <span class="legend">{_legend(summary)}</span></h2>
<div class="text" lang="{escaped(_source_language(summary))}">
{text}</div><a class="back" href="#{anchors.summary}">↑ {panel.name}</a></section>
</article>
"""


def _header(summary: Summary) -> str:
    document = summary.document
    title = title_of(document)
    facts = [document_name(document)] if document.title else []
    facts.append(
        f"{summary.original.language} → {summary.language}" if summary.original else summary.language
    )
    if document.documents:
        facts.append(counted(len(document.documents), "source"))
    if summary.ranking:
        facts.append(counted(len(summary.ranking), "sentence"))
    header = f"<h1{direction(title)}>{escaped(title)}</h1><p>{facts_html(facts)}</p>"
    if summary.query:
        header += f'<p class="query"{direction(summary.query)}>{escaped(summary.query)}</p>'
    return f"<header>{header}</header>"


def _is_shaded(summary: Summary) -> bool:
    """Whether it is the scores that chose the lines."""
    return bool(summary.ranking) and not summary.written and summary.themes is None


def _legend(summary: Summary) -> str:
    if not cited_sentences(summary):
        return ""
    if summary.themes:
        meaning = "typical of a theme"
    elif summary.written:
        meaning = "supports the summary"
    else:
        meaning = "in the summary" if summary.answered else "nearest passage"
    scale = " low <i></i> high score" if _is_shaded(summary) else ""
    return f'<b class="chosen">{meaning}</b>{scale}'


def _source_language(summary: Summary) -> str:
    """A written summary may be in another language than its document, and a group's members in several."""
    if summary.document.documents or not summary.sentences:
        return summary.document.language or ""
    return summary.original.language if summary.original else summary.language


def _sources(summary: Summary, names: list[str], anchors: Anchors) -> Iterator[str]:
    marks = _marks(summary, anchors)
    parts: list[list[tuple[int, str]]] = [[] for _ in marks]
    for number, entry in enumerate(summary.outline):
        parts[entry.document].append((entry.start, anchors.part(number)))
    for number, source in enumerate(summary.document.sources):
        if names:
            facts = [names[number], source.title] if source.title else [names[number]]
            yield f'<div class="source" id="{anchors.source(number)}">{facts_html(facts)}</div>\n'
        yield from MarkedText(source, marks[number], parts[number]).elements()


def _marks(summary: Summary, anchors: Anchors) -> list[list[Mark]]:
    """For each source, its sentences in order. Only those that the summary can link to need an id."""
    cited = cited_sentences(summary)
    in_themes = [sentence for theme in summary.themes or () for sentence in theme.sentences]
    shaded = summary.ranking if _is_shaded(summary) else ()
    sentences = {position_of(sentence): sentence for sentence in (*cited, *in_themes, *shaded)}

    chosen = set(map(position_of, cited))
    ranks = {position_of(sentence): rank for rank, sentence in enumerate(offered_sentences(summary))}
    linked = {*chosen, *ranks, *map(position_of, in_themes)}
    scores = [sentence.score for sentence in shaded] or [0]
    lowest = min(scores)
    spread = max(scores) - lowest or 1

    marks: list[list[Mark]] = [[] for _ in summary.document.sources]
    for position, sentence in sorted(sentences.items()):
        attributes = ' class="chosen"' if position in chosen else ""
        if position in ranks:
            attributes += f' data-rank="{ranks[position]}"'
        if shaded:
            share = (sentence.score - lowest) / spread
            attributes += f' title="score {sentence.score:.3g}" style="--score:{share:.2f}"'
        id = anchors.sentence(sentence) if position in linked else ""
        marks[sentence.document].append(Mark(sentence.start, sentence.end, id, attributes))
    return marks
