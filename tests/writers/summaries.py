"""Summaries built by hand, so that the writers are tested without a model."""

import io
from dataclasses import replace

from polysumm.readers.groups import group_of
from polysumm.text.document import Document
from polysumm.text.sentences import sentences_of
from polysumm.text.summary import Original, OutlineEntry, ScoredSentence, Summary, WrittenSentence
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


def content(format, *summaries):
    write_summaries(iter(summaries), format, stream := io.BytesIO())
    return stream.getvalue()


def written(format, *summaries):
    return content(format, *summaries).decode()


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
TRANSLATED = replace(FIRST, language="de", text="Eins.\nDrei.", original=Original("en", FIRST.text))
