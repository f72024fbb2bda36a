"""Lead and the oracle, as models."""

from collections.abc import Iterable

from polysumm.errors import PolysummError
from polysumm.extractive.selection import Ranking
from polysumm.extractive.summarizing import SplitDocument
from polysumm.rouge.oracle import Problem, Solution, solve


class Lead:
    def rank(self, documents: Iterable[SplitDocument], limit: int | None) -> list[Ranking]:
        counts = [len(document.sentences) for document in documents]
        return [Ranking([1 / (1 + i) for i in range(count)], list(range(count)), count) for count in counts]


class Oracle:
    """Reads the reference summary. It stops short of `limit` when no sentence would raise ROUGE."""

    def rank(self, documents: Iterable[SplitDocument], limit: int | None) -> list[Ranking]:
        problems = list(map(_problem, documents))
        solved = solve(problems, limit or max((len(each.sentences) for each in problems), default=1))
        return [_ranking(solution) for (solution,) in solved]


def _problem(split: SplitDocument) -> Problem:
    if not split.document.summary:
        raise PolysummError(f"{split.document.origin}: the oracle needs the document's summary")
    return Problem(split.texts, [split.document.summary], split.language)


def _ranking(solution: Solution) -> Ranking:
    gains, chosen = solution.gains.tolist(), solution.chosen or [0]
    others = sorted(set(range(len(gains))) - set(chosen), key=lambda index: (-gains[index], index))
    return Ranking(gains, chosen + others, len(chosen))


BASELINES = {"lead": Lead, "oracle": Oracle}
