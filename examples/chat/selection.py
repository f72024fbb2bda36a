"""Compare a chat model's summaries of whole documents with those of the passages that Polysumm selects.

FOLDER has labels.jsonl and files/, and RUN is a folder for the results. The steps, in order:
  write    adds to RUN/summaries.jsonl what it and RUN/figures.jsonl lack, so it can be stopped and run again
  sheet    prints each document's key points and summaries, without saying how each was made
  figures  joins RUN/judgments.jsonl to the summaries, and adds them to RUN/figures.jsonl without any text
  table    prints the figures of the documents that were read in every way, as a Markdown table
A judgment has a summary's `id`, the numbers of the `points` that it has, and its count of `false` statements.
"""

import argparse
import hashlib
import json
import time
from collections import Counter
from itertools import groupby, product
from operator import itemgetter
from pathlib import Path

import numpy as np

from polysumm import Summarizer
from polysumm.abstractive.chat.reading import Reading, Source
from polysumm.readers import read_documents, read_records
from polysumm.rouge.significance import bootstrap_means, interval
from polysumm.support.parallel import chunks_of
from polysumm.text.words import words

MODEL, MOST_TOKENS = "HuggingFaceTB/SmolLM2-1.7B-Instruct", 7500
WORDS, POINTS = 150, 5
WHOLE = 0
RESAMPLES = 2000
FIGURES = "figures.jsonl"


def records(path: Path) -> list[dict]:
    return [record for _, record in read_records(path)] if path.exists() else []


def longest_that_fit(folder: Path, count: int) -> list[tuple[str, int]]:
    """The English files, with their tokens."""
    from transformers import AutoTokenizer

    tokenizer, sizes = AutoTokenizer.from_pretrained(MODEL), {}
    for label in records(folder / "labels.jsonl"):
        if label["language"] == "en":
            source = Source(next(read_documents(folder / "files" / label["file"])), None, Summarizer.load)
            sizes[label["file"]] = len(tokenizer.encode(Reading(source, source.readable).text))
    fitting = [(file, size) for file, size in sizes.items() if size <= MOST_TOKENS]
    return sorted(fitting, key=itemgetter(1), reverse=True)[:count]


def write(args: argparse.Namespace) -> None:
    output = args.run / "summaries.jsonl"
    args.run.mkdir(parents=True, exist_ok=True)
    done = {(record["file"], record["read"]) for record in records(output) + records(args.run / FIGURES)}
    summarizer = Summarizer.load(MODEL, threads=1)
    summarizer.summarize("It rained all day. The river rose. Nobody was hurt.", read=4)  # loads both models
    sizes = dict(longest_that_fit(args.folder, args.documents)[:: args.every])
    for files, read in product(chunks_of(sizes, args.together), args.read):
        files = [file for file in files if (file, read) not in done]
        start = time.process_time()
        paths = [args.folder / "files" / file for file in files]
        summaries = list(summarizer.summarize_all(paths, words=WORDS, read=read or None)) if files else []
        seconds = time.process_time() - start
        with output.open("a", encoding="utf-8") as stream:
            for file, summary in zip(files, summaries, strict=True):
                record = {
                    "id": hashlib.sha256(f"{file} {read}".encode()).hexdigest()[:6],
                    "file": file,
                    "tokens": sizes[file],
                    "read": read,
                    "seconds": round(seconds / len(files), 1),
                    "words": len(words(summary.text)),
                    "text": str(summary),
                }
                print(json.dumps(record), file=stream)


def sheet(args: argparse.Namespace) -> None:
    labels = {label["file"]: label for label in records(args.folder / "labels.jsonl")}
    summaries = sorted(records(args.run / "summaries.jsonl"), key=itemgetter("file", "id"))
    for file, own in groupby(summaries, itemgetter("file")):
        print(f"## {file}")
        for number, point in enumerate(labels[file]["points"], 1):
            print(f"{number}. {point['point']}")
        for summary in own:
            print(f"\n[{summary['id']}] {summary['text']}")
        print()


def figures(args: argparse.Namespace) -> None:
    judgments = {judgment["id"]: judgment for judgment in records(args.run / "judgments.jsonl")}
    rows = {(row["file"], row["read"]): row for row in records(args.run / FIGURES)}
    for summary in records(args.run / "summaries.jsonl"):
        if judgment := judgments.get(summary["id"]):
            kept = {name: summary[name] for name in ("file", "tokens", "read", "seconds", "words")}
            judged = {name: judgment[name] for name in ("points", "false")}
            rows[summary["file"], summary["read"]] = kept | judged
    (args.run / FIGURES).write_text("".join(json.dumps(rows[key]) + "\n" for key in sorted(rows)), "utf-8")


def table(args: argparse.Namespace) -> None:
    rows = sorted(records(args.run / FIGURES), key=itemgetter("read", "file"))
    ways, times_read = {row["read"] for row in rows}, Counter(row["file"] for row in rows)
    rows = [row for row in rows if times_read[row["file"]] == len(ways)]
    sides = {read: list(own) for read, own in groupby(rows, itemgetter("read"))}
    shares = {
        read: np.array([100 * len(row["points"]) / POINTS for row in own]) for read, own in sides.items()
    }
    print("| The model reads | Documents | Key points, % | Gain | False statements | Words | CPU seconds |")
    print("|---" * 7 + "|")
    for read, own in sides.items():
        gains = (shares[read] - shares[WHOLE])[:, None]
        ((low, high),) = interval(bootstrap_means(gains, RESAMPLES, np.random.PCG64(0)))
        false, length, seconds = (
            np.mean([row[name] for row in own]) for name in ("false", "words", "seconds")
        )
        name = f"{read} words" if read else "the whole text"
        difference = f"{gains.mean():+.0f} [{low:+.0f}, {high:+.0f}]" if read else ""
        cells = (
            name,
            str(len(own)),
            f"{shares[read].mean():.0f}",
            difference,
            f"{false:.2f}",
            f"{length:.0f}",
            f"{seconds:.0f}",
        )
        print("|", " | ".join(cells), "|")


def main() -> None:
    steps = {step.__name__: step for step in (write, sheet, figures, table)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("step", choices=steps)
    parser.add_argument("run", type=Path, metavar="RUN")
    parser.add_argument("folder", type=Path, nargs="?", metavar="FOLDER")
    parser.add_argument("--read", type=int, nargs="+", default=[WHOLE], help=f"in words; {WHOLE} reads all")
    parser.add_argument("--documents", type=int, default=20, help="how many of the longest")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take only every Nth of those")
    parser.add_argument("--together", type=int, default=1, metavar="N", help="documents in a batch")
    args = parser.parse_args()
    steps[args.step](args)


if __name__ == "__main__":
    main()
