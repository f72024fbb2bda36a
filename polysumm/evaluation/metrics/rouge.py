"""ROUGE-1, -2, -L and -Lsum."""

import argparse
from collections.abc import Sequence
from functools import partial
from typing import Self

import numpy as np

from polysumm.evaluation.examples import GoldExample, Run
from polysumm.evaluation.metrics.base import SummaryMetric
from polysumm.rouge.scorer import TITLES, score_all
from polysumm.rouge.variants import VARIANTS, snowball, variant_named
from polysumm.support.console import counted
from polysumm.support.parallel import Workers, chunks_of, usual_processes

# A worker takes as long to start as a few thousand pairs take to score.
_PAIRS_WORTH_WORKERS, _PAIRS_IN_A_CHUNK = 15_000, 1_500


class Rouge(SummaryMetric):
    titles = TITLES

    def __init__(self, variant: str = "unicode", stem: bool = False) -> None:
        self._variant = variant_named(variant, stem)

    @classmethod
    def add_arguments(cls, parser: argparse.ArgumentParser) -> None:
        parser.add_argument(
            "--variant",
            choices=VARIANTS,
            default="unicode",
            help="of ROUGE: unicode (default) is right in every script; rouge-score equals that package; "
            "mlsum equals rouge 0.3.1 on lower-cased text",
        )
        parser.add_argument("--stem", action="store_true", help="stem words, where Snowball has the language")

    @classmethod
    def from_args(cls, args: argparse.Namespace) -> Self:
        return cls(args.variant, args.stem)

    def signature(self, examples: Sequence[GoldExample]) -> list[str]:
        parts = [self._variant.signature()]
        if self._variant.stem and self._variant.needs_language:
            languages = sorted({example.language for example in examples})
            if unstemmed := [code for code in languages if not snowball(code)]:
                parts.append(f"unstemmed:{','.join(unstemmed)}")
        return parts

    def scores(self, examples: Sequence[GoldExample], runs: Sequence[Run]) -> np.ndarray:
        return np.stack([self._score_run(examples, run) for run in runs], axis=1)

    def _score_run(self, examples: Sequence[GoldExample], run: Run) -> np.ndarray:
        pairs = (
            (summary, example.references, example.language, f"{origin} against {example.origin}")
            for summary, origin, example in zip(run.summaries, run.origins, examples, strict=True)
        )
        workers = Workers(usual_processes() if len(examples) >= _PAIRS_WORTH_WORKERS else 1)
        job = partial(score_all, variant=self._variant.name, stem=self._variant.stem)
        chunks = chunks_of(counted(pairs, len(examples), "ROUGE"), _PAIRS_IN_A_CHUNK)
        return np.concatenate(list(workers.apply(job, chunks)))
