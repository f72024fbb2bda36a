"""--themes, on the default model. The reviews are model-written."""

import csv
import json
import random
from collections import Counter

import pytest

from polysumm import PolysummError, Summarizer
from polysumm.readers import read_documents

SLOW = [
    "The service was very slow.",
    "Service here is painfully slow.",
    "Der Service war sehr langsam.",
    "Le service était très lent.",
    "服务太慢了。",
]
TASTY = ["The food was delicious.", "Really tasty food!", "La comida estaba deliciosa.", "Еда очень вкусная."]
BAD = ["The food was disgusting.", "The food tasted awful.", "Das Essen war furchtbar."]
ALONE = ["My cousin parked his van behind the church."]
REVIEWS = [*BAD, *ALONE, *SLOW, *TASTY]


def summary_of(summarizer, texts, **options):
    (summary,) = summarizer.summarize_all(
        [{"id": text, "text": text} for text in texts], themes=True, **options
    )
    return summary


def sources_of(summarizer, texts, **options):
    return [list(theme.sources) for theme in summary_of(summarizer, texts, **options).themes]


def test_themes_span_languages_and_keep_praise_from_complaint_largest_first(default):
    summary = summary_of(default, REVIEWS)
    assert [list(theme.sources) for theme in summary.themes] == [SLOW, TASTY, BAD]
    assert summary.without_theme == [len(BAD)]
    for theme, line in zip(summary.themes, summary.text.split("\n"), strict=True):
        assert line == theme.text == theme.typical.text
        assert theme.typical.language == "en"  # that of most reviews


def test_the_inputs_order_changes_nothing(default):
    shuffled = random.Random(0).sample(REVIEWS, len(REVIEWS))
    assert summary_of(default, shuffled).text == summary_of(default, REVIEWS).text


def test_a_review_counts_once_for_each_thing_that_it_says(default):
    both, twice = (
        "The food was delicious, but the service was slow.",
        "Slow service. The service was so slow.",
    )
    assert sources_of(default, [*REVIEWS, both, twice]) == [[*SLOW, both, twice], [*TASTY, both], BAD]


def test_greetings_and_thanks_are_no_themes(default):
    messages = [f"Hello team,\n\n{text}\n\nThanks in advance." for text in REVIEWS]
    assert [theme.count for theme in summary_of(default, messages).themes] == [5, 4, 3]


def test_statements_beyond_those_that_are_clustered_count_too(default, monkeypatch):
    monkeypatch.setattr("polysumm.extractive.groups.centres._MOST_CLUSTERED", 6)
    texts = [*REVIEWS, SLOW[0], TASTY[0], BAD[0]]
    assert [theme.count for theme in summary_of(default, texts).themes] == [6, 5, 4]


def test_long_reports_share_themes_with_their_translations(default, sample):
    reports = []
    for language in ("en", "de"):
        texts = [each.text for each in read_documents([sample / f"{language}.train.jsonl"])]
        reports += [" ".join(texts[:3]), " ".join(texts[3:6])]
    assert min(text.count(". ") for text in reports) > 8
    raised = Counter(tuple(theme.documents) for theme in summary_of(default, reports).themes)
    assert {documents for documents, _ in raised.most_common(2)} == {(0, 2), (1, 3)}


@pytest.mark.parametrize("limit", [{"sentences": 2}, {"words": 11}])
def test_a_limit_keeps_the_largest(default, limit):
    assert sources_of(default, REVIEWS, **limit) == [SLOW, TASTY]


def test_a_query_keeps_the_themes_that_bear_on_it(default):
    assert sources_of(default, REVIEWS, query="food") == [TASTY, BAD]
    summary = summary_of(default, REVIEWS, query="mortgage rates")
    assert (summary.themes, summary.answered) == ([], False)


@pytest.mark.parametrize("texts", [[SLOW[0], *ALONE], ["1", "2"]])
def test_documents_that_share_nothing_have_no_themes(default, texts):
    assert str(summary_of(default, texts)) == "Documents that raise none of these themes: 2 of 2"


def test_one_document_is_refused(default):
    with pytest.raises(PolysummError, match="needs several documents"):
        summary_of(default, [" ".join(REVIEWS)])


def test_fast_finds_the_same_themes():
    assert sources_of(Summarizer.load("fast"), REVIEWS) == [SLOW, TASTY, BAD]


def test_a_denial_is_a_theme_of_its_own(default):
    saying = ["I want to work from home.", "I would like to work at home.", "Let me work from home."]
    denying = ["I don't want to work from home.", "I would not like to work at home."]
    assert sources_of(default, [*denying, *saying]) == [saying, denying]


def test_words_that_the_encoder_does_not_know_are_a_theme_only_if_they_are_the_same(default):
    texts = [*SLOW, "Diepzinnig.", "Waanzinnig.", "Flauw.", "Teuer.", "teuer"]
    assert sources_of(default, texts) == [SLOW, ["Teuer.", "teuer"]]


def test_documents_that_all_say_one_thing_have_one_theme(default):
    assert sources_of(default, SLOW) == [SLOW]


def test_a_theme_is_quoted_in_the_wanted_language_or_else_translated():
    summarizer = Summarizer.load(translator="google-t5/t5-small")
    summary = summary_of(summarizer, [*SLOW, TASTY[1], TASTY[1]], to="de")
    quoted, translated = summary.themes
    assert quoted.text == SLOW[2]
    assert translated.typical.text in TASTY
    assert "Essen" in translated.text
    assert summary.text == f"{quoted.text}\n{translated.text}"


def test_a_survey_with_blank_answers_from_the_shell(run, save):
    rows = "".join(f"r{number},{text}\n" for number, text in enumerate(["", *REVIEWS, " "]))
    survey = save("survey.csv", f"id,text\n{rows}")
    result = run("polysumm", "summarize", survey, "--themes", "--format=json")
    assert len(result.stderr.splitlines()) == 1
    assert " 2 " in result.stderr
    (record,) = json.loads(result.stdout)
    assert (record["themes"][2]["count"], record["themes"][2]["sources"]) == (3, ["r1", "r2", "r3"])
    table = run("polysumm", "summarize", survey, "--themes", "--format=csv").stdout
    counts = [row["theme_counts"] for row in csv.DictReader(table.splitlines())]
    assert counts == [*"333155555", *"4444"]
