"""Extractive summaries: split a document, let a model rank its sentences, and take what the length allows."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from polysumm.errors import PolysummError
from polysumm.extractive.selection import Ranking
from polysumm.text.document import Document, ScoredSentence, Sentence, Summary
from polysumm.text.languages import language_of
from polysumm.text.sentences import sentences_of, unwrap
from polysumm.text.words import words

DEFAULT_SENTENCES = 3


class SplitDocument(NamedTuple):
    document: Document
    language: str
    sentences: list[Sentence]
    # The same sentences, each on one line.
    texts: list[str]


class Ranker(Protocol):
    def rank(self, documents: Iterable[SplitDocument], limit: int | None) -> list[Ranking]:
        """`limit` is the most sentences that a summary will take, where that is known."""


@dataclass(frozen=True)
class Length:
    """A summary keeps to every limit that is given, but always has one sentence."""

    sentences: int | None = None
    words: int | None = None
    ratio: float | None = None

    def __post_init__(self) -> None:
        for name, count in (("sentences", self.sentences), ("words", self.words)):
            if count is not None and (not isinstance(count, int) or count < 1):
                raise PolysummError(f"{name} must be a whole number of at least 1, not {count!r}")
        if self.ratio is not None and not 0 < self.ratio <= 1:
            raise PolysummError(f"ratio must be above 0 and at most 1, not {self.ratio!r}")

    @property
    def most_sentences(self) -> int | None:
        return DEFAULT_SENTENCES if self == Length() else self.sentences

    def fit(self, order: Sequence[int], split: SplitDocument) -> Sequence[int]:
        """The longest start of `order` within the limits."""
        order = order[: self.most_sentences]
        if self.words is None and self.ratio is None:
            return order
        counts = [len(words(text, split.language)) for text in split.texts]
        budget = min(self.words or sum(counts), (self.ratio or 1) * sum(counts))
        for taken, index in enumerate(order):
            budget -= counts[index]
            if budget < 0:
                return order[: max(taken, 1)]
        return order


def extract_summaries(model: Ranker, documents: Sequence[Document], length: Length) -> list[Summary]:
    splits: list[SplitDocument] = []

    def split_in_turn() -> Iterable[SplitDocument]:  # lazily, so that the model's threads start at once
        for document in documents:
            splits.append(_split(document))
            yield splits[-1]

    rankings = model.rank(split_in_turn(), length.most_sentences)
    return [_summary(split, ranking, length) for split, ranking in zip(splits, rankings, strict=True)]


def _split(document: Document) -> SplitDocument:
    language = language_of(document)
    sentences = sentences_of(document, language)
    if not sentences:
        raise PolysummError(f"{document.origin}: no text to summarize")
    return SplitDocument(document, language, sentences, [unwrap(sentence.text) for sentence in sentences])


def _summary(split: SplitDocument, ranking: Ranking, length: Length) -> Summary:
    scored = [
        ScoredSentence(index, start, end, score, text)
        for index, ((start, end, text), score) in enumerate(zip(split.sentences, ranking.scores, strict=True))
    ]
    chosen = sorted(length.fit(ranking.order[: ranking.usable], split))
    return Summary(
        split.document,
        split.language,
        "\n".join(split.texts[index] for index in chosen),
        tuple(scored[index] for index in chosen),
        tuple(scored[index] for index in ranking.order),
    )
