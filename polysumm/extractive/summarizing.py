"""Extractive summaries: split a document, let a ranker order its sentences, and take what fits."""

from collections.abc import Iterable, Sequence

from polysumm.errors import PolysummError
from polysumm.extractive.length import budget_for, chosen_of
from polysumm.extractive.outlines.outline import outline_of
from polysumm.extractive.ranking import Ranker
from polysumm.extractive.split import SplitDocument, SplitText, scored_sentences, split_document
from polysumm.request import Request
from polysumm.text.document import Document
from polysumm.text.printing import printed_lines
from polysumm.text.summary import Summary


class Extractor:
    """The model that a ranker makes."""

    def __init__(self, ranker: Ranker) -> None:
        self._ranker = ranker

    def summarize(self, documents: Sequence[Document], request: Request) -> list[Summary]:
        ranker = self._ranker
        request.allow_only("outline")
        if request.query and not ranker.follows_queries:
            raise PolysummError("this model cannot follow --query; the default model and fast can")
        # A baseline is run on records with queries too, to see how much it helps to follow them.
        splits = [
            split_document(document, request.query_for(document) if ranker.follows_queries else None)
            for document in documents
        ]
        return self.summaries_of(splits, request)

    def summaries_of(self, splits: Sequence[SplitDocument], request: Request) -> list[Summary]:
        if request.outline:
            return [outline_of(split, self._ranker, request.length) for split in splits]
        texts = [split.text for split in splits]
        budgets = [budget_for(request.length, text) for text in texts]
        summaries = []
        for split, ranking, budget in zip(splits, self._ranker.rank(texts, budgets), budgets, strict=True):
            chosen = in_reading_order(chosen_of(ranking, budget, split.text), split.text)
            summaries.append(summary_of(split, ranking.scores, ranking.order, chosen))
        return summaries


def in_reading_order(best_first: Sequence[int], text: SplitText) -> list[int]:
    """A group's sources come in the order of their best sentences, not in that of the inputs."""
    sources = dict.fromkeys(text.places[index].source for index in best_first)
    turn = {source: number for number, source in enumerate(sources)}
    return sorted(best_first, key=lambda index: (turn[text.places[index].source], index))


def summary_of(
    split: SplitDocument, scores: Sequence[float], order: Iterable[int], chosen: Iterable[int]
) -> Summary:
    """`order` has every sentence's index, best first, and `chosen` those that are printed, in their order."""
    text, scored = split.text, scored_sentences(split, scores)
    sentences, ranked = tuple(scored[index] for index in chosen), tuple(scored[index] for index in order)
    return Summary(
        split.document, text.language, printed_lines(sentences), sentences, ranked, query=text.query
    )
