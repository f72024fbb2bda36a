"""Make the experiment's text-to-headline pairs and its baseline: python pairs.py CORPORA FOLDER."""

import json
import sys
from pathlib import Path
from statistics import fmean

from polysumm.files import output_file
from polysumm.text.reading import read_documents

# Each language's corpus, and the fields that are its source and its target.
SETS = {
    "fr": ("news", "summary", "title"),
    "en": ("news", "text", "summary"),
    "de": ("headlines", "text", "summary"),
    "hr": ("headlines", "text", "summary"),
}


def read_pairs(corpora: Path, language: str, split: str) -> list[dict[str, str]]:
    corpus, source, target = SETS[language]
    return [
        {
            "id": document.id,
            "language": language,
            "text": getattr(document, source),
            # English has no titles; its first highlight is the nearest thing.
            "summary": getattr(document, target).splitlines()[0],
        }
        for document in read_documents([corpora / corpus / f"{language}.{split}.jsonl.gz"])
    ]


def write(path: Path, records: list[dict[str, str]]) -> None:
    with output_file(path) as stream:
        stream.writelines(json.dumps(record, ensure_ascii=False).encode() + b"\n" for record in records)


corpora, folder = map(Path, sys.argv[1:])
first_words = []
for language in SETS:
    splits = {split: read_pairs(corpora, language, split) for split in ("train", "valid", "test")}
    for split, pairs in splits.items():
        write(folder / f"{language}.{split}.jsonl", pairs)
    length = round(fmean(len(pair["summary"].split()) for pair in splits["train"]))
    first_words += [pair | {"summary": " ".join(pair["text"].split()[:length])} for pair in splits["test"]]
write(folder / "first-words.jsonl", first_words)
