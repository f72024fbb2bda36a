"""The experiment's tables, in Markdown.

usage: report.py FIGURES

The claim is judged by the equal-length score, averaged over the sets in other languages. English is judged
by ROUGE-Lsum of three sentences. A run that has left no figures is left out.
"""

import json
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

from polysumm.rouge.significance import interval

SYSTEMS = (
    *("Lead", "XLMRSum", "XLMRSum-WR", "NLSSum"),
    *("XLMRSum+signals", "XLMRSum-WR+signals", "NLSSum+signals"),
    *("XLMRSum+uncentred", "XLMRSum-WR+uncentred", "NLSSum+uncentred"),
    *("fixed-weights", "Ub", "Uc", "Ud", "mean-of-sets", "three-epochs"),
)
COMPARISONS = (
    ("NLSSum", "Lead"),
    ("NLSSum", "XLMRSum"),
    ("NLSSum", "XLMRSum-WR"),
    ("XLMRSum-WR", "XLMRSum"),
    ("XLMRSum", "Lead"),
    ("NLSSum+signals", "Lead"),
    ("NLSSum+signals", "XLMRSum+signals"),
    ("XLMRSum+signals", "Lead"),
    ("NLSSum+uncentred", "Lead"),
    ("NLSSum+uncentred", "XLMRSum+uncentred"),
    ("XLMRSum", "XLMRSum+uncentred"),
)
MEASURES = {"equal_length": "Equal-length score", "rougeLsum": "ROUGE-Lsum of three sentences"}
VALID, ENGLISH = ["cnn-en.valid"], ["cnn-en.test"]
OTHERS = [f"{name}.test" for name in ("news-fr", "news-id", "wiki-de", "bbc-es", "bbc-tr", "bbc-zh")]
RESAMPLES = 10_000

# What measure.py wrote for each of a system's seeds.
Runs = list[dict[str, Any]]


def read_runs(folder: Path) -> dict[str, Runs]:
    """The files are NAME.json or NAME.SEED.json."""
    paths = {name: sorted(folder.glob(f"{name}.*json")) for name in SYSTEMS}
    return {name: [json.loads(path.read_bytes()) for path in own] for name, own in paths.items() if own}


def scores(runs: Runs, sets: list[str], measure: str) -> np.ndarray:
    """(seeds, sets, groups of documents)"""
    return np.array([[run["sets"][name][measure] for name in sets] for run in runs])


def gain(runs: Runs, others: Runs, sets: list[str], measure: str) -> str:
    """The mean over the sets, with a 95% interval that resamples both the seeds and each set's groups."""
    differences = scores(runs, sets, measure) - scores(others, sets, measure)
    seeds, count, groups = differences.shape
    rng = np.random.default_rng(0)
    drawn_seeds = rng.integers(seeds, size=(RESAMPLES, seeds, 1, 1))
    drawn_groups = rng.integers(groups, size=(RESAMPLES, 1, count, groups))
    means = differences[drawn_seeds, np.arange(count)[:, None], drawn_groups].mean((1, 2, 3))
    low, high = interval(means[:, None])[0]
    return f"{differences.mean():+.2f} [{low:+.2f}, {high:+.2f}]"


def print_table(title: str, header: list[str], rows: Iterable[list[Any]]) -> None:
    print(f"\n### {title}\n")
    for row in [header, ["---"] * len(header), *rows]:
        print("|", " | ".join(f"{cell:.1f}" if isinstance(cell, float) else str(cell) for cell in row), "|")


def report_english(systems: dict[str, Runs]) -> None:
    rows = []
    for name, runs in list(systems.items())[1:]:
        gains = [gain(runs, systems["Lead"], sets, "rougeLsum") for sets in (VALID, ENGLISH)]
        rows.append([name, *gains, np.mean([run["sets"][VALID[0]]["opening"] for run in runs])])
    header = ["System", "Validation", "Test", "Among the first three, %"]
    print_table("English ROUGE-Lsum over Lead", header, rows)


def report_scores(systems: dict[str, Runs], measure: str) -> None:
    rows = []
    for name, runs in systems.items():
        others, english = (scores(runs, sets, measure) for sets in (OTHERS, ENGLISH))
        by_seed = ", ".join(f"{mean:.2f}" for mean in others.mean((1, 2)))
        rows.append([name, *others.mean((0, 2)), f"{others.mean():.2f}", by_seed, f"{english.mean():.2f}"])
    print_table(MEASURES[measure], ["System", *OTHERS, "Mean", "By seed", "English"], rows)


def report_gains(systems: dict[str, Runs]) -> None:
    groups = {"other languages": OTHERS, "English": ENGLISH}
    columns = {f"{MEASURES[name]}, {group}": (groups[group], name) for group in groups for name in MEASURES}
    rows = [
        [f"{name} over {other}", *(gain(systems[name], systems[other], *each) for each in columns.values())]
        for name, other in COMPARISONS
    ]
    print_table("Gains", ["Gain", *columns], rows)


def report_betas(runs: Runs) -> None:
    rows = [[seed, *(f"{beta:.2f}" for beta in run["beta"].values())] for seed, run in enumerate(runs, 1)]
    print_table("NLSSum's mean weight of each label set", ["Seed", "Ua", "Ub", "Uc", "Ud"], rows)


if __name__ == "__main__":
    systems = read_runs(Path(sys.argv[1]))
    for measure in MEASURES:
        report_scores(systems, measure)
    report_gains(systems)
    report_english(systems)
    report_betas(systems["NLSSum"])
