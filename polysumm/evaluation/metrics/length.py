"""How long the summaries are, and how many are empty."""

from collections.abc import Sequence
from typing import Any, ClassVar

from polysumm.evaluation.examples import GoldExample
from polysumm.evaluation.metrics.base import CorpusMetric
from polysumm.text.words import UNICODE


class SummaryLength(CorpusMetric):
    titles: ClassVar = {"words": "Words", "empty": "Empty"}

    def figures(self, examples: Sequence[GoldExample], summaries: Sequence[str]) -> dict[str, Any]:
        lengths = UNICODE.count(summaries)
        return {"empty": int((lengths == 0).sum()), "words": float(lengths.mean())}

    @staticmethod
    def cell(figure: float) -> str:
        return str(figure) if isinstance(figure, int) else f"{figure:.1f}"
