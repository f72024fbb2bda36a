"""A summary, and where each of its sentences comes from."""

from dataclasses import dataclass, field
from pkgutil import resolve_name

from polysumm.text.document import Document, Kind


@dataclass(frozen=True)
class ScoredSentence:
    """A sentence of a source. `text` is exactly `summary.document.sources[document].text[start:end]`."""

    # Its place among the sentences of its own source.
    index: int
    start: int
    end: int
    score: float
    text: str
    document: int = 0
    page: int | None = None
    time: float | None = None
    heading: str | None = None
    speaker: str | None = None
    language: str | None = None
    # The heading, for an item of a list that stands right below it: "Don't" turns the item's meaning round.
    introduction: str | None = None


@dataclass(frozen=True)
class OutlineEntry:
    """A part of a document, with its own summary."""

    # None for a part that has no heading, such as one that was found by a change of topic.
    heading: str | None
    # Its depth in the outline, from 1.
    level: int
    # The part's span in the text of source number `document`. It is empty for a section that a model
    # wrote about the whole text, such as the decisions in minutes.
    document: int
    start: int
    end: int
    # One sentence a line; empty if the length limit left none for this part.
    text: str
    # Empty in a written summary, whose `written` runs through the lines of all its parts in order.
    sentences: tuple[ScoredSentence, ...]


@dataclass(frozen=True)
class WrittenSentence:
    """A sentence that a model wrote."""

    text: str
    # The source's sentences that best support it, best first.
    support: tuple[ScoredSentence, ...] = ()
    # Its names and numbers that the source lacks.
    unsupported: tuple[str, ...] = ()
    # What it opens: a paragraph or a list item.
    kind: Kind = Kind.PARAGRAPH
    # It opens nothing, but goes on in the paragraph or list item of the sentence before.
    continues: bool = False


@dataclass(frozen=True)
class Theme:
    """Something that several documents of a group say."""

    # Its typical sentence as it is printed, or a label that a model wrote.
    text: str
    # The ids of the documents that raise it, in the group's order.
    sources: tuple[str, ...]
    typical: ScoredSentence
    # All the sentences that raise it, the typical one too, in the order in which the page lists them.
    sentences: tuple[ScoredSentence, ...]

    @property
    def count(self) -> int:
        """How many documents raise it."""
        return len(self.sources)

    @property
    def documents(self) -> list[int]:
        """The positions of its sources in the group. Unlike ids, they are never shared."""
        return sorted({sentence.document for sentence in self.sentences})


@dataclass(frozen=True)
class Original:
    """A summary as it was before it was translated."""

    language: str
    text: str


@dataclass(frozen=True, repr=False)
class Summary:
    document: Document
    language: str
    # Bare sentences, one a line: line `i` stands for `sentences[i]`, `written[i]` or `themes[i]`.
    text: str
    # The chosen sentences, in the order in which they are printed. Empty for an abstractive model.
    sentences: tuple[ScoredSentence, ...] = ()
    # Every sentence, in the order in which ever longer summaries take them.
    ranking: tuple[ScoredSentence, ...] = ()
    outline: tuple[OutlineEntry, ...] = ()
    written: tuple[WrittenSentence, ...] = ()
    original: Original | None = None
    query: str | None = None
    # False if the text does not seem to bear on the query. The sentences are then the nearest passages.
    answered: bool = True
    # Largest first. None if themes were not asked for, and empty if none was found.
    themes: list[Theme] | None = field(default=None, hash=False)

    @property
    def without_theme(self) -> list[int]:
        """The positions of the sources that raise none of the themes."""
        raising = {sentence.document for theme in self.themes or () for sentence in theme.sentences}
        return [number for number in range(len(self.document.sources)) if number not in raising]

    def __repr__(self) -> str:
        """The writers import this module, so they are found by name."""
        return resolve_name("polysumm.writers.plain:as_string")(self)

    def _repr_html_(self) -> str:
        """What Jupyter shows."""
        return resolve_name("polysumm.writers.notebook:notebook_html")(self)
