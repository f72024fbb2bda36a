"""The experiment's tables, in Markdown, from whichever runs have left their figures: report.py FIGURES."""

import json
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from polysumm.rouge.significance import p_value, swapped_means

SYSTEMS = {
    "first-words": "The source's first words",
    "pointer-generator": "Pointer-Generator",
    "individual": "Individual",
    "individual-pretrained": "Individual with pretraining",
    "multi-baseline": "Multi-baseline",
    "longer": "Multi-baseline with the updates of both stages",
    "full": "MultiSumm, fully shared",
    "partial": "MultiSumm, partially shared",
    "no-lm": "without the language model",
    "no-autoencoder": "without the auto-encoder",
    "no-translation": "without translation",
}
RICH, LOW_RESOURCE = ("fr", "en"), ("de", "hr")
ALL = (*RICH, *LOW_RESOURCE)
WAYS = {
    "direct": "Directly",
    "trans-summ": "Translate, then summarize",
    "summ-trans": "Summarize, then translate",
}
DIRECTIONS = ("en-de", "en-fr")
RESAMPLES, LEVEL = 5000, 0.05

# For each system, the figures of each seed.
Runs = dict[str, list[dict[str, Any]]]


class Claim(NamedTuple):
    text: str
    system: str
    other: str
    tests: tuple[str, ...] = ALL
    # "ahead", "level" or "not behind"
    expected: str = "ahead"


CLAIMS = (
    Claim("Pretraining helps an individual model", "individual-pretrained", "individual"),
    Claim("It does so in low-resource languages", "individual-pretrained", "individual", LOW_RESOURCE),
    Claim("Joint training alone costs rich languages", "individual", "multi-baseline", RICH),
    Claim("Joint training alone helps low-resource languages", "multi-baseline", "individual", LOW_RESOURCE),
    Claim("MultiSumm beats Multi-baseline in rich languages", "full", "multi-baseline", RICH),
    Claim("MultiSumm beats Multi-baseline in low-resource languages", "full", "multi-baseline", LOW_RESOURCE),
    Claim(
        "It keeps up with pretrained individual models", "full", "individual-pretrained", RICH, "not behind"
    ),
    Claim("It beats them in low-resource languages", "full", "individual-pretrained", LOW_RESOURCE),
    Claim("The language model adds little", "full", "no-lm", expected="level"),
    Claim("The auto-encoder helps", "full", "no-autoencoder"),
    Claim("Translation and back-translation help", "full", "no-translation"),
    Claim("The auto-encoder matters more than translation", "no-translation", "no-autoencoder"),
    Claim("Partial and full sharing are about equal", "full", "partial", expected="level"),
    Claim("Direct output keeps up with translating first", "direct", "trans-summ", DIRECTIONS, "not behind"),
    Claim("Direct output keeps up with translating last", "direct", "summ-trans", DIRECTIONS, "not behind"),
)


def read_runs(folder: Path) -> Runs:
    runs = defaultdict(list)
    for path in sorted(folder.glob("seed*/*.json")):
        runs[path.stem].append(json.loads(path.read_bytes()))
    return dict(runs)


def lead(runs: Runs, claim: Claim) -> tuple[float, float]:
    """The mean lead in ROUGE-L over the claim's test sets, and its p, with each system's seeds averaged."""

    def scores(system: str, test: str) -> np.ndarray:
        return np.mean([run["tests"][test]["documents"] for run in runs[system]], axis=0)

    differences = [scores(claim.system, test) - scores(claim.other, test) for test in claim.tests]
    bits = np.random.PCG64(0)
    swapped = np.mean([swapped_means(each[:, None], RESAMPLES, bits) for each in differences], axis=0)
    observed = np.mean([each.mean() for each in differences])
    return observed, p_value(observed, swapped)[0]


def claim_row(runs: Runs, claim: Claim) -> list[str]:
    if claim.system not in runs or claim.other not in runs:
        return [claim.text, "not run", "", ""]
    difference, p = lead(runs, claim)
    found = "level" if p >= LEVEL else "ahead" if difference > 0 else "behind"
    appears = found != "behind" if claim.expected == "not behind" else found == claim.expected
    return [claim.text, "yes" if appears else "no", f"{difference:+.1f}", f"{p:.3f}"]


def system_row(title: str, seeds: list[dict[str, Any]], tests: tuple[str, ...]) -> list[str]:
    def mean(test: str, key: str) -> str:
        return f"{np.mean([run['tests'][test][key] for run in seeds]):.1f}"

    cells = [" / ".join(mean(test, key) for key in ("rouge1", "rouge2", "rougeL", "words")) for test in tests]
    by_seed = [f"{np.mean([run['tests'][test]['rougeL'] for test in tests]):.1f}" for run in seeds]
    return [title, *cells, ", ".join(by_seed)]


def print_table(header: list[str], rows: list[list[str]]) -> None:
    for row in (header, ["---"] * len(header), *rows):
        print("|", " | ".join(row), "|")
    print()


if __name__ == "__main__":
    runs = read_runs(Path(sys.argv[1]))
    print_table(
        ["The paper's claim", "Appears", "Lead in ROUGE-L", "p"], [claim_row(runs, each) for each in CLAIMS]
    )
    print("Each cell below is ROUGE-1 / ROUGE-2 / ROUGE-L / words in a summary.\n")
    for titles, tests in ((SYSTEMS, ALL), (WAYS, DIRECTIONS)):
        rows = [system_row(title, runs[name], tests) for name, title in titles.items() if name in runs]
        print_table(["System", *tests, "Mean ROUGE-L of each seed"], rows)
