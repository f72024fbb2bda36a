"""A document, its sentences and its summary."""

from dataclasses import dataclass
from typing import NamedTuple


class Sentence(NamedTuple):
    """`text` is exactly `document.text[start:end]`."""

    start: int
    end: int
    text: str


@dataclass(frozen=True)
class Document:
    id: str
    text: str
    language: str | None = None
    # Given only where the input came already split; `text` is then these, one a line.
    sentences: tuple[str, ...] | None = None
    summary: str | None = None
    title: str | None = None
    # References besides `summary`, where the input gave a list.
    other_summaries: tuple[str, ...] = ()
    # File and line, for error messages.
    origin: str = "the document"


@dataclass(frozen=True)
class ScoredSentence:
    index: int
    start: int
    end: int
    score: float
    text: str


@dataclass(frozen=True)
class Summary:
    document: Document
    language: str
    # One sentence a line.
    text: str
    # The chosen sentences, in document order. Empty for an abstractive model.
    sentences: tuple[ScoredSentence, ...] = ()
    # Every sentence, in the order in which ever longer summaries take them.
    ranking: tuple[ScoredSentence, ...] = ()
