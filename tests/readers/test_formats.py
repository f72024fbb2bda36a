import gzip
import io
import pickle
import tarfile

import pytest

from polysumm.errors import PolysummError
from polysumm.readers import ReadOptions, read_documents
from polysumm.readers.formats import FORMATS

OLD_OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600)


def tar():
    with tarfile.open(fileobj=(content := io.BytesIO()), mode="w") as archive:
        archive.addfile(tarfile.TarInfo("a.txt"))
    return gzip.compress(content.getvalue())


@pytest.mark.parametrize(
    ("name", "content", "named"),
    [
        ("a.tex", "It held.", "LaTeX"),
        ("a.txt", "% A paper\n\\documentclass{article}", "LaTeX"),
        ("a.txt", "\\section{The dam}\nIt held. % for now", "LaTeX"),
        ("a.doc", r"{\rtf1\ansi It held.}", "RTF"),
        ("a.doc", OLD_OFFICE, "an old Word file"),
        ("a.docx", OLD_OFFICE, "an old or locked Office file"),
        ("a.msg", OLD_OFFICE, "an Outlook message"),
        ("a", '<?xml version="1.0"?><rss/>', "XML"),
        ("a.ipynb", '{"cells": []}', "a Jupyter notebook"),
        ("a.pdf", b"GIF89a", "this kind of image"),
        ("a", b"\0\0\0\x20ftypheic", "this kind of image"),
        ("a.pkl", pickle.dumps(["It held."]), "a pickle"),
        ("a.tar.gz", tar(), "an archive"),
        ("a.zip", {"a.txt": "It held."}, "an archive"),
        ("a.pages", {"Index/Document.iwa": ""}, "a Pages, Keynote or Numbers file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_read_is_refused_by_name(save, zipped, name, content, named):
    path = save(name, zipped(content) if isinstance(content, dict) else content)
    with pytest.raises(PolysummError, match=f": {named} is not read; "):
        list(read_documents(path))


@pytest.mark.parametrize(
    "text",
    [
        "From the start, it held.\nNote: it was old.\n",
        "From: Leeds\nTo: York\nDate: Monday\n\nIt is far.",
        '["Yes", she said.] It held.',
        "BMW and ID3 tags are not pictures.",
        "<3 is a heart.",
    ],
)
def test_text_that_starts_like_something_else_is_text(save, text):
    assert [document.text for document in read_documents(save("a.txt", text))] == [text]


def test_a_named_format_wins(save):
    [document] = read_documents(save("a.tex", "It held."), ReadOptions(format="text"))
    assert document.text == "It held."


def test_a_page_named_as_a_word_file(document):
    assert document("a.doc", "<html><p>It held.</p></html>").text == "It held."
    archive = "Date: 2024\nContent-Type: multipart/related; boundary=B\n\n--B\nContent-Type: text/html\n\n"
    assert document("a.doc", f"{archive}<p>It held.</p>\n--B--").text == "It held."


def test_story(save):
    content = "A one.\n\nA two.\n\n@highlight\n\nFirst\n\n@highlight\n\nSecond\n"
    [document] = read_documents(save("f0.story", content))
    assert (document.text, document.summary) == ("A one.\n\nA two.", "First\nSecond")


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize(
    "content", [b"", b"PK\3\4 and no more", bytes(range(256))], ids=["empty", "cut", "noise"]
)
def test_every_reader_names_a_bad_file(save, name, content):
    path = save("a", content)
    try:
        assert all(document.text for document in read_documents(path, ReadOptions(format=name)))
    except PolysummError as error:
        assert str(error).startswith(f"{path}:")
