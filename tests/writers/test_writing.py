import io
import json
from dataclasses import replace

import docx
import lxml.html
import pytest

from polysumm import PolysummError
from polysumm.support.console import CONTROL_CHARACTER
from polysumm.text.document import Document
from polysumm.text.summary import Summary
from polysumm.writers import FORMATS, format_of
from tests.writers.summaries import (
    FIRST,
    GROUP,
    ONE,
    OUTLINE,
    SECOND,
    THREE,
    TRANSLATED,
    WRITTEN,
    content,
    markdown_elements,
    rows,
    summary_of,
    word_paragraphs,
    written,
)


def test_the_outputs_name_chooses_the_format():
    names = [None, "-", "a.out", "a.JSON", "a.jsonl.gz", "a.csv", "a.docx", "a.htm"]
    assert list(map(format_of, names)) == ["text", "text", "text", "json", "jsonl", "csv", "docx", "html"]
    with pytest.raises(PolysummError, match=r"a\.pdf: \.pdf files are not written"):
        format_of("a.pdf")


def test_text():
    assert written("text", FIRST) == "One é.\nThree.\n"
    assert written("text", FIRST, SECOND) == "==> a <==\nOne é.\nThree.\n\n==> b <==\nFive.\n"
    assert written("text", replace(GROUP, query=None)) == "Dams held. [y.pdf]\nRain fell. [x.txt]\n"
    assert written("text", OUTLINE) == "# Start\nOne é.\n\n## Empty\n\nThree.\n"
    assert written("text", TRANSLATED) == "Eins.\nDrei.\n"


def test_json_lines():
    abstractive = Summary(Document("c", "Text."), "de", "Neu\u2028.")
    first, last = map(json.loads, written("jsonl", FIRST, abstractive).splitlines())
    assert first == {
        "id": "a",
        "language": "en",
        "summary": "One é.\nThree.",
        "sentences": [
            {"index": 0, "start": 0, "end": 6, "score": 0.5, "text": "One é.", "document": 0},
            {"index": 2, "start": 13, "end": 19, "score": 0.9, "text": "Three.", "document": 0},
        ],
    }
    assert last == {"id": "c", "language": "de", "summary": "Neu\u2028.", "sentences": []}


def test_json_says_where_everything_comes_from():
    group, outline, wrote, translated = json.loads(written("json", GROUP, OUTLINE, WRITTEN, TRANSLATED))
    assert group["query"] == "What held?"
    place = {"document": 1, "source": "y.pdf", "page": 3, "heading": "Dams"}
    assert group["sentences"][0].items() >= place.items()
    assert [(part["heading"], part["level"], len(part["sentences"])) for part in outline["outline"]] == [
        ("Start", 1, 1), ("Empty", 2, 0), (None, 1, 1),
    ]  # fmt: skip
    [sentence] = wrote["written"]
    assert ([each["start"] for each in sentence["support"]], sentence["unsupported"]) == (
        [13, 0],
        ["Ann", "3"],
    )
    assert translated["original"] == {"language": "en", "text": "One é.\nThree."}
    assert json.loads(written("json")) == []


@pytest.mark.parametrize("format", sorted(FORMATS.keys() - {"docx"}))
def test_no_control_character_is_written(format):
    nasty = "a\x1b]0;x\x07\x9b2J\x7f\u202eb"
    member = Document(nasty, nasty, title=nasty)
    group = replace(member, documents=(member,), columns=((nasty, nasty),))
    summary = replace(summary_of(group, None, [0]), query=nasty)
    assert not CONTROL_CHARACTER.search(written(format, summary, summary).replace("\r\n", "\n"))


def test_a_table_keeps_the_inputs_columns():
    def beside(*columns):
        return replace(SECOND, document=replace(SECOND.document, columns=columns))

    first = beside(("", "0"), ("Summary", "Theirs, é."), ("note", "a\nb"), ("note", -5))
    assert rows(first, beside(("stars", None), ("note", "c"))) == [
        ["", "Summary", "note", "note", "stars", "new_summary"],
        ["0", "Theirs, é.", "a\nb", "-5", "", "Five."],
        ["", "", "c", "", "", "Five."],
    ]
    assert written("csv", first).startswith("\ufeff")
    assert written("tsv", SECOND) == "id\tsummary\r\nb\tFive.\r\n"
    assert rows(TRANSLATED) == [["id", "summary", "original"], ["a", "Eins.\nDrei.", "One é.\nThree."]]


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        ("=1+1", "'=1+1"),
        (" @SUM(A1)", "' @SUM(A1)"),
        ("-2+3", "'-2+3"),
        ("a;=1+1", "a;'=1+1"),
        ("a;+cmd|x", "a;'+cmd|x"),
        ("a; - b", "a; - b"),
    ],
)
def test_text_never_becomes_a_formula(text, cell):
    summary = Summary(Document("a", text, columns=((text, text),)), "en", text)
    assert rows(summary) == [[cell, "summary"], [cell, cell]]


def test_word():
    arabic = Summary(Document("c\ud83d", "x"), "ar", "وصل الوفد\x07 أمس.")
    document = docx.Document(io.BytesIO(content("docx", OUTLINE, arabic)))
    assert [(each.style.name, each.text) for each in document.paragraphs] == [
        ("Heading 1", "a"), ("Heading 2", "Start"), ("Normal", "One é."), ("Heading 3", "Empty"),
        ("Normal", "Three."), ("Heading 1", "c\ufffd"), ("Normal", "وصل الوفد\ufffd أمس."),
    ]  # fmt: skip
    assert document.paragraphs[-1].runs[0].font.rtl


def test_markdown_shows_markup_as_text():
    lines = ["1. *Not* ![a](b) <img src=x> &amp;", "- # nor `this`", "==="]
    summary = Summary(Document("a", "x"), "en", "\n".join(lines))
    assert markdown_elements(summary) == [("h1", "a"), *(("p", line) for line in lines)]


def test_markdown_and_word_have_the_title_the_places_and_the_warnings():
    document = replace(FIRST.document, title="Counting")
    summary = replace(FIRST, document=document, sentences=(replace(ONE, page=2), replace(THREE, time=3725)))
    warnings = ["a: page 5 was not read"]
    texts = ["Counting", "a", "One é. [page 2]", "Three. [1:02:05]", "Warnings", *warnings]
    tags = ["h1", "p", "p", "p", "h1", "li"]
    styles = ["Title", "Quote", "Normal", "Normal", "Heading 1", "List Bullet"]
    assert markdown_elements(summary, warnings=warnings) == list(zip(tags, texts, strict=True))
    assert word_paragraphs(summary, warnings=warnings) == list(zip(styles, texts, strict=True))


def test_a_summary_prints_as_its_text_and_its_headings():
    assert str(GROUP) == GROUP.text
    assert str(OUTLINE) == "Start\nOne é.\n\nEmpty\n\nThree."


def test_a_notebook_shows_the_text_with_the_summary_marked():
    shown = lxml.html.fromstring(summary_of("One <b>. Two. Three.", None, [0, 2])._repr_html_())
    assert shown.xpath("//mark/text()") == ["One <b>.", "Three."]
    assert shown.xpath("string(div/p)") == "One <b>. Two. Three."
    assert "y.pdf · page 3 · Dams" in lxml.html.fromstring(GROUP._repr_html_()).text_content()
    assert len(summary_of("It rained all day. " * 5000, None, [2500])._repr_html_()) < 2000
