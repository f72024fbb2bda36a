"""The interface of a metric. `score` always imports every metric, so heavy imports wait for first use."""

import argparse
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Self

import numpy as np

from polysumm.evaluation.examples import GoldExample, Run


class Metric:
    # The option that turns it on, without its dashes, and that option's help. With none, it is always on.
    option: ClassVar[str] = ""
    help: ClassVar[str] = ""
    # Its keys in the report, and their columns' titles.
    titles: ClassVar[Mapping[str, str]]
    # Whether it reads the documents as well as the references.
    needs_text: ClassVar[bool] = False

    @classmethod
    def add_arguments(cls, parser: argparse.ArgumentParser) -> None:
        if cls.option:
            parser.add_argument(f"--{cls.option}", action="store_true", help=cls.help)

    @classmethod
    def from_args(cls, args: argparse.Namespace) -> Self | None:
        """The metric as the options set it, if they ask for it."""
        return cls() if not cls.option or getattr(args, cls.option) else None

    def signature(self, examples: Sequence[GoldExample]) -> list[str]:
        """Each setting that its figures depend on, as "name:value"."""
        return []


class SummaryMetric(Metric, ABC):
    """Scores each summary on its own, and so gets intervals and the paired test."""

    @abstractmethod
    def scores(self, examples: Sequence[GoldExample], runs: Sequence[Run]) -> np.ndarray:
        """(example, run, key of `titles`, precision recall F1), from 0 to 100."""


class CorpusMetric(Metric, ABC):
    """Describes all of a run's summaries in one language together."""

    @abstractmethod
    def figures(self, examples: Sequence[GoldExample], summaries: Sequence[str]) -> dict[str, Any]:
        """For each key of `titles`: a count, a float, or a dict with a "score" and a "signature"."""

    @staticmethod
    def cell(figure: float) -> str:
        return f"{figure:.2f}"
