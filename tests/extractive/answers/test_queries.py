"""--query on prose and on groups, with the bundled models."""

import pickle
from itertools import permutations

import pytest

from polysumm import PolysummError, Summarizer
from polysumm.encoders.embedding import Retriever
from polysumm.extractive.answers import search
from polysumm.extractive.bundled.joining import JoinedRanker
from polysumm.readers import read_documents, read_lines

REPORT = """\
Welcome to our call on the results for the third quarter. Thank you all for joining us today.
We opened two shops in Porto, and sales there have been better than we hoped.
Earnings per share were $1.14, up from $0.97 a year ago.
The budget for next year is still being discussed. Marketing has asked for a larger share of the budget.
The board would rather spend the money on a new warehouse. A decision on the budget is due in March.
Our founder, Ida Berg, will retire at the end of the year. That concludes my remarks.
"""


def texts_of(sample, language):
    return [each.text for each in read_documents([sample / f"{language}.train.jsonl"])]


def test_with_no_limit_a_plain_question_gets_its_answer_and_no_more(summarizer):
    answer = summarizer.summarize(REPORT, query="What were the earnings per share?")
    assert answer == "Earnings per share were $1.14, up from $0.97 a year ago."


@pytest.mark.parametrize("limit", [{"sentences": 3}, {"words": 40}])
def test_the_answer_comes_first_within_a_limit(summarizer, limit):
    (summary,) = summarizer.summarize_all([REPORT], query="When will the founder retire?", **limit)
    assert summary.sentences[0] == summary.ranking[0]
    assert summary.text.startswith("Our founder, Ida Berg")
    assert len(summary.sentences) > 1
    assert len(summary.text.split()) <= limit.get("words", 99)
    assert sorted(each.index for each in summary.ranking) == list(range(10))


@pytest.mark.parametrize("limit", [{"sentences": 4}, {"words": 60}])
def test_a_roomy_limit_is_filled_with_a_summary_in_the_texts_order(default, limit):
    (summary,) = default.summarize_all([REPORT], query="When will the founder retire?", **limit)
    answer, *rest = summary.sentences
    assert answer.text.startswith("Our founder, Ida Berg")
    assert len(rest) >= 3
    assert rest == sorted(rest, key=lambda sentence: sentence.index)


def test_a_sentence_that_only_announces_the_answer_is_followed_by_it(default, sample):
    answer = default.summarize(sample / "articles/en-seagrass.txt", query="Who is unhappy, and why?")
    assert "Sailors may no longer drop anchor" in answer


@pytest.mark.parametrize("query", ["Who is leaving the firm?", "Wer geht in den Ruhestand?", "谁要退休了？"])
def test_an_answer_need_share_no_word_with_the_question(default, query):
    (summary,) = default.summarize_all([REPORT], 1, query=query)
    assert summary.answered
    assert "Ida Berg" in summary.text


def test_a_broad_query_gets_a_summary_of_its_subject(summarizer):
    (summary,) = summarizer.summarize_all([REPORT], query="Summarize the discussion of the budget")
    assert summary.answered
    assert len(summary.sentences) == 3
    assert summary.text.count("budget") >= 2


def test_a_query_without_a_subject_is_answered_by_any_text(default):
    (summary,) = default.summarize_all([REPORT], query="Summarize the main points")
    assert (summary.answered, len(summary.sentences)) == (True, 3)


@pytest.mark.parametrize("outline", [False, True])
def test_a_question_on_another_subject_gets_the_nearest_passages_as_such(summarizer, outline):
    (summary,) = summarizer.summarize_all([REPORT], query="Why do volcanoes erupt?", outline=outline)
    assert (summary.answered, len(summary.sentences)) == (False, 3)


@pytest.mark.parametrize(
    ("query", "answered"),
    [
        ("volcanoes", False),
        ("Why do volcanoes erupt?", False),
        ("谁要退休了？", True),
        ("Wer verlässt bald die Firma?", True),
    ],
)
def test_fast_says_once_that_it_goes_by_words_and_does_not_judge_another_language(caplog, query, answered):
    summaries = Summarizer.load("fast").summarize_all([REPORT, REPORT], query=query)
    assert [summary.answered for summary in summaries] == [answered, answered]
    assert caplog.text.count("by its words") == 1


def test_a_plain_question_needs_no_summary_and_a_further_one_no_new_vectors(monkeypatch):
    read, vectors = [], Retriever.vectors
    monkeypatch.setattr(Retriever, "vectors", lambda self, texts: read.extend(texts) or vectors(self, texts))
    monkeypatch.delattr(JoinedRanker, "corrected")
    summarizer = Summarizer.load()
    for query in ("Who will retire?", "Where are the new shops?"):
        summarizer.summarize(REPORT, query=query)
    assert len(read) == 10 + 2
    assert b"Porto" not in pickle.dumps(summarizer)


def test_neither_threads_nor_other_documents_change_a_score(default, sample):
    query, others = "Where are the new shops?", texts_of(sample, "en")[:2]
    (alone,) = Summarizer.load(threads=3).summarize_all([REPORT], query=query)
    *_, after_others = default.summarize_all([*others, REPORT], query=query)
    assert alone.ranking == after_others.ranking


def test_in_a_group_an_answer_is_given_once_whatever_the_order(summarizer):
    sources = ["The ferry leaves at noon. Dogs are welcome.", "The ferry leaves at noon.", "Tickets cost $4."]
    query = "When does the ferry leave?"
    (answer,) = {summarizer.summarize(order, 3, combine=True, query=query) for order in permutations(sources)}
    assert answer.startswith("The ferry leaves at noon.")
    assert answer.count("noon") == 1


def test_an_answer_is_not_repeated_in_another_language(default):
    sources = [
        {"language": "en", "text": "The old bridge was closed in March because of cracks. Shops lost trade."},
        {"language": "de", "text": "Die alte Brücke wurde im März wegen Rissen gesperrt. Es fährt ein Bus."},
    ]
    answer = default.summarize(sources, 2, combine=True, query="Why was the bridge closed?")
    assert ("cracks" in answer) != ("Rissen" in answer)


def test_of_a_very_long_text_only_the_likeliest_sentences_are_read(default, sample, monkeypatch):
    monkeypatch.setattr(search, "MOST_RETRIEVED", 8)
    text = "\n\n".join([*texts_of(sample, "en")[:6], REPORT])
    assert "$1.14" in default.summarize(text, 1, query="Wie hoch war der Gewinn pro Aktie?")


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


def test_a_baseline_refuses_a_query_but_reads_a_record_that_has_one():
    lead = Summarizer.load("lead")
    assert lead.summarize({"text": "One. Two.", "query": "two"}, 1) == "One."
    with pytest.raises(PolysummError, match="cannot follow --query"):
        lead.summarize("One. Two.", query="two")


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
