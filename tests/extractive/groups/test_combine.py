"""--combine, on the bundled models."""

import json
import random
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


@pytest.mark.parametrize(
    "other",
    [
        "Five people died in the fire at the warehouse on Monday.",
        "14 people died in the fire at the warehouse on Monday.",
        "Bei dem Brand im Lagerhaus starben am Montag 15 Menschen.",
        "Bei dem Brand im Lagerhaus starb am Montag niemand.",
    ],
)
def test_another_number_or_a_denial_is_no_repeat(default, other):
    first = "Two people died in the fire at the warehouse on Monday."
    assert sorted(default.summarize([first, other], 2, combine=True).split("\n")) == sorted([first, other])


@pytest.mark.parametrize(
    ("limit", "sources"), [({"sentences": 4}, 4), ({"sentences": 3}, 3), ({"words": 90}, 4)]
)
def test_no_source_has_a_second_line_while_another_has_none(summarizer, sample, limit, sources):
    texts = texts_of(sample, "en")
    (summary,) = summarizer.summarize_all([" ".join(texts[3:9]), *texts[:3]], combine=True, **limit)
    assert len({sentence.document for sentence in summary.sentences}) == sources


PRAISE = ["The food was delicious.", "The staff were very friendly.", "I will come back.", "A lovely view."]
COMPLAINTS = [
    "We waited an hour.",
    "The toilets were filthy.",
    "It is far too expensive.",
    "The music was too loud.",
    "My soup was cold.",
    "Parking is a nightmare.",
]


def test_praise_and_complaints_get_lines_by_their_numbers_though_each_complaint_is_rarer(default):
    reviews = [*PRAISE * 6, *COMPLAINTS * 4]
    lines = default.summarize(reviews, 4, combine=True).split("\n")
    assert (len(set(lines) & set(PRAISE)), len(set(lines) & set(COMPLAINTS))) == (2, 2)


def test_a_smaller_group_of_sources_gets_a_line_before_the_larger_gets_its_third(default):
    storm = "A storm closed the harbour. The mayor spoke on the radio. Schools stay shut until Friday."
    lines = default.summarize([storm] * 8 + ["The zoo has a new giraffe."] * 4, 3, combine=True)
    assert "giraffe" in lines


def test_a_very_large_group_is_sampled_whatever_its_order(summarizer, monkeypatch):
    monkeypatch.setattr("polysumm.extractive.groups.combining._MOST_READ", 20)
    monkeypatch.setattr("polysumm.extractive.groups.combining._FEWEST_READ", 20)
    reviews = [f"Table {number}: {text}" for number in range(10) for text in PRAISE + COMPLAINTS]
    (summary,) = summarizer.summarize_all(reviews, 2, combine=True)
    assert sorted(sentence.text for sentence in summary.ranking) == sorted(reviews)
    assert not any(sentence.score for sentence in summary.ranking[20:])
    assert all(reviews[sentence.document] == sentence.text for sentence in summary.sentences)
    assert summarizer.summarize(random.Random(0).sample(reviews, 100), 2, combine=True) == summary.text


def test_each_sentence_carries_its_source_heading_and_time(run, tmp_path):
    (tmp_path / "notes.md").write_text("Welcome to these notes.\n\n## The dam\n\nThe dam held all night.\n")
    (tmp_path / "talk.srt").write_text("1\n00:01:05,000 --> 00:01:08,000\nSchools stay shut today.\n")
    output = run("polysumm", "summarize", tmp_path, "--combine", "--model=fast", "--format=jsonl").stdout
    sentences = {each["text"]: each for each in json.loads(output)["sentences"]}
    dam, schools = sentences["The dam held all night."], sentences["Schools stay shut today."]
    assert (dam["document"], dam["source"], dam["heading"]) == (0, "notes.md", "The dam")
    assert (schools["document"], schools["source"], schools["time"]) == (1, "talk.srt", 65)
