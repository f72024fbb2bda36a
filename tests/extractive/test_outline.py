import pytest

from polysumm import Summarizer
from polysumm.readers import read_documents
from polysumm.text.words import words

REPORT = """The town's report covers its bridge and its school.

# The bridge

The bridge was closed in May. Lorries now take the ring road.

## Its cost

Repairs will cost two million euros. The region pays half.

## Its future

A new bridge is planned for 2040. Nobody has designed it yet.

# The school

The school has 300 pupils. Its roof leaks in winter. A new roof is ordered.
"""


@pytest.fixture(scope="module")
def lead():
    return Summarizer.load("lead")


def entries(summarizer, text, *limit, **options):
    (summary,) = summarizer.summarize_all([text], *limit, outline=True, **options)
    return [(entry.heading, entry.level, entry.text) for entry in summary.outline]


def test_each_heading_has_a_summary_of_its_own_part(lead):
    assert entries(lead, REPORT) == [
        (None, 1, "The town's report covers its bridge and its school."),
        ("The bridge", 1, "The bridge was closed in May."),
        ("Its cost", 2, "Repairs will cost two million euros."),
        ("Its future", 2, "A new bridge is planned for 2040."),
        ("The school", 1, "The school has 300 pupils."),
    ]
    assert "\n\nIts cost\nRepairs will" in lead.summarize(REPORT, outline=True)


def test_a_tight_limit_leaves_out_the_lower_headings_and_serves_the_longest_parts(lead):
    assert entries(lead, REPORT, 2) == [
        (None, 1, ""),
        ("The bridge", 1, "The bridge was closed in May."),
        ("The school", 1, "The school has 300 pupils."),
    ]


@pytest.mark.parametrize("limit", [12, 20, 35, 60])
def test_a_word_limit_holds_with_the_headings(lead, limit):
    assert limit / 2 < len(words(lead.summarize(REPORT, words=limit, outline=True))) <= limit


@pytest.mark.parametrize("language", ["en", "de", "zh"])
def test_a_text_without_headings_is_divided_where_its_topic_changes(lead, sample, language):
    texts = [each.text for each in read_documents([sample / f"{language}.test.jsonl"])]
    text = "\n\n".join(texts)
    (summary,) = lead.summarize_all([text], outline=True)
    assert [entry.start for entry in summary.outline] == [text.index(each) for each in texts]


def test_each_source_of_a_group_is_a_part(lead):
    group = {"documents": [{"id": "a", "text": "One. Two."}, "", {"title": "Floods", "text": "Three. Four."}]}
    assert entries(lead, group) == [("a", 1, "One."), ("Floods", 1, "Three.")]


def test_a_heading_with_no_prose_below_it_is_left_out(lead):
    text = f"{REPORT}\n# Tables\n\n| a | b |\n|---|---|\n| 1 | 2 |\n"
    assert entries(lead, text) == entries(lead, REPORT)


def test_a_word_limit_holds_for_a_group_of_any_size(lead):
    reviews = [f"Review {number} says that the soup was cold." for number in range(300)]
    assert 20 < len(words(lead.summarize(reviews, words=40, combine=True, outline=True))) <= 40


def test_with_a_query_only_the_parts_that_bear_on_it_are_shown(caplog):
    found = entries(Summarizer.load("fast"), REPORT, 1, query="What do the repairs cost?")
    assert found == [("Its cost", 2, "Repairs will cost two million euros.")]
    assert not caplog.text


def test_a_tight_limit_serves_the_introduction_and_the_conclusion_first(lead):
    text = (
        f"# 1 Introduction\n\nThe town has grown.\n\n{REPORT.partition('.')[2]}\n# 4. Fazit\n\nAll is well.\n"
    )
    assert [heading for heading, _, own in entries(lead, text, 3) if own] == [
        "1 Introduction",
        "The bridge",
        "4. Fazit",
    ]


def test_a_part_without_a_heading_is_labelled_by_key_words_and_its_time(lead, sample, tmp_path):
    texts = [each.text for each in read_documents([sample / "en.train.jsonl"])][:2]
    cues = (
        f"{n}\n00:0{n}:05,000 --> 00:0{n}:55,000\n{' '.join(text.split())}\n"
        for n, text in enumerate(texts, 1)
    )
    (tmp_path / "talk.srt").write_text("\n".join(cues))
    first, second = (heading for heading, *_ in entries(lead, tmp_path / "talk.srt"))
    assert "bridge" in first and "bridge" not in second
    assert (first[-7:], second[-7:], first.count(",")) == (" (1:05)", " (2:05)", 2)
