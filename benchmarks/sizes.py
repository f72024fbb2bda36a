"""Time and memory of each command, and of the Python API, as the input grows."""

import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import run_command
from benchmarks.inputs import write_book, write_corpus, write_formats

DOCUMENTS = (1, 2_000, 20_000)
WORDS = (200, 20_000, 200_000)
BOOK_OPTIONS = (
    "",
    "--model fast",
    "--query hôpital",
    "--query Krankenhaus",
    "--outline",
    "--ratio 0.1 --format html",
)
API = """import json, sys; from polysumm import Summarizer
records = map(json.loads, open(sys.argv[1], encoding="utf-8"))
print(sum(1 for _ in Summarizer.load("fast").summarize_all(records)))"""


def _corpus_commands(corpus: Path) -> Iterator[tuple[str, list[object]]]:
    lead, labels, subwords = (corpus.with_suffix(suffix) for suffix in (".lead.jsonl", ".labels", ".json"))
    step = "polysumm-preprocess"
    yield "`summarize`", ["polysumm", "summarize", corpus, "-o", lead]
    yield "`summarize --model fast`", ["polysumm", "summarize", corpus, "--model=fast", "-o", lead]
    yield "`summarize --combine`", ["polysumm", "summarize", corpus, "--combine"]
    yield "`summarize --model lead`", ["polysumm", "summarize", corpus, "--model=lead", "-o", lead]
    yield "`summarize --model oracle`", ["polysumm", "summarize", corpus, "--model=oracle"]
    yield "`summarize_all` in Python, `fast`", [sys.executable, "-c", API, corpus]
    yield "`score`", ["polysumm", "score", lead, "--references", corpus]
    yield "`label`", [step, "label", corpus, "-o", labels]
    yield "`positions`", ["polysumm", "positions", labels]
    yield "`corpus`", [step, "corpus", corpus, "--language=fr", "-o", f"{corpus}.pairs"]
    yield "`binarize nlssum`", [step, "binarize", "nlssum", "--train", labels, "-o", f"{corpus}.nlssum"]
    yield "`bpe`", [step, "bpe", corpus, "--method=sentencepiece", "--size=200", "-o", subwords]
    options = ["--vocabulary", subwords, "--train", corpus, "-o", f"{corpus}.multisumm"]
    yield "`binarize multisumm`", [step, "binarize", "multisumm", *options]


def _book_commands(book: Path) -> Iterator[tuple[str, list[object]]]:
    for options in BOOK_OPTIONS:
        yield f"`summarize {options}".strip() + "`", ["polysumm", "summarize", book, *options.split()]
    for file in [book, *write_formats(book)]:
        yield f"`text`, reading `{file.suffix}`", ["polysumm", "text", file]


def _print_table(unit: str, columns: dict[int, Iterator[tuple[str, list[object]]]]) -> None:
    print("\n| Command |", " | ".join(f"{size:,} {unit if size > 1 else unit[:-1]}" for size in columns), "|")
    print("|---" * (len(columns) + 1) + "|")
    for row in zip(*columns.values(), strict=True):
        runs = [run_command(command) for _, command in row]
        cells = (f"{run.seconds:.1f} s, {run.peak_megabytes:.0f} MB" for run in runs)
        print(f"| {row[0][0]} |", " | ".join(cells), "|", flush=True)


def report(corpora: Path, scratch: Path) -> None:
    books = {count: write_book(corpora, scratch / f"{count}.txt", count) for count in WORDS}
    _print_table("words", {count: _book_commands(book) for count, book in books.items()})
    files = {count: write_corpus(corpora, scratch / f"{count}.jsonl", count) for count in DOCUMENTS}
    _print_table("articles", {count: _corpus_commands(corpus) for count, corpus in files.items()})
