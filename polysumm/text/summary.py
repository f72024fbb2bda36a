"""A summary, and where each of its sentences comes from."""

from dataclasses import dataclass
from pkgutil import resolve_name

from polysumm.text.document import Document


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


@dataclass(frozen=True)
class OutlineEntry:
    """A part of a document, with its own summary."""

    # None for a part that has no heading, such as one that was found by a change of topic.
    heading: str | None
    # Its depth in the outline, from 1.
    level: int
    # The part's span in the text of source number `document`.
    document: int
    start: int
    end: int
    # One sentence a line; empty if the length limit left none for this part.
    text: str
    sentences: tuple[ScoredSentence, ...]


@dataclass(frozen=True)
class WrittenSentence:
    """A sentence that a model wrote."""

    text: str
    # The source's sentences that best support it, best first.
    support: tuple[ScoredSentence, ...] = ()
    # Its names and numbers that the source lacks.
    unsupported: tuple[str, ...] = ()


@dataclass(frozen=True)
class Original:
    """A summary as it was before it was translated."""

    language: str
    text: str


@dataclass(frozen=True, repr=False)
class Summary:
    document: Document
    language: str
    # One sentence a line, as it is printed: line `i` stands for `sentences[i]` or `written[i]`.
    text: str
    # The chosen sentences, in the order in which they are printed. Empty for an abstractive model.
    sentences: tuple[ScoredSentence, ...] = ()
    # Every sentence, in the order in which ever longer summaries take them.
    ranking: tuple[ScoredSentence, ...] = ()
    outline: tuple[OutlineEntry, ...] = ()
    written: tuple[WrittenSentence, ...] = ()
    original: Original | None = None
    query: str | None = None

    def __repr__(self) -> str:
        parts = ("\n".join(filter(None, (entry.heading, entry.text))) for entry in self.outline)
        return "\n\n".join(filter(None, parts)) or self.text

    def _repr_html_(self) -> str:
        """What Jupyter shows. Found by name, since the writers import this module."""
        return resolve_name("polysumm.writers.notebook:notebook_html")(self)
