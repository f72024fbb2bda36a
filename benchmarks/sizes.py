"""Time and memory of each command, and of the Python API, as the input grows."""

import json
import sys
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

from benchmarks.harness import run_command
from polysumm.text.reading import read_documents

DOCUMENTS = (1, 2_000, 20_000)
WORDS = (200, 20_000, 200_000)
API = """import json, sys; from polysumm import Summarizer
records = map(json.loads, open(sys.argv[1], encoding="utf-8"))
print(sum(1 for _ in Summarizer.load("lead").summarize_all(records)))"""


def _corpus_commands(corpus: Path) -> Iterator[tuple[str, list[object]]]:
    lead, labels, subwords = (corpus.with_suffix(suffix) for suffix in (".lead.jsonl", ".labels", ".json"))
    step = "polysumm-preprocess"
    yield "`summarize`", ["polysumm", "summarize", corpus, "-o", lead]
    yield "`summarize --model lead`", ["polysumm", "summarize", corpus, "--model=lead", "-o", lead]
    yield "`summarize --model oracle`", ["polysumm", "summarize", corpus, "--model=oracle"]
    yield "`summarize_all` in Python, Lead", [sys.executable, "-c", API, corpus]
    yield "`score`", ["polysumm", "score", lead, "--references", corpus]
    yield "`label`", [step, "label", corpus, "-o", labels]
    yield "`positions`", ["polysumm", "positions", labels]
    yield "`corpus`", [step, "corpus", corpus, "--language=fr", "-o", f"{corpus}.pairs"]
    yield "`binarize nlssum`", [step, "binarize", "nlssum", "--train", labels, "-o", f"{corpus}.nlssum"]
    yield "`bpe`", [step, "bpe", corpus, "--method=sentencepiece", "--size=200", "-o", subwords]
    options = ["--vocabulary", subwords, "--train", corpus, "-o", f"{corpus}.multisumm"]
    yield "`binarize multisumm`", [step, "binarize", "multisumm", *options]


def _book_commands(book: Path) -> Iterator[tuple[str, list[object]]]:
    yield "`summarize`", ["polysumm", "summarize", book]
    yield (
        "`summarize --ratio 0.1 --format html`",
        ["polysumm", "summarize", book, "--ratio=0.1", "--format=html"],
    )


def _print_table(unit: str, columns: dict[int, Iterator[tuple[str, list[object]]]]) -> None:
    print("\n| Command |", " | ".join(f"{size:,} {unit}" for size in columns), "|")
    print("|---" * (len(columns) + 1) + "|")
    for row in zip(*columns.values(), strict=True):
        runs = [run_command(command) for _, command in row]
        cells = (f"{run.seconds:.1f} s, {run.peak_megabytes:.0f} MB" for run in runs)
        print(f"| {row[0][0]} |", " | ".join(cells), "|", flush=True)


def report(corpora: Path, scratch: Path) -> None:
    source = [corpora / "news" / "fr.train.jsonl.gz"]
    for count in WORDS:
        words = chain.from_iterable(f"{document.text}\n\n".split(" ") for document in read_documents(source))
        (scratch / f"{count}.txt").write_text(" ".join(islice(words, count)), "utf-8")
    _print_table("words", {count: _book_commands(scratch / f"{count}.txt") for count in WORDS})
    for count in DOCUMENTS:
        with (scratch / f"{count}.jsonl").open("w") as corpus:
            for each in islice(read_documents(source), count):
                fields = ("language", "text", "summary", "title")
                print(json.dumps({name: getattr(each, name) for name in fields}), file=corpus)
    _print_table("articles", {count: _corpus_commands(scratch / f"{count}.jsonl") for count in DOCUMENTS})
