"""Time and memory of each command, and of the same work in Python, as the input grows."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.formats import fill_in_ranks, write_formats, write_recording, write_scan, write_tables
from benchmarks.harness import run_command
from benchmarks.inputs import write_book, write_captions, write_corpus, write_english
from benchmarks.translation import MODEL as TRANSLATOR

QUESTION = "Que réclament les syndicats ?"
SUMMARIZING = """import json, pathlib, sys; from polysumm import Summarizer
options = json.loads(sys.argv[2])
summarizer = Summarizer.load(options.pop("model", None), translator=options.pop("translator", None))
for summary in summarizer.summarize_all(pathlib.Path(sys.argv[1]), **options): print(summary)"""
READING = """import sys; from polysumm.text.reading import read_documents
for document in read_documents([sys.argv[1]]): print(document.text)"""


class Row(NamedTuple):
    name: str
    command: list[object]
    # A script and its arguments, where the Python API can do the same.
    in_python: list[object] | None = None


class Table(NamedTuple):
    unit: str
    sizes: tuple[int, ...]
    # Takes the corpora, a path without a suffix, and a size.
    write_input: Callable[[Path, Path, int], Path]
    # A row is run before the next is asked for.
    rows: Callable[[Path], Iterator[Row]]


def _summarizing(path: Path, **options: object) -> Row:
    pairs = ([f"--{name}"] if value is True else [f"--{name}", str(value)] for name, value in options.items())
    flags = [word for pair in pairs for word in pair]
    name = " ".join(["summarize", *flags]).replace(QUESTION, "…").replace(TRANSLATOR, "…")
    return Row(f"`{name}`", ["polysumm", "summarize", path, *flags], [SUMMARIZING, path, json.dumps(options)])


def _reading(paths: Iterable[Path]) -> Iterator[Row]:
    return (Row(f"`text`, of `{path.suffix}`", ["polysumm", "text", path], [READING, path]) for path in paths)


def _book_rows(book: Path) -> Iterator[Row]:
    yield _summarizing(book)
    yield _summarizing(book, outline=True)
    yield _summarizing(book, query=QUESTION)
    yield _summarizing(book, model="fast")
    yield _summarizing(book, model="fast", query=QUESTION)
    page = "--model fast --ratio 0.1 --format html"
    yield Row(f"`summarize {page}`", ["polysumm", "summarize", book, *page.split()])
    yield from _reading([book, *write_formats(book)])


def _encoder_rows(corpus: Path) -> Iterator[Row]:
    for options in {}, {"query": QUESTION}, {"combine": True}, {"themes": True}:
        yield _summarizing(corpus, **options)


def _corpus_rows(corpus: Path) -> Iterator[Row]:
    for options in {}, {"query": QUESTION}, {"outline": True}, {"combine": True}:
        yield _summarizing(corpus, model="fast", **options)
    yield from _reading(write_tables(corpus))
    lead, oracle, labels, subwords, sheet = (
        corpus.with_suffix(suffix)
        for suffix in (".lead.jsonl", ".oracle.jsonl", ".labels", ".json", ".sheet.csv")
    )
    yield Row("`summarize --model lead`", ["polysumm", "summarize", corpus, "--model=lead", "-o", lead])
    yield Row("`summarize --model oracle`", ["polysumm", "summarize", corpus, "--model=oracle", "-o", oracle])
    yield Row("`score`", ["polysumm", "score", lead, "--references", corpus])
    key = ["--key", f"{corpus}.key"]
    drawn = ["--documents", corpus, "-n", corpus.stem, "-o", sheet]
    yield Row("`rank write`, every article", ["polysumm", "rank", "write", lead, oracle, *drawn, *key])
    yield Row("`rank read`", ["polysumm", "rank", "read", fill_in_ranks(sheet), *key])
    step = "polysumm-preprocess"
    yield Row("`label`", [step, "label", corpus, "-o", labels])
    yield Row("`positions`", ["polysumm", "positions", labels])
    yield Row("`corpus`", [step, "corpus", corpus, "--language=fr", "-o", f"{corpus}.pairs"])
    yield Row("`binarize nlssum`", [step, "binarize", "nlssum", "--train", labels, "-o", f"{corpus}.nlssum"])
    yield Row("`bpe`", [step, "bpe", corpus, "--method=sentencepiece", "--size=200", "-o", subwords])
    options = ["--vocabulary", subwords, "--train", corpus, "-o", f"{corpus}.multisumm"]
    yield Row("`binarize multisumm`", [step, "binarize", "multisumm", *options])


def _caption_rows(captions: Path) -> Iterator[Row]:
    yield _summarizing(captions, model="lead", to="de", translator=TRANSLATOR)
    yield Row("`translate`", ["polysumm-preprocess", "translate", captions, "--to=de", "--model", TRANSLATOR])


TABLES = {
    "texts": Table("word", (200, 10_000, 200_000), write_book, _book_rows),
    "articles": Table("article", (2, 20, 200), write_corpus, _encoder_rows),
    "corpora": Table("article", (1, 500, 5_000), write_corpus, _corpus_rows),
    "scan": Table("word", (300, 3_000), write_english, lambda text: _reading([write_scan(text)])),
    "recording": Table("word", (25, 250), write_english, lambda text: _reading([write_recording(text)])),
    "captions": Table("caption", (1, 50, 500), write_captions, _caption_rows),
}


def report(table: Table, corpora: Path, scratch: Path) -> None:
    titles = (f"{size:,} {table.unit}{'s' * (size > 1)}" for size in table.sizes)
    print("\n| Command |", " | ".join(titles), "|")
    print("|---" * (len(table.sizes) + 1) + "|")
    columns = [table.rows(table.write_input(corpora, scratch / str(size), size)) for size in table.sizes]
    for row in zip(*columns, strict=True):
        print(f"| {row[0].name} |", " | ".join(map(_cell, row)), "|", flush=True)


def _cell(row: Row) -> str:
    run = run_command(row.command)
    script = f" ({run_command([sys.executable, '-c', *row.in_python]).seconds:.1f})" if row.in_python else ""
    return f"{run.seconds:.1f}{script} s, {run.peak_megabytes:,.0f} MB"
