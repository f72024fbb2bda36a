"""--combine, on the bundled models."""

import json
from itertools import permutations

import pytest

from polysumm import Summarizer
from polysumm.readers import read_documents

REPORTS = [
    "A storm closed the harbour on Monday, and all ferries were cancelled. The zoo has a new giraffe.",
    "The opera sells tickets in June. All ferries were cancelled on Monday as a storm closed the harbour.",
    "The harbour was closed by a storm on Monday, so ferries were cancelled. Fishermen expect heavy losses.",
]


@pytest.fixture(scope="module", params=["default", "fast"])
def summarizer(request, default):
    return default if request.param == "default" else Summarizer.load("fast")


def texts_of(sample, language):
    return [each.text for each in read_documents([sample / f"{language}.train.jsonl"])]


def test_what_the_sources_share_comes_first_and_only_once(summarizer):
    (summary,) = summarizer.summarize_all(REPORTS, 3, combine=True)
    assert "storm" in summary.ranking[0].text
    assert summary.text.count("storm") == 1
    assert all(REPORTS[each.document][each.start : each.end] == each.text for each in summary.ranking)


def test_the_inputs_order_changes_nothing(summarizer):
    summaries = {summarizer.summarize(list(order), 3, combine=True) for order in permutations(REPORTS)}
    assert summaries == {summarizer.summarize({"documents": [REPORTS[0], "", *REPORTS[1:]]}, 3)}


def test_translations_of_one_sentence_are_not_both_taken(default, sample):
    versions = [texts_of(sample, language)[0] for language in ("en", "de", "fr")]
    (summary,) = default.summarize_all(versions, 3, combine=True)
    assert len({sentence.index for sentence in summary.sentences}) == 3


def test_each_sentence_carries_its_source_heading_and_time(run, tmp_path):
    (tmp_path / "notes.md").write_text("Welcome to these notes.\n\n## The dam\n\nThe dam held all night.\n")
    (tmp_path / "talk.srt").write_text("1\n00:01:05,000 --> 00:01:08,000\nSchools stay shut today.\n")
    output = run("polysumm", "summarize", tmp_path, "--combine", "--model=fast", "--format=jsonl").stdout
    sentences = {each["text"]: each for each in json.loads(output)["sentences"]}
    dam, schools = sentences["The dam held all night."], sentences["Schools stay shut today."]
    assert (dam["document"], dam["source"], dam["heading"]) == (0, "notes.md", "The dam")
    assert (schools["document"], schools["source"], schools["time"]) == (1, "talk.srt", 65)
