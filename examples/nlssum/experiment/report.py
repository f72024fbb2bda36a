"""The experiment's tables, in Markdown, from the figures of every seed that is complete.

usage: report.py FIGURES
"""

import json
import sys
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

from polysumm.rouge.significance import interval, p_value, swapped_means

SYSTEMS = ("Lead", "XLMRSum", "XLMRSum-WR", "NLSSum")
COMPARISONS = (("NLSSum", "XLMRSum"), ("NLSSum", "Lead"), ("XLMRSum-WR", "XLMRSum"), ("NLSSum", "XLMRSum-WR"))
MEASURES = {"equal_length": "Equal-length score", "rougeLsum": "ROUGE-Lsum of a fixed number of sentences"}
# The beginnings of the test sets' names.
GROUPS = {"Summaries": ("news-fr", "wiki", "bbc"), "Headlines": ("headlines",), "English": ("news-en",)}
RESAMPLES = 2000

# For each system, the figures of each seed.
Runs = dict[str, list[dict[str, Any]]]


def read_runs(folder: Path) -> Runs:
    seeds = [
        seed
        for seed in sorted(folder.glob("seed*"))
        if all((seed / f"{system}.json").exists() for system in SYSTEMS)
    ]
    if not seeds:
        sys.exit(f"{folder}: no seed has the figures of all of {', '.join(SYSTEMS)} yet")
    print(f"From {', '.join(seed.name for seed in seeds)}.")
    return {name: [json.loads((seed / f"{name}.json").read_bytes()) for seed in seeds] for name in SYSTEMS}


def print_table(title: str, header: list[str], rows: Iterable[list[Any]]) -> None:
    print(f"\n### {title}\n")
    for row in [header, ["---"] * len(header), *rows]:
        print("|", " | ".join(f"{cell:.1f}" if isinstance(cell, float) else str(cell) for cell in row), "|")


def gain(differences: list[np.ndarray]) -> tuple[float, np.ndarray, float]:
    """The mean over test sets of one system's lead, with its 95% interval and the paired test's p.

    Each set's differences are (seeds, documents). The interval resamples both. The test swaps the systems
    within documents, so it takes the seeds as given.
    """
    rng = np.random.default_rng(0)
    seeds = len(differences[0])
    draws = []
    for _ in range(RESAMPLES):
        drawn = rng.choice(seeds, seeds)
        draws.append(np.mean([rng.choice(own[drawn].mean(0), own.shape[1]).mean() for own in differences]))
    swapped = [swapped_means(own.mean(0)[:, None], RESAMPLES, rng.bit_generator) for own in differences]
    observed = np.mean([own.mean() for own in differences])
    return observed, interval(np.array(draws)[:, None])[0], p_value(observed, np.mean(swapped, 0))[0]


def report_scores(runs: Runs, measure: str) -> None:
    gains = []
    for group, beginnings in GROUPS.items():
        names = [name for name in runs["Lead"][0]["tests"] if name.startswith(beginnings)]
        # For each system and test set, (seeds, documents).
        scores = {
            system: [np.array([run["tests"][name][measure] for run in runs[system]]) for name in names]
            for system in SYSTEMS
        }
        rows = []
        for system in SYSTEMS:
            means = np.stack([own.mean(1) for own in scores[system]], 1)  # (seeds, sets)
            by_seed = ", ".join(f"{mean:.1f}" for mean in means.mean(1))
            rows.append([system, *means.mean(0), means.mean(), by_seed])
        print_table(f"{MEASURES[measure]}: {group.lower()}", ["System", *names, "Mean", "By seed"], rows)
        for system, other in COMPARISONS:
            mean, (low, high), p = gain([a - b for a, b in zip(scores[system], scores[other], strict=True)])
            gains.append([group, system, other, f"{mean:+.2f}", f"{low:+.2f} to {high:+.2f}", f"{p:.3f}"])
    print_table(f"{MEASURES[measure]}: gains", ["Sets", "System", "Over", "Gain", "95% interval", "p"], gains)


def report_alignment(runs: Runs) -> None:
    encoders = {"Before training": [run["untrained_alignment"] for run in runs["XLMRSum"]]}
    encoders |= {system: [run["alignment"] for run in runs[system]] for system in SYSTEMS[1:]}
    languages = list(encoders["XLMRSum"][0])
    for key, title, digits in (
        ("cosine", "Cosine between a line and its English original", 2),
        ("found", "Lines whose nearest English line is their original, %", 1),
    ):
        rows = []
        for name, seeds in encoders.items():
            means = [np.mean([seed[language][key] for seed in seeds]) for language in languages]
            rows.append([name, *(f"{mean:.{digits}f}" for mean in means)])
        print_table(title, ["Encoder", *languages], rows)


def report_weights(runs: Runs) -> None:
    rows = []
    for language in runs["NLSSum"][0]["weights"]:
        seeds = [run["weights"][language] for run in runs["NLSSum"]]
        pairs = sum((Counter(seed["pairs"]) for seed in seeds), Counter())
        shares = [
            f"{100 * pairs[f'{kind}_followed'] / max(pairs[kind], 1):.1f} of {pairs[kind] // len(seeds)}"
            for kind in ("agreed", "disputed")
        ]
        betas = [f"{np.mean([seed['beta'][name] for seed in seeds]):.2f}" for name in "abcd"]
        rows.append([language, *shares, *betas])
    print_table(
        "Pairs of labelled sentences whose heavier one is better in the target language, %",
        ["Target", "Where English agrees", "Where it disagrees", *(f"Beta of U{name}" for name in "abcd")],
        rows,
    )


if __name__ == "__main__":
    runs = read_runs(Path(sys.argv[1]))
    for measure in MEASURES:
        report_scores(runs, measure)
    report_alignment(runs)
    report_weights(runs)
