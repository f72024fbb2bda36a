"""`label` on records that mark their own sentences."""

import json

import pytest

from polysumm.extractive.labels import read_labelled
from polysumm_preprocess.cli import main

TEXT = (
    "The court sat on Monday. It heard two witnesses. The appeal is dismissed. Costs follow. They are high."
)


def labelled(save, name, content, *options):
    path = save(name, content)
    assert main(["label", str(path), "-o", str(path.with_name("labels")), *options]) == 0
    return list(read_labelled(path.with_name("labels")))


def test_quotes_mark_their_sentences_whatever_their_case_and_spacing(save):
    marks = {
        "key_sentences": ["appeal  is DISMISSED", "follow. They"],
        "also_sentences": ["court sat", "Costs"],
    }
    record = {"text": TEXT, "dependent_sentences": ["They are"]} | marks
    (document,) = labelled(save, "a.jsonl", json.dumps(record))
    assert (document.a, document.also, document.dependent, document.oracle) == ([2, 3, 4], [0], [4], [])
    assert document.summary == "The appeal is dismissed.\nCosts follow.\nThey are high."


def test_a_table_has_a_quote_a_line_and_a_summary_adds_the_oracles_set(save):
    table = f'text,Key sentences,summary\n{TEXT},"dismissed\nCosts",Two witnesses\n{TEXT},,Two witnesses\n'
    both, unmarked = labelled(save, "a.csv", table)
    assert (both.a, both.oracle, both.dependent, both.summary) == ([2, 3], [1], None, "Two witnesses")
    assert unmarked.a == [1]


@pytest.mark.parametrize(
    ("quotes", "cause"),
    [
        (["appeal is allowed"], "'appeal is allowed', which is not in the text"),
        ([3], "must be a list of quotes"),
        ([], "no summary and no key_sentences"),
    ],
)
def test_bad_marks_are_named_or_skipped(save, refusal, quotes, cause):
    lines = "\n".join(json.dumps({"text": TEXT, "key_sentences": own}) for own in (["Costs"], quotes))
    error = refusal("polysumm-preprocess", "label", save("a.jsonl", lines))
    assert "a.jsonl:2" in error and cause in error
    assert len(labelled(save, "a.jsonl", lines, "--skip-bad")) == 1
