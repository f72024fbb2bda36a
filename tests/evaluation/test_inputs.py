"""Files that could be misread or mispaired get the right number or a refusal."""

import json
import sys
from pathlib import Path

import pytest

TEXTS = ["Кот спит на окне", "Собака лает\nво дворе", "Птица поёт весной"]
SENTENCES = [["The cat sat down.", "It slept."], ["A dog ran off.", "Nobody saw it.", "Rain fell."]]


@pytest.fixture
def f1(rows):
    return lambda arguments: rows(arguments)[0]["rouge2"]["f1"]


def records(field, values, order=(0, 1, 2), **more):
    return [{field: values[i], "summary": TEXTS[i], **more} for i in order]


@pytest.mark.parametrize("name", ["out.txt", "out.json", "out.jsonl", "out"])
@pytest.mark.parametrize(
    "lines",
    [
        [json.dumps(text) for text in TEXTS],
        [json.dumps(TEXTS)],
        [json.dumps(TEXTS, indent=1)],
        [json.dumps([text]) for text in TEXTS],
    ],
)
def test_json_strings_are_scored_as_their_texts(write, f1, name, lines):
    write(name, lines)
    write("plain.txt", [text.replace("\n", " ") for text in TEXTS])
    assert f1(f"{name} -r plain.txt") == f1(f"plain.txt -r {name}") == 100


def test_a_list_on_each_line_is_one_summary(write, f1):
    write("out.jsonl", SENTENCES)
    write("gold.txt", map(" ".join, SENTENCES))
    assert f1("out.jsonl -r gold.txt") == 100


def test_blank_lines_at_the_end_count_only_as_far_as_the_references_go(write, rows):
    write("out.txt", ["a cat", "", " ", ""])
    write("gold.txt", ["a cat", "a dog", ""])
    write("more.txt", ["the cat", ""])
    [row] = rows("out.txt -r gold.txt more.txt")
    assert (row["documents"], row["empty"], row["rouge1"]["f1"]) == (2, 1, 50)


def test_lines_that_only_start_like_json_are_text(write, f1):
    write("out.txt", ['"No more," he said', '"All is well"', "[1] a note"])
    write("gold.txt", ["no more he said", "all is well", "1 a note"])
    assert f1("out.txt -r gold.txt") == 100


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (json.dumps(TEXTS[0]).strip('"'), "the escape \\u041a"),
        (repr(TEXTS[0].encode()), "as Python prints it"),
        (repr(SENTENCES[1]), "as Python prints it"),
        (repr({"summary_text": TEXTS[0]}), "as Python prints it"),
    ],
)
def test_escapes_and_python_values_are_refused(write, score, line, message):
    write("out.txt", ["a text", line])
    write("gold.txt", ["a text", TEXTS[0]])
    for arguments in ("out.txt -r gold.txt", "gold.txt -r out.txt"):
        error = score(arguments, status=1)
        assert "out.txt:2: " in error and message in error


def test_a_page_is_not_scored_as_lines(write, score):
    write("out", ["<!doctype html>", "<p>a cat</p>"])
    write("gold.txt", ["a", "b"])
    assert "not as html" in score("out -r gold.txt", status=1)


def test_piped_records_are_not_scored_as_lines(write, refusal):
    write("out.txt", ["a cat"])
    command = [sys.executable, "-m", "polysumm", "score", "out.txt", "-r", "-"]
    assert "--input-format jsonl" in refusal(*command, input='{"summary": "a cat"}\n')


def test_real_ids_do_not_pair_with_row_numbers(write, score, f1):
    write("real.jsonl", records("id", [3, 1, 2]))
    write("numbered.jsonl", records("id", ["1", "2", "3"]))
    write("bare.jsonl", [{"summary": text} for text in TEXTS])
    assert "those have no id (bare.jsonl:1)" in score("real.jsonl -r bare.jsonl", status=1)
    assert f1("numbered.jsonl -r bare.jsonl") == 100  # as `summarize` numbers them


def test_ids_from_1_pair_in_any_order(write, f1):
    write("sorted.jsonl", records("id", [1, 2, 3]))
    write("shuffled.jsonl", records("id", [1, 2, 3], order=(2, 0, 1)))
    assert f1("sorted.jsonl -r shuffled.jsonl") == f1("shuffled.jsonl -r sorted.jsonl") == 100


def test_an_id_may_have_another_name(write, f1):
    write("gold.jsonl", records("url", "abc"))
    write("shuffled.jsonl", records("url", "abc", order=(2, 0, 1)))
    assert f1("shuffled.jsonl -r gold.jsonl --id-field url") == 100


def test_lists_that_may_be_sentences_need_a_word_on_what_they_are(write, score, f1):
    write("lists.jsonl", [{"summary": sentences} for sentences in SENTENCES])
    write("joined.txt", map(" ".join, SENTENCES))
    write("first.jsonl", [{"summary": sentences[0]} for sentences in SENTENCES])
    assert "give --reference-list" in score("lists.jsonl -r lists.jsonl", status=1)
    for system in ("lists.jsonl", "joined.txt"):
        assert f1(f"{system} -r lists.jsonl --reference-list sentences") == 100
    assert f1("first.jsonl -r lists.jsonl") == 100
    assert f1("lists.jsonl -r lists.jsonl --reference-list references") == pytest.approx((75 + 600 / 11) / 2)


def test_a_prediction_may_stand_beside_its_reference(write, rows):
    write("both.jsonl", records("id", "abc", Prediction="Кот спит на окне"))
    [row] = rows("both.jsonl -r both.jsonl --system-field prediction")
    assert row["rouge1"]["f1"] == pytest.approx(100 / 3)


def test_a_further_field_changes_no_score(write, rows):
    """Plain records take a shortcut past the reader of documents."""
    gold = [
        {"id": 7.0, "language": "TR-tr", "summary": "IŞIK yandı \ud83d", "text": "ışık söndü"},
        {"id": " b ", "summary": "Il pleut.", "text": "Il pleut depuis ce matin sur toute la région."},
    ]
    write("plain.jsonl", gold)
    write("rich.jsonl", [record | {"topic": "news"} for record in gold])
    write("out.jsonl", [{"id": "b", "summary": "il pleut fort"}, {"id": 7, "summary": "ışık yandı"}])
    french, turkish, _ = plain = rows("out.jsonl -r plain.jsonl --novelty")
    assert (french["language"], french["rouge1"]["f1"], turkish["rouge1"]["f1"]) == ("fr", 80, 100)
    assert plain == rows("out.jsonl -r rich.jsonl --novelty")


@pytest.mark.parametrize("name", ["gold.jsonl", "gold.json"])
def test_references_may_be_groups_with_a_query(write, rows, name):
    documents = ["the cat sat", {"text": "a dog ran"}]
    write(name, [{"id": "g", "query": "who?", "documents": documents, "summary": "a cat ran"}])
    Path("out.json").write_text(json.dumps({"id": "g", "query": "who?", "summary": "a cat ran far"}))
    [row] = rows(f"out.json -r {name} --novelty")
    assert (row["rouge1"]["recall"], row["novel1"]) == (100, 25)


def test_a_document_that_summarize_skipped_is_skipped_again(write, score, rows, caplog):
    write("gold.jsonl", records("text", [TEXTS[0], " ", TEXTS[2]]))
    write("out.jsonl", records("id", "123", order=(0, 2)))
    assert "no summary for the id '2'" in score("out.jsonl -r gold.jsonl", status=1)
    [row] = rows("out.jsonl -r gold.jsonl --skip-bad")
    assert (row["documents"], row["rouge1"]["f1"]) == (2, 100)
    assert "skipped gold.jsonl:2: the document has no text" in caplog.text


def test_a_summary_that_was_made_json_twice_is_refused(write, score):
    write("out.jsonl", [{"summary": json.dumps(text)} for text in TEXTS])
    write("gold.jsonl", records("id", "123"))
    assert "out.jsonl:1: the escape" in score("out.jsonl -r gold.jsonl", status=1)


@pytest.mark.parametrize("their_field", ["url", "id"])
def test_an_id_under_another_name_shows_a_different_order(write, score, f1, their_field):
    write("gold.jsonl", records(their_field, "abc"))
    write("same.jsonl", records("url", "abc"))
    write("shuffled.jsonl", records("url", "abc", order=(2, 0, 1)))
    assert f1("same.jsonl -r gold.jsonl") == 100
    assert "by 'url', its records are in another order" in score("shuffled.jsonl -r gold.jsonl", status=1)


def test_a_copy_of_the_reference_is_not_taken_for_the_prediction(write, score):
    write("both.jsonl", records("id", "abc", Prediction="Кот спит на окне"))
    assert "--system-field Prediction" in score("both.jsonl -r both.jsonl", status=1)
