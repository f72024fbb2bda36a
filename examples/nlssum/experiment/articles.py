"""The openings of the first training articles, dealt out in turn among several files.

usage: articles.py COUNT CNN OUTPUT...      CNN is the folder of that name in CORPORA.
"""

import json
import sys
from itertools import islice
from pathlib import Path

from polysumm.readers import read_documents
from polysumm.text.document import Document
from polysumm.text.sentences import sentences_of

WORDS = 420


def opening(document: Document) -> str:
    """The text up to the end of the sentence that reaches WORDS."""
    words = 0
    for sentence in sentences_of(document, "en"):
        words += len(sentence.text.split())
        if words >= WORDS:
            return document.text[: sentence.end]
    return document.text


if __name__ == "__main__":
    count, folder, *outputs = sys.argv[1:]
    inputs = [f"{folder}/en.{name}.jsonl.gz" for name in ("train", "more")]
    lines = [
        json.dumps({"id": each.id, "language": "en", "text": opening(each), "summary": each.summary}) + "\n"
        for each in islice(read_documents(inputs), int(count))
    ]
    for turn, output in enumerate(outputs):
        Path(output).write_text("".join(lines[turn :: len(outputs)]))
