"""How well ROUGE and BERTScore agree with people's judgments of summaries, as a Markdown table.

Each record of `judged-pairs/` (Koto et al. 2021) has a reference and systems' summaries, which people scored
for focus (how much of the summary is in the reference) and coverage (how much of the reference is in it).

example:
  python -m benchmarks.correlation CORPORA --encoders google-bert/bert-base-multilingual-cased
"""

import argparse
from pathlib import Path
from typing import NamedTuple

import numpy as np

from polysumm.encoders.pretrained import MINILM
from polysumm.evaluation.examples import GoldExample, Run
from polysumm.evaluation.metrics import SummaryMetric
from polysumm.evaluation.metrics.bertscore import BertScore
from polysumm.evaluation.metrics.rouge import Rouge
from polysumm.evaluation.tables import table
from polysumm.readers import read_records


class Judged(NamedTuple):
    examples: list[GoldExample]
    run: Run
    # (summary, focus coverage their mean): what precision, recall and F1 stand for.
    judgments: np.ndarray


def read_judged(path: Path) -> Judged:
    examples, summaries, judgments = [], [], []
    for origin, record in read_records(path):
        for judged in record["judged"]:
            examples.append(
                GoldExample(record["id"], [record["summary"]], origin, language=record["language"])
            )
            summaries.append(judged["summary"])
            focus, coverage = judged["scores"]["focus"], judged["scores"]["coverage"]
            judgments.append((focus, coverage, (focus + coverage) / 2))
    return Judged(examples, Run(summaries, [example.origin for example in examples]), np.array(judgments))


def correlations(metric: SummaryMetric, judged: Judged) -> np.ndarray:
    """Pearson's r over the summaries: (measure, precision recall F1)."""
    scores = metric.scores(judged.examples, [judged.run])[:, 0]
    return (_standardized(scores) * _standardized(judged.judgments)[:, None]).mean(0)


def _standardized(values: np.ndarray) -> np.ndarray:
    return (values - values.mean(0)) / values.std(0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpora", type=Path, help="the folder with judged-pairs/")
    parser.add_argument("--encoders", nargs="+", default=[], help="for BERTScore, besides the default one")
    args = parser.parse_args()
    paths = sorted((args.corpora / "judged-pairs").glob("*.test.jsonl.gz"))
    if not paths:
        parser.error(f"no test sets in {args.corpora / 'judged-pairs'}")
    sets = {path.name.partition(".")[0]: read_judged(path) for path in paths}
    metrics: dict[str, SummaryMetric] = {"": Rouge()}
    metrics |= {f", {Path(name).name}": BertScore(name) for name in (MINILM, *args.encoders)}
    rows = []
    for label, metric in metrics.items():
        by_language = np.stack([correlations(metric, judged) for judged in sets.values()], axis=1)
        for title, values in zip(metric.titles.values(), by_language, strict=True):
            focus, coverage, both = values.mean(0)
            figures = dict(zip(sets, values[:, 2], strict=True))
            figures |= {"Mean": both, "Focus": focus, "Coverage": coverage}
            rows.append({"Measure": title + label} | {key: f"{r:.2f}" for key, r in figures.items()})
    counts = ", ".join(f"{code} {len(judged.examples)}" for code, judged in sets.items())
    print(table(rows, [f"Summaries: {counts}"], "markdown", labels=1), end="")


if __name__ == "__main__":
    main()
