"""Inputs of any size, made from the French news."""

import json
from itertools import chain, islice
from pathlib import Path

from polysumm.text.reading import read_documents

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
