"""Documents with questions, each with quotes from the sentences that answer it."""

import json
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from polysumm.readers import read_documents, read_lines
from polysumm.text.document import Document


class Question(NamedTuple):
    text: str
    quotes: list[str]

    def is_answered_by(self, passage: str) -> bool:
        return any(_bare(quote) in _bare(passage) for quote in self.quotes)


class Labelled(NamedTuple):
    document: Document
    language: str
    questions: list[Question]
    # Questions about other documents, and questions on this one's subject that it does not answer.
    off_topic: list[str]
    unanswered: list[str]


def read_labelled(path: Path) -> Iterator[Labelled]:
    """A record has its `text`, or names a `file` in the folder `files` beside `path`."""
    for record in map(json.loads, filter(str.strip, read_lines(path))):
        if "file" in record:
            (document,) = read_documents([path.parent / "files" / record["file"]])
        else:
            document = Document(record["id"], record["text"], record["language"])
        questions = [Question(each["question"], each["quotes"]) for each in record["questions"]]
        others = record.get("off_topic", []), record.get("unanswered", [])
        yield Labelled(document, record["language"], questions, *others)


def _bare(text: str) -> str:
    folded = unicodedata.normalize("NFKC", text).casefold()
    return "".join(character for character in folded if unicodedata.category(character)[0] in "LNM")
