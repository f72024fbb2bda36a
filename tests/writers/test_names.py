import json
from dataclasses import replace
from datetime import date, datetime

import pytest

from polysumm.readers.groups import group_of
from polysumm.text.document import Document
from polysumm.text.summary import OutlineEntry
from polysumm.writers.names import PathShortener
from tests.writers.summaries import content, summary_of, visible_text, written


def combined(*members):
    documents = [Document(text="It rained.", **fields) for fields in members]
    return summary_of(group_of(documents, "combined"), None, range(len(members)))


def cited_as(*members):
    lines = written("text", combined(*members)).splitlines()
    return [line.removeprefix("It rained. [").removesuffix("]") for line in lines]


def test_a_row_is_named_by_file_and_id():
    assert cited_as(
        {"id": "1", "file": "/home/ana/a.csv"},
        {"id": "1", "file": "/home/ana/b.csv", "date": date(2024, 3, 5)},
        {"id": "/home/ana/c.csv:7", "file": "/home/ana/c.csv"},
        {"id": "/home/ana/d.pdf", "file": "/home/ana/d.pdf"},
        {"id": "5"},
    ) == ["a.csv:1", "b.csv:1, 2024-03-05", "c.csv:7", "d.pdf", "document 5"]


def test_a_message_is_named_by_sender_and_date_and_no_two_sources_alike():
    def message(day, hour):
        return {"id": "1", "author": "Ana", "date": datetime(2024, 3, day, hour)}

    assert cited_as(message(4, 9), message(5, 9), message(5, 17), {"id": "x"}, {"id": "x"}) == [
        "Ana, 2024-03-04", "Ana, 2024-03-05 09:00", "Ana, 2024-03-05 17:00", "x (source 4)", "x (source 5)",
    ]  # fmt: skip
    twins = [message(5, 9) | {"id": name, "file": name} for name in ("a.eml", "b.eml")]
    assert cited_as(*twins) == ["Ana, 2024-03-05 09:00 (a.eml)", "Ana, 2024-03-05 09:00 (b.eml)"]


@pytest.mark.parametrize("format", ["markdown", "docx", "csv", "html", "notebook"])
def test_every_format_names_a_source_alike(format):
    summary = combined({"id": "1", "author": "Ana", "date": datetime(2024, 3, 5, 9)})
    assert "Ana, 2024-03-05" in visible_text(format, summary)


@pytest.mark.parametrize("format", ["text", "markdown", "docx", "html"])
def test_a_source_that_heads_a_part_of_an_outline_has_its_name_there(format):
    path = "/home/ana/a.txt"
    summary = combined({"id": path, "file": path})
    entry = OutlineEntry(path, 1, 0, 0, 10, summary.text, summary.sentences)
    text = visible_text(format, replace(summary, outline=(entry,)), paths=[path])
    assert text.count("a.txt") >= 2
    assert "/ana" not in text


def test_json_keeps_the_id_beside_the_name():
    summary = combined({"id": "1", "file": "a.csv", "date": date(2024, 3, 5)})
    [sentence] = json.loads(content("jsonl", summary))["sentences"]
    expected = {"source": "1", "source_name": "a.csv:1, 2024-03-05", "date": "2024-03-05"}
    assert sentence.items() >= expected.items()


@pytest.mark.parametrize(
    ("paths", "text", "short"),
    [
        (["/home/ana/a.pdf", "/mnt/b.pdf"], "/home/ana/a.pdf: like '/mnt/b.pdf'", "a.pdf: like 'b.pdf'"),
        (["/x/2023/a.pdf", "/x/2024/a.pdf"], "/x/2024/a.pdf", "2024/a.pdf"),
        (["/home/Ana María/in/"], "skipped /home/Ana María/in/old/a.pdf", "skipped in/old/a.pdf"),
        (["/home/ana/bin/..//./a.pdf"], "/home/ana/bin/..//./a.pdf", "a.pdf"),
        (["./in/a.pdf"], "./in/a.pdf: built-in/other", "a.pdf: built-in/other"),
        (["https://example.org/a/b"], "https://example.org/a/b", "https://example.org/a/b"),
    ],
)
def test_local_folders_are_dropped(paths, text, short):
    assert PathShortener(paths).text(text) == short
