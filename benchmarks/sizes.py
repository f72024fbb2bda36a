"""Time and memory of each command, and of the Python API, as the input grows."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.formats import fill_in_ranks, write_formats, write_tables
from benchmarks.harness import run_command
from benchmarks.inputs import write_book, write_captions, write_corpus
from benchmarks.translation import MODEL as TRANSLATOR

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
# The command's options, and the same for `Summarizer.load` and `summarize_all`.
FAST = {"model": "fast"}
FEATURES = {
    "": ({}, {}),
    "--model fast": (FAST, {}),
    "--combine": ({}, {"combine": True}),
    "--model fast --query hôpital": (FAST, {"query": "hôpital"}),
    "--model fast --outline": (FAST, {"outline": True}),
}
SUMMARIZING = """import json, sys; from polysumm import Summarizer
records = map(json.loads, open(sys.argv[1], encoding="utf-8"))
loading, options = json.loads(sys.argv[2])
print(sum(1 for _ in Summarizer.load(**loading).summarize_all(records, **options)))"""
IN_PYTHON = "the same in Python"

# Each row's name and its command. A command is run before the next is asked for.
Commands = Iterator[tuple[str, list[object]]]


def _corpus_commands(corpus: Path) -> Commands:
    lead, oracle, labels, subwords, sheet = (
        corpus.with_suffix(suffix)
        for suffix in (".lead.jsonl", ".oracle.jsonl", ".labels", ".json", ".sheet.csv")
    )
    step = "polysumm-preprocess"
    for options, arguments in FEATURES.items():
        yield f"`summarize {options}".strip() + "`", ["polysumm", "summarize", corpus, *options.split()]
        yield IN_PYTHON, [sys.executable, "-c", SUMMARIZING, corpus, json.dumps(arguments)]
    yield "`summarize --model lead`", ["polysumm", "summarize", corpus, "--model=lead", "-o", lead]
    yield "`summarize --model oracle`", ["polysumm", "summarize", corpus, "--model=oracle", "-o", oracle]
    for file in write_tables(corpus):
        yield f"`text`, reading `{file.suffix}`", ["polysumm", "text", file]
    yield "`score`", ["polysumm", "score", lead, "--references", corpus]
    key = ["--key", f"{corpus}.key"]
    drawn = ["--documents", corpus, "-n", corpus.stem, "-o", sheet]
    yield "`rank write`, every article", ["polysumm", "rank", "write", lead, oracle, *drawn, *key]
    yield "`rank read`", ["polysumm", "rank", "read", fill_in_ranks(sheet), *key]
    yield "`label`", [step, "label", corpus, "-o", labels]
    yield "`positions`", ["polysumm", "positions", labels]
    yield "`corpus`", [step, "corpus", corpus, "--language=fr", "-o", f"{corpus}.pairs"]
    yield "`binarize nlssum`", [step, "binarize", "nlssum", "--train", labels, "-o", f"{corpus}.nlssum"]
    yield "`bpe`", [step, "bpe", corpus, "--method=sentencepiece", "--size=200", "-o", subwords]
    options = ["--vocabulary", subwords, "--train", corpus, "-o", f"{corpus}.multisumm"]
    yield "`binarize multisumm`", [step, "binarize", "multisumm", *options]


def _caption_commands(captions: Path) -> Commands:
    to = ["--to", "de", "--translator", TRANSLATOR]
    yield "`summarize --model lead --to de`", ["polysumm", "summarize", captions, "--model=lead", *to]
    arguments = {"model": "lead", "translator": TRANSLATOR}, {"to": "de"}
    yield IN_PYTHON, [sys.executable, "-c", SUMMARIZING, captions, json.dumps(arguments)]
    yield "`translate`", ["polysumm-preprocess", "translate", captions, "--to=de", "--model", TRANSLATOR]


def _book_commands(book: Path) -> Commands:
    for options in BOOK_OPTIONS:
        yield f"`summarize {options}".strip() + "`", ["polysumm", "summarize", book, *options.split()]
    for file in [book, *write_formats(book)]:
        yield f"`text`, reading `{file.suffix}`", ["polysumm", "text", file]


def _print_table(unit: str, columns: dict[int, Commands]) -> None:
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
    files = {count: write_captions(corpora, scratch / f"{count}.en.jsonl", count) for count in DOCUMENTS}
    _print_table("captions", {count: _caption_commands(captions) for count, captions in files.items()})
