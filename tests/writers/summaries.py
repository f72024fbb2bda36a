"""Summaries built by hand, so that the writers are tested without a model."""

import csv
import io
from dataclasses import replace

import docx
import lxml.html
from markdown_it import MarkdownIt

from polysumm.readers.groups import group_of
from polysumm.text.document import Document, Kind
from polysumm.text.sentences import sentences_of
from polysumm.text.summary import Original, OutlineEntry, ScoredSentence, Summary, Theme, WrittenSentence
from polysumm.writers import write_summaries


def summary_of(text, scores, chosen, id="a", language="en", title=None):
    """`text` may be a document or a group. `scores` and `chosen` run through all its sentences."""
    document = text if isinstance(text, Document) else Document(id, text, title=title)
    found = [
        (number, index, sentence)
        for number, source in enumerate(document.sources)
        for index, sentence in enumerate(sentences_of(source, language))
    ]
    sentences = [
        ScoredSentence(index, sentence.start, sentence.end, score, sentence.text, number)
        for (number, index, sentence), score in zip(found, scores or [0] * len(found), strict=True)
    ]
    picked = tuple(sentences[index] for index in chosen)
    ranking = tuple(sorted(sentences, key=lambda sentence: -sentence.score))
    return Summary(document, language, "\n".join(sentence.text for sentence in picked), picked, ranking)


def content(format, *summaries, **options):
    write_summaries(iter(summaries), format, stream := io.BytesIO(), **options)
    return stream.getvalue()


def written(format, *summaries, **options):
    return content(format, *summaries, **options).decode()


def rows(*summaries):
    return list(csv.reader(io.StringIO(content("csv", *summaries).decode("utf-8-sig"), newline="")))


def word_paragraphs(*summaries, **options):
    document = docx.Document(io.BytesIO(content("docx", *summaries, **options)))
    return [(paragraph.style.name, paragraph.text) for paragraph in document.paragraphs]


def markdown_elements(*summaries, **options):
    """As a Markdown viewer shows them."""
    shown = lxml.html.fromstring(
        f"<div>{MarkdownIt().render(written('markdown', *summaries, **options))}</div>"
    )
    return [(each.tag, each.text_content()) for each in shown.iter("h1", "h2", "h3", "p", "li")]


def visible_text(format, summary, **options):
    if format == "docx":
        return "\n".join(text for _, text in word_paragraphs(summary, **options))
    if format == "markdown":
        return "\n".join(text for _, text in markdown_elements(summary, **options))
    if format == "notebook":
        return lxml.html.fromstring(summary._repr_html_()).text_content()
    text = written(format, summary, **options)
    return lxml.html.fromstring(text).find(".//main").text_content() if format == "html" else text


def with_themes(texts, words):
    """A review raises a theme if it has its word."""
    columns = [(("Review", text), ("Stars", len(text) % 5)) for text in texts]
    reviews = [
        Document(str(n), text, "en", columns=columns[n - 1], file="r.csv") for n, text in enumerate(texts, 1)
    ]
    summary = summary_of(group_of(reviews, "combined"), None, [])
    themes = []
    for word in words:
        sentences = tuple(each for each in summary.ranking if word in each.text)
        ids = tuple(dict.fromkeys(reviews[each.document].id for each in sentences))
        themes.append(Theme(sentences[-1].text, ids, sentences[-1], sentences))
    return replace(summary, text="\n".join(theme.text for theme in themes), themes=themes)


FIRST = summary_of("One é. Two.\n\nThree. Four.", [0.5, 0.1, 0.9, 0.3], [0, 2])
SECOND = summary_of("Five. Six.", [0.2, 0.2], [0], id="b")
ONE, THREE = FIRST.sentences
_MEMBERS = [Document("x.txt", "Rain fell. Roads shut."), Document("y.pdf", "Dams held.")]
GROUP = summary_of(group_of(_MEMBERS, "all"), [0.5, 0.1, 0.9], [2, 0])
GROUP = replace(
    GROUP,
    query="What held?",
    sentences=(replace(GROUP.sentences[0], page=3, heading="Dams"), GROUP.sentences[1]),
)
OUTLINE = replace(
    FIRST,
    outline=(
        OutlineEntry("Start", 1, 0, 0, 11, "One é.", (ONE,)),
        OutlineEntry("Empty", 2, 0, 11, 13, "", ()),
        OutlineEntry(None, 1, 0, 13, 25, "Three.", (THREE,)),
    ),
)
WRITTEN = Summary(
    FIRST.document,
    "en",
    "Ann saw 3 of 30.",
    written=(WrittenSentence("Ann saw 3 of 30.", (THREE, ONE), ("Ann", "3")),),
)
_MINUTES = (
    WrittenSentence("They met.", (replace(ONE, time=65),)),
    WrittenSentence("Ann came.", (replace(THREE, time=130), replace(ONE, time=65)), ("Ann",), continues=True),
    WrittenSentence("Buy it.", (replace(THREE, time=130),), kind=Kind.LIST_ITEM),
    WrittenSentence("Soon.", continues=True),
    WrittenSentence("Sell none.", kind=Kind.LIST_ITEM),
)
MINUTES = Summary(
    FIRST.document,
    "en",
    "\n".join(sentence.text for sentence in _MINUTES),
    written=_MINUTES,
    outline=(
        OutlineEntry("Overview", 1, 0, 0, 0, "They met.\nAnn came.", ()),
        OutlineEntry("Decisions", 1, 0, 0, 0, "Buy it.\nSoon.\nSell none.", ()),
    ),
)
ANSWER = replace(
    FIRST, query="Which?", text="Three.\nOne é.", sentences=(replace(THREE, page=2), replace(ONE, page=1))
)
UNANSWERED = replace(ANSWER, answered=False)
THEMES = with_themes(
    [
        "So slow. Very slow.",
        "We sat outside.",
        "It was slow. Fine soup.",
        "Too slow.",
        "Good soup.",
        "A slow night.",
    ],
    ["slow", "soup"],
)
TRANSLATED = replace(FIRST, language="de", text="Eins.\nDrei.", original=Original("en", FIRST.text))
