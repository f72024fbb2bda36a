"""Inputs of any size, made from the French news."""

import json
from collections.abc import Iterator
from html import escape
from itertools import chain, islice
from pathlib import Path
from textwrap import wrap

import docx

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


def write_formats(book: Path) -> Iterator[Path]:
    """The book in each format that can be written without another program."""
    paragraphs = [" ".join(each.split()) for each in book.read_text("utf-8").split("\n") if each.strip()]
    markup = "".join(f"<p>{escape(each)}</p>" for each in paragraphs)
    cues = (
        f"{number}\n{_clock(number)} --> {_clock(number + 1)}\n{line}\n"
        for number, line in enumerate(wrap(" ".join(paragraphs), 80), 1)
    )
    texts = {
        ".md": "\n\n".join(paragraphs),
        ".html": f"<html><body><article>{markup}</article></body></html>",
        ".srt": "\n".join(cues),
        ".eml": "From: a@example.org\nSubject: News\nContent-Type: text/plain; charset=utf-8\n\n"
        + "\n\n".join(paragraphs),
    }
    for suffix, text in texts.items():
        book.with_suffix(suffix).write_text(text, "utf-8")
        yield book.with_suffix(suffix)
    word = docx.Document()
    for paragraph in paragraphs:
        word.add_paragraph(paragraph)
    word.save(str(book.with_suffix(".docx")))
    yield book.with_suffix(".docx")


def _clock(seconds: int) -> str:
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02},000"
