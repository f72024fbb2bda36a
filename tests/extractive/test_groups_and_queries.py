"""--combine and --query, on the bundled models."""

import json
from itertools import permutations

import pytest

from polysumm import PolysummError, Summarizer
from polysumm.readers import read_documents, read_lines

REPORTS = [
    "A storm closed the harbour on Monday, and all ferries were cancelled. The zoo has a new giraffe.",
    "The opera sells tickets in June. All ferries were cancelled on Monday as a storm closed the harbour.",
    "The harbour was closed by a storm on Monday, so ferries were cancelled. Fishermen expect heavy losses.",
]


@pytest.fixture(scope="module")
def default():
    return Summarizer.load()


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


def test_a_query_finds_its_subject_alone_or_in_a_group(summarizer, sample):
    texts = texts_of(sample, "en")
    mixed = [*texts[1:6], texts[0], *texts[6:]]
    for inputs in ({"text": "\n\n".join(mixed)}, {"documents": mixed}):
        assert summarizer.summarize(inputs, 1) not in texts[0]
        summary = summarizer.summarize(inputs, 2, query="How was the bridge repaired?")
        assert all(line in texts[0] for line in summary.split("\n"))
        assert summary == summarizer.summarize(inputs | {"query": "How was the bridge repaired?"}, 2)


def test_a_query_may_be_in_another_language(default, sample):
    texts = texts_of(sample, "en")
    text = "\n\n".join([*texts[1:6], texts[0], *texts[6:]])
    assert default.summarize(text, 1) not in texts[0]
    for query in ("Wie wurde die Brücke repariert?", "Как ремонтировали мост?", "旧桥是怎么修好的？"):
        assert default.summarize(text, 1, query=query) in texts[0]


def test_fast_says_when_it_cannot_follow_a_query(sample, caplog):
    Summarizer.load("fast").summarize(texts_of(sample, "en")[0], query="旧桥为什么关闭？")
    assert "no word of the query" in caplog.text


def test_a_baseline_refuses_a_query_but_reads_a_record_that_has_one():
    lead = Summarizer.load("lead")
    assert lead.summarize({"text": "One. Two.", "query": "two"}, 1) == "One."
    with pytest.raises(PolysummError, match="cannot follow --query"):
        lead.summarize("One. Two.", query="two")


def test_translations_of_one_sentence_are_not_both_taken(default, sample):
    versions = [texts_of(sample, language)[0] for language in ("en", "de", "fr")]
    (summary,) = default.summarize_all(versions, 3, combine=True)
    assert len({sentence.index for sentence in summary.sentences}) == 3


@pytest.mark.parametrize(("asked_in", "written_in"), [("en", "zh"), ("de", "ar"), ("ja", "tr"), ("ru", "hi")])
def test_ntrex_headlines_find_their_articles_across_languages(default, corpora, asked_in, written_in):
    def articles(language):
        lines, ids = (read_lines(corpora / "ntrex" / f"{name}.txt.gz") for name in (language, "document_ids"))
        grouped = {}
        for id, line in zip(ids, lines, strict=True):
            grouped.setdefault(id, []).append(line.strip())
        return list(grouped.values())[:9]  # the tenth is about the same event as the eighth

    bodies = [lines[1:9] for lines in articles(written_in)]
    text = [line for body in bodies for line in body]
    found = [
        default.summarize(text, 1, query=lines[0]) in body
        for lines, body in zip(articles(asked_in), bodies, strict=True)
    ]
    assert sum(found) >= 6  # by chance, one


def test_each_sentence_carries_its_source_heading_and_time(run, tmp_path):
    (tmp_path / "notes.md").write_text("Welcome to these notes.\n\n## The dam\n\nThe dam held all night.\n")
    (tmp_path / "talk.srt").write_text("1\n00:01:05,000 --> 00:01:08,000\nSchools stay shut today.\n")
    output = run("polysumm", "summarize", tmp_path, "--combine", "--model=fast", "--format=jsonl").stdout
    sentences = {each["text"]: each for each in json.loads(output)["sentences"]}
    dam, schools = sentences["The dam held all night."], sentences["Schools stay shut today."]
    assert (dam["document"], dam["source"], dam["heading"]) == (0, "notes.md", "The dam")
    assert (schools["document"], schools["source"], schools["time"]) == (1, "talk.srt", 65)
