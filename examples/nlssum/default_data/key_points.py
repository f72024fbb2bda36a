"""Label sets of documents whose key sentences are marked, on standard output.

They come from the key-point set's own labels, and from marks.jsonl. That file is model-labelled: a language
model read each document and marked five points, the sentences that come next, and those of both that cannot
be read alone. It covers the key-point set's training documents a second time, and some of the corpora's. It
holds no text: a sentence is named by a checksum of its first letters.
"""

import argparse
import json
import sys
import zlib
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

from polysumm.extractive.labels import LabelledDocument
from polysumm.extractive.split import split_document
from polysumm.readers import read_documents, read_records
from polysumm.text.document import Document
from polysumm.text.words import words
from polysumm_preprocess.label import label
from polysumm_preprocess.marked import KEY, quotes_of

MARKS = Path(__file__).with_name("marks.jsonl")
FOLDS = 4


def letters(text: str) -> str:
    return "".join(words(text))


def checksum(sentence: str) -> str:
    return f"{zlib.crc32(letters(sentence)[:40].encode()):08x}"


def fold_of(record: dict) -> int:
    """Documents from one repository are alike, so they share a fold."""
    return zlib.crc32(record["repository"].encode()) % FOLDS


def with_quotes(document: Document, quotes: dict[str, list[str]]) -> Document:
    """A quote is left out if the readers no longer give its words."""
    text = letters(document.text)
    columns = [
        (field, json.dumps([each for each in own if letters(each) in text])) for field, own in quotes.items()
    ]
    return replace(document, columns=tuple(columns))


def with_marks(document: Document, marks: dict) -> Document:
    sentences = {checksum(each): each for each in reversed(split_document(document).text.sentences)}
    quotes = {
        f"{field}_sentences": [sentences[each] for each in marks[field].split() if each in sentences]
        for field in ("key", "also", "dependent")
    }
    return with_quotes(document, quotes)


def marked_documents(corpora: Path, key_points: Path, held_out: int | None) -> Iterator[Document]:
    """Each document twice: with its second labels where it has them, and otherwise with the same."""

    @cache
    def corpus(name: str) -> dict[str, Document]:
        return {each.id: each for each in read_documents(corpora / f"{name}.train.jsonl.gz")}

    own = {}
    for _, record in read_records(key_points / "labels.jsonl"):
        if fold_of(record) == held_out:
            continue
        (document,) = read_documents(key_points / "files" / record["file"])
        if record["language"] == "en":  # the points are written in English
            document = replace(document, summary="\n".join(point["point"] for point in record["points"]))
        own[record["file"]] = document
        key = [quote for point in record["points"] for quote in point["quotes"]]
        yield with_quotes(document, {"key_sentences": key, "also_sentences": record["also"]})
    for _, marks in read_records(MARKS):
        documents, times = (own, 1) if marks["set"] == "keypoints" else (corpus(marks["set"]), 2)
        if marks["id"] in documents:
            yield from [with_marks(documents[marks["id"]], marks)] * times


def labelled(document: Document, with_oracle: bool) -> LabelledDocument:
    (marked,) = label([(replace(document, summary=None), [])], {}, limit=20)
    if not with_oracle:
        return marked
    (with_reference,) = label([(document, [])], {}, limit=20)
    return replace(marked, oracle=with_reference.oracle)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("key_points", type=Path, help="the key-point set's training folder")
    parser.add_argument("--held-out", type=int, choices=range(FOLDS), help="leave out this fold of it")
    parser.add_argument(
        "--with-oracle", action="store_true", help="add the ROUGE oracle's set, for label search"
    )
    args = parser.parse_args()
    for document in marked_documents(args.corpora, args.key_points, args.held_out):
        if quotes_of(document, KEY):
            sys.stdout.buffer.write(labelled(document, args.with_oracle).to_line())
