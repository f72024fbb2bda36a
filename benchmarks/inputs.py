"""Inputs of any size, made from the French news."""

import json
from itertools import chain, islice
from pathlib import Path

from polysumm.readers import read_documents, read_lines

_SOURCE = "news/fr.train.jsonl.gz"


def write_book(corpora: Path, path: Path, words: int) -> Path:
    texts = (f"{document.text}\n\n" for document in read_documents([corpora / _SOURCE]))
    path.write_text(" ".join(islice(chain.from_iterable(text.split(" ") for text in texts), words)), "utf-8")
    return path


def write_corpus(corpora: Path, path: Path, count: int) -> Path:
    with path.open("w") as corpus:
        for each in islice(read_documents([corpora / _SOURCE]), count):
            fields = ("language", "text", "summary", "title")
            print(json.dumps({name: getattr(each, name) for name in fields}), file=corpus)
    return path


def write_captions(corpora: Path, path: Path, count: int) -> Path:
    """English documents of one sentence: 20,000 whole articles would take a translator hours."""
    lines = islice(read_lines(corpora / "multi30k/train.en.txt.gz"), count)
    path.write_text("".join(json.dumps({"language": "en", "text": line}) + "\n" for line in lines))
    return path
