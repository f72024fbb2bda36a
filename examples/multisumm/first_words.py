"""The baseline for headlines: a document's first words, as many as its language's training summaries have.

usage: first_words.py PAIRS SPLIT > first-words.jsonl        PAIRS is what headline_pairs.py wrote
"""

import json
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from statistics import fmean

from polysumm.readers import read_documents
from polysumm.text.document import Document
from polysumm.text.words import is_unspaced


def word_ends(text: str) -> Iterator[int]:
    """Spaces part words. In a script without spaces, each letter is one."""
    for end, character in enumerate(text, 1):
        following = text[end : end + 1] or " "
        if not character.isspace() and (following.isspace() or is_unspaced(character)):
            yield end


def count_words(text: str) -> int:
    return sum(1 for _ in word_ends(text))


def first_words(text: str, count: int) -> str:
    end = max(islice(word_ends(text), count), default=0)
    return " ".join(text[:end].split())


def usual_length(pairs: Path, language: str) -> int:
    training = read_documents([pairs / f"{language}.train.jsonl"])
    return round(fmean(count_words(document.summary) for document in training))


def documents_by_language(pairs: Path, split: str) -> dict[str, list[Document]]:
    files = sorted(pairs.glob(f"*.{split}.jsonl"))
    return {path.name.split(".")[0]: list(read_documents([path])) for path in files}


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    for language, documents in documents_by_language(folder, sys.argv[2]).items():
        length = usual_length(folder, language)
        for document in documents:
            print(json.dumps({"id": document.id, "summary": first_words(document.text, length)}))
