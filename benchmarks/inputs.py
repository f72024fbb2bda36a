"""Inputs of any size, made from the corpora. Each function gives the path its suffix."""

import json
from collections.abc import Iterable
from itertools import chain, islice
from pathlib import Path

from polysumm.encoders.pretrained import Pretrained
from polysumm.readers import read_documents, read_lines
from polysumm.text.document import Document

_FRENCH, _ENGLISH = "news/fr.train.jsonl.gz", "cnn/en.valid.jsonl.gz"


def write_book(corpora: Path, path: Path, words: int, source: str = _FRENCH) -> Path:
    texts = (f"{document.text}\n\n" for document in read_documents([corpora / source]))
    path = path.with_suffix(".txt")
    path.write_text(" ".join(islice(chain.from_iterable(text.split(" ") for text in texts), words)), "utf-8")
    return path


def write_english(corpora: Path, path: Path, words: int) -> Path:
    return write_book(corpora, path, words, _ENGLISH)


def write_corpus(corpora: Path, path: Path, count: int) -> Path:
    return write_records(islice(read_documents([corpora / _FRENCH]), count), path)


def write_captions(corpora: Path, path: Path, count: int) -> Path:
    """English documents of one sentence, since a translator takes its time by the sentence."""
    lines = islice(read_lines(corpora / "multi30k/train.en.txt.gz"), count)
    return write_records((Document("", line, "en") for line in lines), path)


def write_records(documents: Iterable[Document], path: Path) -> Path:
    path = path.with_suffix(".jsonl")
    with path.open("w") as records:
        for each in documents:
            fields = ("language", "text", "summary", "title")
            print(json.dumps({name: getattr(each, name) for name in fields}), file=records)
    return path


def encoder_folder(source: Pretrained, *more_files: str) -> Path:
    """With the files that sentence-transformers reads."""
    for name in ("model.safetensors", "tokenizer.json", "tokenizer_config.json", *more_files):
        source.file(name)
    return source.file("config.json").parent
