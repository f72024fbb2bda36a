"""`polysumm score` beside rouge-score and rouge-score-rs: whole commands, from files to intervals."""

import json
import random
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import Comparison, run_command
from polysumm.rouge import MEASURES
from polysumm.text.reading import read_documents
from polysumm.text.sentences import sentences_of
from polysumm.text.words import words

# The size of CNN/DailyMail's test set.
PAIRS = 11_490

# What a user of either package writes. Its aggregator draws 1,000 resamples, as we do.
PEER = """
import importlib, json, sys
package, system, references, *measures = sys.argv[1:]
scorer = importlib.import_module(package + ".rouge_scorer").RougeScorer(measures)
aggregator = importlib.import_module(package + ".scoring").BootstrapAggregator()
targets = {record["id"]: record["summary"] for record in map(json.loads, open(references, "rb"))}
totals = dict.fromkeys(measures, 0)
for record in map(json.loads, open(system, "rb")):
    scores = scorer.score(targets[record["id"]], record["summary"])
    aggregator.add_scores(scores)
    for measure in measures:
        totals[measure] += scores[measure].fmeasure
aggregator.aggregate()
print(json.dumps({measure: 100 * total / len(targets) for measure, total in totals.items()}))
"""


def write_pairs(corpora: Path, system: Path, references: Path) -> None:
    """Three random sentences of an article against its highlights, where rouge-score drops no letter."""
    documents = read_documents([corpora / "news" / f"en.{split}.jsonl.gz" for split in ("valid", "test")])
    articles = [
        (sentences, document.summary)
        for document in documents
        if "".join(words(f"{document.text} {document.summary}")).isascii()
        and len(sentences := [sentence.text for sentence in sentences_of(document, "en")]) >= 3
    ]
    rng = random.Random(0)
    with system.open("w") as summaries, references.open("w") as targets:
        for id in range(PAIRS):
            sentences, highlights = articles[id % len(articles)]
            print(json.dumps({"id": str(id), "summary": "\n".join(rng.sample(sentences, 3))}), file=summaries)
            print(json.dumps({"id": str(id), "language": "en", "summary": highlights}), file=targets)


def comparisons(corpora: Path, scratch: Path) -> Iterator[Comparison]:
    system, references = scratch / "scoring.system.jsonl", scratch / "scoring.references.jsonl"
    write_pairs(corpora, system, references)
    ours = run_command(
        ["polysumm", "score", system, "--references", references, "--variant=rouge-score", "--format=json"]
    )
    [row] = json.loads(ours.output)["systems"]
    for name, target in (("rouge-score", 20), ("rouge-score-rs", None)):
        peer = run_command(
            [sys.executable, "-c", PEER, name.replace("-", "_"), system, references, *MEASURES]
        )
        gap = max(abs(row[measure]["f1"] - f1) for measure, f1 in json.loads(peer.output).items())
        quality = "same numbers" if gap < 1e-9 else f"F1 differs by up to {gap:.2g}"
        yield Comparison(f"Score {PAIRS:,} summaries, with intervals", name, ours, peer, quality, target)
