"""Keep a finished run's figures, without any text: each test set's means, and each document's ROUGE-L.

usage: keep.py FIGURES.json [NAME REFERENCES.jsonl SUMMARIES.jsonl]...
A test set's NAME ends in the language of its summaries, as in "de" or "en-de".
"""

import json
import sys
from pathlib import Path
from typing import Any

from polysumm import rouge
from polysumm.readers import read_documents
from polysumm.support.files import output_file
from polysumm.text.words import words

MEASURES = ("rouge1", "rouge2", "rougeL")


def measure(name: str, references: str, summaries: str) -> dict[str, Any]:
    records = map(json.loads, Path(summaries).read_bytes().splitlines())
    outputs = {record["id"]: record["summary"] for record in records}
    language = name.rpartition("-")[2]
    pairs = [(outputs[each.id], each.summary, language) for each in read_documents([references])]
    f1 = rouge.score_all(pairs)[:, [rouge.MEASURES.index(each) for each in MEASURES], -1]
    return {
        **dict(zip(MEASURES, f1.mean(0).round(2).tolist(), strict=True)),
        "words": round(sum(len(words(output)) for output, *_ in pairs) / len(pairs), 1),
        "documents": f1[:, -1].round().astype(int).tolist(),
    }


if __name__ == "__main__":
    output, *sets = sys.argv[1:]
    figures = {"tests": {sets[start]: measure(*sets[start : start + 3]) for start in range(0, len(sets), 3)}}
    with output_file(output) as stream:
        stream.write(json.dumps(figures, separators=(",", ":")).encode() + b"\n")
