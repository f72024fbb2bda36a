"""The model that a ranker makes together with a search: it answers a question, and summarizes a subject."""

from collections.abc import Sequence
from dataclasses import replace

from polysumm.encoders.embedding import SentenceEmbedder
from polysumm.extractive.answers.context import with_context, with_lead_in
from polysumm.extractive.answers.passages import Passages, is_question
from polysumm.extractive.answers.same_meaning import with_same_meaning
from polysumm.extractive.answers.search import Findings, MeaningSearch, WordSearch
from polysumm.extractive.length import budget_for, chosen_of, start_that_fits
from polysumm.extractive.ranking import Budget, Ranker, Ranking
from polysumm.extractive.split import SplitDocument
from polysumm.extractive.summarizing import Extractor, in_reading_order, summary_of
from polysumm.request import Length, Request
from polysumm.text.summary import Summary

# With no limit, a further answer is given if it is this likely, or until those before it are that likely.
_LIKELY, _ENOUGH, _MOST_ANSWERS = 0.25, 0.4, 3
# A summary opens with the best answer if there is this chance that one was wanted, and that it is right.
_WORTH_OPENING = 0.1
_MOST_KEYWORDS, _MOST_COMPARED = 3, 30
# A limit of this many words has room for more than a few answers.
_ROOMY_WORDS = 60
# Where there is such room, every answer with this chance is given.
_POSSIBLE = 0.04


class AnsweringExtractor(Extractor):
    def __init__(
        self, ranker: Ranker, search: WordSearch | MeaningSearch, embedder: SentenceEmbedder | None = None
    ) -> None:
        super().__init__(ranker)
        self._search, self._embedder = search, embedder

    def summaries_of(self, splits: Sequence[SplitDocument], request: Request) -> list[Summary]:
        if embedder := self._embedder:
            splits = [split._replace(text=with_same_meaning(split.text, embedder)) for split in splits]
        others = iter(super().summaries_of([split for split in splits if not split.text.query], request))
        return [
            self._for_query(split, query, request) if (query := split.text.query) else next(others)
            for split in splits
        ]

    def _for_query(self, split: SplitDocument, query: str, request: Request) -> Summary:
        passages = Passages(split.text)
        findings = self._search.find(passages, query)
        breadth, budget = _breadth(findings, query, request.length), budget_for(request.length, split.text)
        if breadth <= 0.5 and not request.outline and not _is_roomy(request.length, budget):
            summary = _answer(split, passages, findings, None if request.length == Length() else budget)
            return replace(summary, answered=findings.is_answered)
        focused = self._search.focused(split.text, query, findings, budget)
        if request.outline:
            (summary,) = super().summaries_of([split._replace(text=focused)], request)
        else:
            (ranking,) = self._ranker.rank([focused], [budget])
            summary = _opened_with(_opening(passages, findings, breadth), split, ranking, budget)
        return replace(summary, answered=findings.is_answered)


def _is_roomy(length: Length, budget: Budget) -> bool:
    """Whether the limit asks for more than a few answers, so that a summary fills the rest."""
    return length != Length() and budget.allows(_MOST_ANSWERS + 1, _ROOMY_WORDS)


def _opening(passages: Passages, findings: Findings, breadth: float) -> list[list[int]]:
    """The answers that stand before a summary, each with its lead-in."""
    chances, best = findings.chances, findings.order[0]
    if breadth <= 0.5:
        others = _without_translations(findings.order, passages)[1:]
        answers = [best, *(index for index in others if chances[index] >= _POSSIBLE)]
    else:
        answers = [best] if (1 - breadth) * chances[best] >= _WORTH_OPENING else []
    return [with_lead_in(passages, index) for index in answers]


def _opened_with(answers: list[list[int]], split: SplitDocument, ranking: Ranking, budget: Budget) -> Summary:
    """The ranker's summary, after the sentences of `answers`."""
    text, answer = split.text, [index for unit in answers for index in unit]
    chosen = start_that_fits(list(dict.fromkeys([*answer, *chosen_of(ranking, budget, text)])), budget, text)
    first = [*dict.fromkeys(index for unit in answers for index in sorted(unit) if index in chosen)]
    rest = in_reading_order([index for index in chosen if index not in answer], text)
    return summary_of(split, ranking.scores, dict.fromkeys([*answer, *ranking.order]), first + rest)


def _breadth(findings: Findings, query: str, length: Length) -> float:
    """The chance that a summary is wanted. Where the search cannot tell, the limit or the form does."""
    if length.sentences == 1:
        return 0.0
    if findings.breadth is not None:
        return findings.breadth
    if length == Length():
        is_narrow = is_question(query) or len(query.split()) <= _MOST_KEYWORDS
    else:
        is_narrow = length.sentences is not None and length.sentences <= _MOST_ANSWERS
    return 0.0 if is_narrow else 0.8


def _answer(split: SplitDocument, passages: Passages, findings: Findings, limit: Budget | None) -> Summary:
    """The best answer first. Each stands with its context, in the text's order."""
    text, chances = split.text, findings.chances
    answers = _without_translations(findings.order, passages)
    if limit is None and findings.is_answered:
        likely: list[int] = []
        for index in answers[:_MOST_ANSWERS]:
            if chances[index] >= _LIKELY or chances[likely].sum() < _ENOUGH:
                likely.append(index)
        units, budget = [with_context(passages, index, findings.matches) for index in likely], Budget()
    else:
        units = [with_lead_in(passages, index) for index in answers]
        budget = limit or Budget(_MOST_ANSWERS)
    # For each sentence, the number of the first unit that has it.
    turns: dict[int, int] = {}
    for turn, unit in enumerate(units):
        turns |= {index: turn for index in unit if index not in turns}
    chosen = sorted(start_that_fits(list(turns), budget, text), key=lambda index: (turns[index], index))
    order = dict.fromkeys([*turns, *findings.order, *range(len(chances))])
    return summary_of(split, chances.tolist(), order, chosen)


def _without_translations(order: list[int], passages: Passages) -> list[int]:
    """Only the first few are compared, since each costs a run of an encoder."""
    if not (same_meaning := passages.text.same_meaning):
        return order
    kept: list[int] = []
    for index in order[:_MOST_COMPARED]:
        if not same_meaning(index, kept):
            kept.append(index)
    return kept + order[_MOST_COMPARED:]
