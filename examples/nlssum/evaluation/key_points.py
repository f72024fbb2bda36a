"""Print the share of the key points that summaries of 150 words have, by genre, as a Markdown table.

FOLDER has labels.jsonl and files/. A summary has a point if it has one of the point's quotes.
"""

import argparse
import zlib
from collections import defaultdict
from pathlib import Path

import numpy as np

from polysumm import Summarizer
from polysumm.readers import read_records
from polysumm.rouge.significance import bootstrap_means, interval
from polysumm.text.words import words

WORDS = 150
# In these a word is one character.
TWICE_THE_WORDS = ("zh", "ja")
FOLDS = 4
RESAMPLES = 2000


def letters(text: str) -> str:
    return "".join(words(text))


def fold_of(record: dict) -> int:
    """Documents from one repository are alike, so they share a fold."""
    return zlib.crc32(record["repository"].encode()) % FOLDS


def points_found(summarizer: Summarizer, folder: Path, record: dict) -> list[bool]:
    limit = WORDS * (2 if record["language"] in TWICE_THE_WORDS else 1)
    (summary,) = summarizer.summarize_all([folder / "files" / record["file"]], words=limit)
    text = letters(" ".join(sentence.text for sentence in summary.sentences))
    return [any(letters(quote) in text for quote in point["quotes"]) for point in record["points"]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--models", nargs="+", default=["lead", "fast", "default"])
    parser.add_argument("--fold", type=int, choices=range(FOLDS), help="only this fold of the documents")
    args = parser.parse_args()
    records = [record for _, record in read_records(args.folder / "labels.jsonl")]
    records = [record for record in records if args.fold in (None, fold_of(record))]
    summarizers = map(Summarizer.load, args.models)
    # (models, documents, points)
    found = 100.0 * np.array(
        [[points_found(each, args.folder, record) for record in records] for each in summarizers]
    )

    groups = defaultdict(list)
    for number, record in enumerate(records):
        groups[record["genre"].capitalize()].append(number)
    groups = dict(sorted(groups.items()))
    groups["In English"] = [number for number, record in enumerate(records) if record["language"] == "en"]
    groups["In other languages"] = sorted(set(range(len(records))) - set(groups["In English"]))
    print("| Documents | Number |", " | ".join(args.models), "|")
    print("|---" * (2 + len(args.models)) + "|")
    for name, numbers in groups.items():
        print(
            f"| {name} | {len(numbers)} |",
            " | ".join(f"{mean:.0f}" for mean in found[:, numbers].mean((1, 2))),
            "|",
        )
    for name, scores in (("All", found.mean(2).T), ("All, the most important point", found[..., 0].T)):
        bounds = interval(bootstrap_means(scores, RESAMPLES, np.random.PCG64(0)))
        cells = [
            f"**{mean:.1f}** [{low:.0f}, {high:.0f}]"
            for mean, (low, high) in zip(scores.mean(0), bounds, strict=True)
        ]
        print(f"| **{name}** | {len(records)} |", " | ".join(cells), "|")


if __name__ == "__main__":
    main()
