"""What a chat model reads of a document: all of it, or the passages that the extractive model chooses."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate, groupby

from polysumm.extractive.fragments import own_indices
from polysumm.extractive.split import scored_sentences, split_document
from polysumm.request import Length, Model, Request
from polysumm.text.document import Document, Kind
from polysumm.text.layout import without_label
from polysumm.text.marks import LIST_MARKER, unwrap
from polysumm.text.printing import printed
from polysumm.text.summary import OutlineEntry
from polysumm.text.words import UNICODE
from polysumm.writers.names import source_names

# A text is divided into one stretch for each so many words that are read, and each has its best sentence.
_WORDS_FOR_A_STRETCH = 150
# In words. Choosing without repeats gets slow beyond that, so the rest go by their own scores.
_LONGEST_EXTRACT = 5000
# In a larger group, such as a table of reviews, bare names would take much room and tell nothing.
_MOST_NAMED = 20


class Source:
    """A document or a group, as sentences that are known by their indices."""

    def __init__(self, document: Document, query: str | None, extractor: Callable[[], Model]) -> None:
        self.document, self.query, self._extractor = document, query, extractor
        self.split = split_document(document, query)
        self.sentences = scored_sentences(self.split, [0.0] * len(self.split.spans))
        self.lengths: list[int] = UNICODE.count(self.split.text.sentences).tolist()
        self.index_of = {(each.document, each.index): index for index, each in enumerate(self.sentences)}
        # Only a query looks into signatures, quoted replies and notices.
        self.readable = list(range(len(self.sentences))) if query else own_indices(self.split.text)
        self._ranks: dict[int, int] = {}

    def ranks(self, words: int) -> dict[int, int]:
        """Each sentence's place among the best. The first call's length decides, as ranking takes a while."""
        if not self._ranks:
            (extract,) = self._extractor().summarize(
                [self.document], Request(Length(words=min(words, _LONGEST_EXTRACT)), self.query)
            )
            best_first = (self.index_of[each.document, each.index] for each in extract.ranking)
            self._ranks = {index: rank for rank, index in enumerate(best_first)}
        return self._ranks

    def within(self, entry: OutlineEntry) -> list[int]:
        """The readable sentences of an outline's part."""
        key = lambda index: (self.sentences[index].document, self.sentences[index].start)  # noqa: E731
        first, last = (
            bisect_left(self.readable, (entry.document, at), key=key) for at in (entry.start, entry.end)
        )
        return self.readable[first:last]

    def text_of(self, indices: Sequence[int]) -> str:
        """A line for each block, with its heading and speaker. In a group, each source is named."""
        places = self.split.text.places
        parts = []
        for source, own in groupby(indices, lambda index: places[index].source):
            lines = list(self._lines(list(own)))
            member = self.document.sources[source]
            title = member.title
            if title and not any(title in line for line in lines[:3]):
                lines.insert(0, f"# {title}")
            is_telling = member.author or member.date or len(self.document.documents) <= _MOST_NAMED
            if self.document.documents and is_telling:
                lines.insert(0, f"Source: {self._names[source]}")
            parts.append("\n".join(lines))
        # Half of a surrogate pair cannot be sent or tokenized.
        return "\n\n".join(parts).encode(errors="replace").decode()

    @cached_property
    def _names(self) -> list[str]:
        return source_names(self.document.documents)

    def _lines(self, indices: list[int]) -> Iterator[str]:
        places = self.split.text.places
        heading = speaker = None
        for place, own in groupby(indices, places.__getitem__):
            sentences = [self.sentences[index] for index in own]
            if sentences[0].heading != heading:
                heading, speaker = sentences[0].heading, None
                yield f"# {heading}"
            if place.kind == Kind.HEADING:
                continue
            line = " ".join(printed(each) or unwrap(each.text) for each in sentences)
            if place.kind == Kind.LIST_ITEM and not LIST_MARKER.match(line):
                line = f"- {line}"
            if place.speaker and place.speaker != speaker and without_label(line, place.speaker) == line:
                line = f"{place.speaker}: {line}"
            speaker = place.speaker
            yield line


class Reading:
    """The text that goes into one prompt."""

    def __init__(self, source: Source, indices: Sequence[int], most_words: int | None = None) -> None:
        self._source, self._indices = source, indices
        self.origin = source.document.origin
        self.all_words = self._words_in(indices)
        self._choose(most_words or self.all_words)

    @classmethod
    def of_text(cls, source: Source, text: str) -> "Reading":
        """Such as a heading, which need be no sentence of the source."""
        reading = cls(source, [])
        reading.text = text
        return reading

    def shorten(self, share: float) -> bool:
        """Read only this share of what is read now. False if there is nothing left to give up."""
        before = self.words
        if share > 0:
            self._choose(max(int(before * share), 1))
        return self.words < before

    def _choose(self, words: int) -> None:
        self.is_whole = words >= self.all_words
        self.chosen = self._indices if self.is_whole else self._best(words)
        self.words = self._words_in(self.chosen)
        self.text = self._source.text_of(self.chosen)

    def _best(self, words: int) -> list[int]:
        ranks = self._source.ranks(words)
        order = sorted(self._indices, key=ranks.__getitem__)
        spread = [] if self._source.query else self._within(self._best_of_stretches(order, words), words // 2)
        return sorted(self._within(list(dict.fromkeys(spread + order)), words) or order[:1])

    def _best_of_stretches(self, order: list[int], words: int) -> list[int]:
        """Best first. No stretch spans two sources."""
        source, stretches = self._source, max(words // _WORDS_FOR_A_STRETCH, 1)
        ends = dict(zip(self._indices, accumulate(source.lengths[i] for i in self._indices), strict=True))
        best: dict[tuple[int, int], int] = {}
        for index in order:
            stretch = stretches * ends[index] // (self.all_words + 1)
            best.setdefault((source.sentences[index].document, stretch), index)
        return list(best.values())

    def _within(self, order: list[int], words: int) -> list[int]:
        totals = accumulate(self._source.lengths[index] for index in order)
        return [index for index, total in zip(order, totals, strict=True) if total <= words]

    def _words_in(self, indices: Sequence[int]) -> int:
        return sum(self._source.lengths[index] for index in indices)
