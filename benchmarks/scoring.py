"""`polysumm score` beside rouge-score, rouge-score-rs and bert-score, as whole commands."""

import json
import random
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from benchmarks.harness import WITHOUT_EXTRAS, Comparison, Run, run_command
from polysumm.encoders.pretrained import MINILM
from polysumm.evaluation.metrics.bertscore import DEFAULT_LAYER
from polysumm.readers import read_documents
from polysumm.rouge import MEASURES
from polysumm.text.document import Document
from polysumm.text.sentences import sentences_of
from polysumm.text.words import words

# The first is the size of CNN/DailyMail's test set. Articles come round again, and no side caches them.
LINE_PAIRS, OPENING_PAIRS = 11_490, 30_000
OPENING_CHARACTERS = 400
# Most English pairs have line breaks between their sentences. In the French ones, all have to be found.
OPENING_CORPORA = {"English": ("cnn/en.train", "cnn/en.more"), "French": ("news/fr.train",)}
# bert-score encodes a repeated text only once, so these all differ.
BERTSCORE_PAIRS = 300

# What a user of either package writes. Its aggregator draws 1,000 resamples, as we do.
ROUGE_PEER = """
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
BERTSCORE_PEER = """
import json, sys
from bert_score import score
*paths, model, layer = sys.argv[1:]
summaries, targets = ([json.loads(line)["summary"] for line in open(path, "rb")] for path in paths)
f1 = score(summaries, targets, model_type=model, num_layers=int(layer), device="cpu")[2]
print(json.dumps({"bertscore": 100 * f1.double().mean().item()}))
"""


def comparisons(corpora: Path, scratch: Path) -> Iterator[Comparison]:
    files = _write(scratch, islice(_three_sentences(_articles(corpora)), LINE_PAIRS))
    ours = _score(files, "--variant=rouge-score")
    for name in ("rouge-score", "rouge-score-rs"):
        peer = run_command(
            [sys.executable, "-c", WITHOUT_EXTRAS + ROUGE_PEER, name.replace("-", "_"), *files, *MEASURES]
        )
        work = f"Score {LINE_PAIRS:,} summaries with a sentence a line"
        yield Comparison(work, name, ours, peer, _agreement(ours, peer, MEASURES))

    for language, names in OPENING_CORPORA.items():
        yield _openings(language, [corpora / f"{name}.jsonl.gz" for name in names], scratch)


def bertscore_comparisons(corpora: Path, scratch: Path) -> Iterator[Comparison]:
    files = _write(scratch, islice(_three_sentences(_articles(corpora)), BERTSCORE_PAIRS))
    ours = _score(files, "--bertscore")
    peer = run_command([sys.executable, "-c", BERTSCORE_PEER, *files, MINILM, DEFAULT_LAYER])
    work = f"BERTScore of {BERTSCORE_PAIRS} summaries"
    yield Comparison(work, "bert-score", ours, peer, _agreement(ours, peer, ["bertscore"], tolerance=1e-4))


def _openings(language: str, paths: list[Path], scratch: Path) -> Comparison:
    articles = list(read_documents(paths))
    pairs = ((article.text[:OPENING_CHARACTERS], article.summary) for article in cycle(articles))
    files = _write(scratch, islice(pairs, OPENING_PAIRS), articles[0].language)
    ours = _score(files)
    peer = run_command([sys.executable, "-c", WITHOUT_EXTRAS + ROUGE_PEER, "rouge_score", *files, *MEASURES])
    work = f"Score the first {OPENING_CHARACTERS} characters of {OPENING_PAIRS:,} {language} articles"
    return Comparison(work, "rouge-score", ours, peer, _agreement(ours, peer, MEASURES))


def _articles(corpora: Path) -> list[Document]:
    """English news in which rouge-score drops no letter."""
    documents = read_documents([corpora / "news" / f"en.{split}.jsonl.gz" for split in ("valid", "test")])
    return [each for each in documents if "".join(words(f"{each.text} {each.summary}")).isascii()]


def _three_sentences(articles: list[Document]) -> Iterator[tuple[str, str | None]]:
    """Without end: three random sentences of an article, and its highlights."""
    rng = random.Random(0)
    for sentences, highlights in cycle([(sentences_of(each, "en"), each.summary) for each in articles]):
        if len(sentences) >= 3:
            yield "\n".join(sentence.text for sentence in rng.sample(sentences, 3)), highlights


def _write(
    scratch: Path, pairs: Iterable[tuple[str, str | None]], language: str | None = "en"
) -> tuple[Path, Path]:
    system, references = scratch / "system.jsonl", scratch / "references.jsonl"
    with system.open("w") as summaries, references.open("w") as targets:
        for id, (summary, reference) in enumerate(pairs):
            print(json.dumps({"id": str(id), "summary": summary}), file=summaries)
            print(json.dumps({"id": str(id), "language": language, "summary": reference}), file=targets)
    return system, references


def _score(files: tuple[Path, Path], *options: Any) -> Run:
    system, references = files
    return run_command(["polysumm", "score", system, "--references", references, "--format=json", *options])


def _agreement(ours: Run, peer: Run, measures: Sequence[str], tolerance: float = 1e-9) -> str:
    [row], theirs = json.loads(ours.output)["systems"], json.loads(peer.output)
    gap = max(abs(row[measure]["f1"] - theirs[measure]) for measure in measures)
    return "same numbers" if gap < tolerance else f"F1 differs by up to {gap:.2g}"
