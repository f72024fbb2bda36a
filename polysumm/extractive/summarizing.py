"""Extractive summaries: split a document, let a ranker order its sentences, and take what fits."""

from collections.abc import Sequence

from polysumm.errors import PolysummError
from polysumm.extractive.length import budget_for, chosen_of
from polysumm.extractive.outlines.outline import outline_of
from polysumm.extractive.ranking import Budget, Ranker, Ranking
from polysumm.extractive.split import SplitDocument, scored_sentences, split_document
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
        if request.outline:
            return [outline_of(split, ranker, request.length) for split in splits]
        budgets = [budget_for(request.length, split.text) for split in splits]
        rankings = ranker.rank([split.text for split in splits], budgets)
        return list(map(_summary, splits, rankings, budgets))


def _summary(split: SplitDocument, ranking: Ranking, budget: Budget) -> Summary:
    text = split.text
    best = chosen_of(ranking, budget, text)
    # A group's sources come in the order of their best sentences, not in that of the inputs.
    sources = dict.fromkeys(text.places[index].source for index in best)
    turn = {source: number for number, source in enumerate(sources)}
    scored = scored_sentences(split, ranking.scores)
    chosen = tuple(
        scored[i] for i in sorted(best, key=lambda index: (turn[text.places[index].source], index))
    )
    ranked = tuple(scored[index] for index in ranking.order)
    return Summary(split.document, text.language, printed_lines(chosen), chosen, ranked, query=text.query)
