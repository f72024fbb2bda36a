"""Lead and the oracle, as rankers."""

from collections.abc import Sequence

from polysumm.errors import PolysummError
from polysumm.extractive.fragments import own_indices
from polysumm.extractive.ranking import Budget, Ranker, Ranking
from polysumm.extractive.split import SplitText
from polysumm.rouge.oracle import Problem, Solution, solve


class Lead:
    follows_queries = False

    def rank(self, texts: Sequence[SplitText], budgets: Sequence[Budget]) -> list[Ranking]:
        return [_own_first(text, [1 / (1 + index) for index in range(len(text.sentences))]) for text in texts]


def _own_first(text: SplitText, scores: list[float]) -> Ranking:
    own = own_indices(text)
    return Ranking(scores, list(dict.fromkeys([*own, *range(len(scores))])), len(own))


class Oracle:
    """Reads the reference summary. It stops short of the budget when no sentence would raise ROUGE."""

    follows_queries = False

    def rank(self, texts: Sequence[SplitText], budgets: Sequence[Budget]) -> list[Ranking]:
        limits = [
            budget.sentences or len(text.sentences) for text, budget in zip(texts, budgets, strict=True)
        ]
        solved = solve(list(map(_problem, texts)), max(limits, default=1))
        return [_ranking(solution) for (solution,) in solved]


def _problem(text: SplitText) -> Problem:
    if not text.summary:
        raise PolysummError(f"{text.origin}: the oracle needs the document's summary")
    own = set(own_indices(text))
    sentences = [sentence if index in own else "" for index, sentence in enumerate(text.sentences)]
    return Problem(sentences, [text.summary], text.language)


def _ranking(solution: Solution) -> Ranking:
    gains, chosen = solution.gains.tolist(), solution.chosen or [0]
    others = sorted(set(range(len(gains))) - set(chosen), key=lambda index: (-gains[index], index))
    return Ranking(gains, chosen + others, len(chosen))


BASELINES: dict[str, type[Ranker]] = {"lead": Lead, "oracle": Oracle}
