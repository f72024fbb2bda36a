"""A document or a group as a list of sentences: what rankers read, in training and at run time alike."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from polysumm.errors import PolysummError
from polysumm.text.document import Block, Document, Kind, Sentence
from polysumm.text.languages import language_of
from polysumm.text.sentences import sentences_in_blocks, unwrap
from polysumm.text.summary import ScoredSentence

# In characters.
_LONGEST_LIST_HEADING = 60


class Place(NamedTuple):
    """Where a sentence stands."""

    # Counted through the whole group. A block that continues another shares its number.
    block: int
    kind: Kind = Kind.PARAGRAPH
    source: int = 0
    speaker: str | None = None


@dataclass(frozen=True)
class SplitText:
    # Each on one line.
    sentences: Sequence[str]
    places: Sequence[Place]
    # Of each source.
    languages: Sequence[str]
    title: str | None = None
    query: str | None = None
    # The reference, which only the oracle reads.
    summary: str | None = None
    origin: str = "the document"
    # (sentences,) from 0 to 1: how much each bears on the query, where more than its words tell that.
    relevance: np.ndarray | None = field(default=None, compare=False)
    # Whether a sentence says what one of some others says, where their words need not tell that.
    same_meaning: Callable[[int, list[int]], bool] | None = None
    # Of a part: its share of the whole text's sentences.
    share_of_whole: float = 1.0

    @property
    def language(self) -> str:
        """The one that most sources are in."""
        counts = Counter(self.languages)
        return max(sorted(counts), key=counts.__getitem__)

    @property
    def is_group(self) -> bool:
        return len(self.languages) > 1

    @property
    def mixes_languages(self) -> bool:
        return len(set(self.languages)) > 1

    def part(self, span: slice, title: str | None) -> "SplitText":
        """`span` lies within one source."""
        places = [place._replace(source=0) for place in self.places[span]]
        language = self.languages[self.places[span.start].source]
        part = replace(self, sentences=self.sentences[span], places=places, languages=[language], title=title)
        return replace(part, share_of_whole=len(places) / len(self.places))


class SplitDocument(NamedTuple):
    document: Document
    text: SplitText
    # For each of the text's sentences, its span in its source and the block in which it starts.
    spans: list[Sentence]
    blocks: list[Block]


def split_document(document: Document, query: str | None = None) -> SplitDocument:
    spans: list[Sentence] = []
    blocks: list[Block] = []
    places: list[Place] = []
    languages = [language_of(source) for source in document.sources]
    number = -1
    for position, (source, language) in enumerate(zip(document.sources, languages, strict=True)):
        own_spans, own_blocks = sentences_in_blocks(source, language)
        last = None
        for block in own_blocks:
            if block is not last:
                number += last is None or not block.continues
                place, last = Place(number, block.kind, position, block.speaker), block
            places.append(place)
        spans += own_spans
        blocks += own_blocks
    if not spans:
        raise PolysummError(f"{document.origin}: no text to summarize")
    titles = sorted({each.title for each in (document, *document.sources) if each.title})
    sentences = [unwrap(span.text) for span in spans]
    text = SplitText(
        sentences, places, languages, "\n".join(titles) or None, query, document.summary, document.origin
    )
    return SplitDocument(document, text, spans, blocks)


def heading_text(split: SplitDocument, index: int) -> str:
    """The whole heading that sentence `index` is part of."""
    block, source = split.blocks[index], split.document.sources[split.text.places[index].source]
    return unwrap(source.text[block.start : block.end]).lstrip("# ")


def scored_sentences(split: SplitDocument, scores: Sequence[float]) -> list[ScoredSentence]:
    scored, languages, introductions = [], split.text.languages, list_headings(split.text)
    last_source = first = -1
    heading = None
    rows = zip(split.spans, split.blocks, split.text.places, scores, strict=True)
    for index, ((start, end, text), block, (_, kind, source, speaker), score) in enumerate(rows):
        if source != last_source:
            last_source, first, heading = source, index, None
        if kind == Kind.HEADING:
            heading = heading_text(split, index)
        where = source, block.page, block.time, heading, speaker
        introduction = heading if index in introductions else None
        scored.append(
            ScoredSentence(index - first, start, end, score, text, *where, languages[source], introduction)
        )
    return scored


def list_headings(text: SplitText) -> dict[int, int]:
    """For each sentence of a list that stands right below a short heading, the index of that heading."""
    headings = {}
    heading = None
    for index, place in enumerate(text.places):
        if place.kind == Kind.HEADING and len(text.sentences[index]) <= _LONGEST_LIST_HEADING:
            heading = index
        elif (
            heading is not None
            and place.kind == Kind.LIST_ITEM
            and place.source == text.places[heading].source
        ):
            headings[index] = heading
        else:
            heading = None
    return headings
