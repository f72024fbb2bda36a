"""Extractive summaries: split a document, let a model rank its sentences, and take what the length allows."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol

from polysumm.errors import PolysummError
from polysumm.extractive.selection import Ranking
from polysumm.request import Length, Request
from polysumm.text.document import Document, Sentence
from polysumm.text.languages import language_of
from polysumm.text.sentences import sentences_of, unwrap
from polysumm.text.summary import ScoredSentence, Summary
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


class Extractor:
    """The model that a ranker makes."""

    def __init__(self, ranker: Ranker) -> None:
        self._ranker = ranker

    def summarize(self, documents: Sequence[Document], request: Request) -> list[Summary]:
        splits, length = list(map(_split, documents)), request.length
        if length == Length():
            length = Length(DEFAULT_SENTENCES)
        rankings = self._ranker.rank(splits, length.sentences)
        return [_summary(split, ranking, length) for split, ranking in zip(splits, rankings, strict=True)]


def _fit(length: Length, order: Sequence[int], split: SplitDocument) -> Sequence[int]:
    """The longest start of `order` within the limits."""
    order = order[: length.sentences]
    if length.words is None and length.ratio is None:
        return order
    counts = [len(words(text, split.language)) for text in split.texts]
    budget = min(length.words or sum(counts), (length.ratio or 1) * sum(counts))
    for taken, index in enumerate(order):
        budget -= counts[index]
        if budget < 0:
            return order[: max(taken, 1)]
    return order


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
    chosen = sorted(_fit(length, ranking.order[: ranking.usable], split))
    return Summary(
        split.document,
        split.language,
        "\n".join(split.texts[index] for index in chosen),
        tuple(scored[index] for index in chosen),
        tuple(scored[index] for index in ranking.order),
    )
