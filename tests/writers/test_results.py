"""Answers, themes and written summaries in each format."""

import json
from dataclasses import replace

import pytest

from polysumm.text.summary import WrittenSentence
from tests.writers.summaries import (
    ANSWER,
    FIRST,
    MINUTES,
    THEMES,
    UNANSWERED,
    WRITTEN,
    markdown_elements,
    rows,
    visible_text,
    word_paragraphs,
    written,
)

READ_BY_PEOPLE = ["text", "markdown", "docx", "html", "notebook"]
NOTHING = "Nothing in the text seems to bear on the question. These are the nearest passages:"


def record(summary):
    return json.loads(written("jsonl", summary))


def test_an_items_heading_is_not_printed_twice():
    item = replace(ANSWER.sentences[0], heading="Dams", introduction="Dams")
    assert (
        written("text", replace(ANSWER, text="Dams: Three.", sentences=(item,))) == "Dams: Three. [page 2]\n"
    )


def test_in_plain_text_the_answer_has_its_place():
    assert written("text", ANSWER) == "Three. [page 2]\nOne é.\n"
    assert written("text", UNANSWERED) == f"{NOTHING}\nThree. [page 2]\nOne é. [page 1]\n"
    assert (str(ANSWER), str(UNANSWERED)) == ("Three.\nOne é.", f"{NOTHING}\nThree.\nOne é.")


@pytest.mark.parametrize("format", [*READ_BY_PEOPLE, "csv", "tsv"])
def test_every_format_says_when_there_is_no_answer(format):
    assert NOTHING in visible_text(format, UNANSWERED)
    answered = visible_text(format, ANSWER)
    assert NOTHING not in answered
    assert "page 2" in answered


def test_programs_are_told_whether_a_query_was_answered():
    assert [record(each).get("answered") for each in (FIRST, ANSWER, UNANSWERED)] == [None, True, False]
    assert record(UNANSWERED)["summary"] == "Three.\nOne é."
    assert [row[2] for row in rows(ANSWER, UNANSWERED)] == ["answered", "true", "false"]


def test_themes_in_plain_text():
    assert written("text", THEMES).splitlines() == [
        "A slow night. [4 documents: r.csv:6; r.csv:1; r.csv:3 and 1 more]",
        "Good soup. [2 documents: r.csv:5; r.csv:3]",
        "",
        "Documents that raise none of these themes: 1 of 6",
    ]
    assert str(THEMES).startswith("A slow night. [4 documents]\nGood soup. [2 documents]\n\nDocuments that")


@pytest.mark.parametrize("format", READ_BY_PEOPLE)
def test_every_format_shows_a_themes_label_and_counts(format):
    labelled = replace(THEMES, themes=[replace(THEMES.themes[0], text="Slow service"), THEMES.themes[1]])
    text = visible_text(format, labelled)
    assert all(each in text for each in ("Slow service", "4 documents", "r.csv:6", "these themes: 1 of 6"))
    assert "these themes: 6 of 6" in visible_text(format, replace(THEMES, text="", themes=[]))


def test_themes_in_json():
    found = record(THEMES)
    typical = found["themes"][1].pop("typical")
    assert (typical["text"], typical["source"]) == ("Good soup.", "5")
    assert found["themes"][1] == {
        "text": "Good soup.",
        "count": 2,
        "sources": ["3", "5"],
        "documents": [2, 4],
    }
    assert found["without_theme"] == {"count": 1, "sources": ["2"], "documents": [1]}
    assert "themes" not in record(FIRST)


def test_a_table_gives_each_row_its_themes():
    assert rows(THEMES)[:4] == [
        ["Review", "Stars", "themes", "theme_counts"],
        ["So slow. Very slow.", "4", "A slow night.", "4"],
        ["We sat outside.", "0", "", "1"],
        ["It was slow. Fine soup.", "3", "A slow night.\nGood soup.", "4\n2"],
    ]


@pytest.mark.parametrize("format", ["text", "markdown", "docx", "csv", "notebook"])
def test_unsupported_names_and_numbers_are_listed(format):
    assert "not in the source: Ann, 3]" in visible_text(format, WRITTEN)


def test_minutes_in_plain_text():
    assert written("text", MINUTES) == (
        "# Overview\nThey met. Ann came. [not in the source: Ann]\n\n"
        "# Decisions\n- Buy it. Soon.\n- Sell none.\n"
    )
    assert str(MINUTES) == "Overview\nThey met. Ann came.\n\nDecisions\n- Buy it. Soon.\n- Sell none."
    assert str(WRITTEN) == WRITTEN.text


def test_minutes_with_their_supporting_sentences():
    expected = [
        ("h1", "Title", "a"),
        ("h2", "Heading 1", "Overview"),
        ("p", "Normal", "They met. [1] Ann came. [1, 2; not in the source: Ann]"),
        ("h2", "Heading 1", "Decisions"),
        ("li", "List Bullet", "Buy it. [2] Soon."),
        ("li", "List Bullet", "Sell none."),
        ("h2", "Heading 1", "Supporting sentences"),
        ("p", "Normal", "[1] One é. [1:05]"),
        ("p", "Normal", "[2] Three. [2:10]"),
    ]
    assert markdown_elements(MINUTES) == [(tag, text) for tag, _, text in expected]
    assert word_paragraphs(MINUTES) == [(style, text) for _, style, text in expected]
    assert [(each["kind"], each["continues"]) for each in record(MINUTES)["written"][1:3]] == [
        ("paragraph", True), ("list item", False),
    ]  # fmt: skip


def test_a_chinese_paragraph_has_no_spaces():
    sentences = (WrittenSentence("下雨了。"), WrittenSentence("路封了。", continues=True))
    assert (
        written("text", replace(WRITTEN, text="下雨了。\n路封了。", written=sentences))
        == "下雨了。路封了。\n"
    )
