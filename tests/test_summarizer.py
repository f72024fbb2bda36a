"""The API, on the bundled models."""

import pickle
import textwrap
from itertools import islice

import numpy as np
import pytest

from polysumm import PolysummError, Summarizer
from polysumm.evaluation.equal_length import Ranked, equal_length_scores
from polysumm.readers import read_documents
from polysumm.text.words import words


@pytest.fixture(scope="module", params=["default", "fast"])
def summarizer(request):
    return Summarizer.load(request.param)


@pytest.fixture(scope="module")
def articles(sample):
    return {path.name[:2]: path.read_text("utf-8") for path in sorted((sample / "articles").iterdir())}


def test_summaries_are_the_users_own_characters_in_document_order(summarizer, articles):
    for (language, text), summary in zip(
        articles.items(), summarizer.summarize_all(articles.values()), strict=True
    ):
        assert summary.language == language
        assert len(summary.sentences) == 3
        assert sorted(summary.sentences, key=lambda sentence: sentence.start) == list(summary.sentences)
        assert summary.text.split("\n") == [text[each.start : each.end] for each in summary.sentences]


def test_an_anecdote_on_top_does_not_hide_the_sentence_that_sums_up(summarizer, articles):
    assert summarizer.summarize(articles["en"], 1).startswith("A ten-year project")
    assert summarizer.summarize(articles["ru"], 1).startswith("Двенадцать тысяч")


def test_scores_depend_on_no_neighbour_thread_or_copy(summarizer, articles):
    texts = list(articles.values())
    together = [summary.ranking for summary in summarizer.summarize_all(texts * 2)]
    alone = pickle.loads(pickle.dumps(summarizer))
    assert together == [next(alone.summarize_all([text])).ranking for text in texts] * 2


@pytest.mark.parametrize(
    "text",
    [
        "Hi.",
        "no full stop",
        "Stop at </s> or [SEP] or <s> <pad>.",
        "…",
        "短い。",
        "ß" * 900,
        "a " * 450 + "a.",
    ],
)
def test_a_one_sentence_document_is_its_own_summary(summarizer, text):
    assert summarizer.summarize(text) == text


def test_short_sentences_are_kept_when_there_is_room(summarizer):
    sentences = ["No.", "The committee turned the plan down after a debate that lasted all night.", "Why?"]
    assert summarizer.summarize(sentences).split("\n") == sentences


def test_a_sentence_longer_than_the_window_is_printed_whole(summarizer):
    sentence = " ".join(f"word{number}" for number in range(3000))
    assert summarizer.summarize([sentence]) == sentence


def test_bylines_and_captions_come_after_all_the_prose(summarizer, articles):
    cluttered = f"By our science desk\n\n{articles['en']}\n\nPhoto: seagrass in the bay\n\n---"
    assert summarizer.summarize(cluttered, 2) == summarizer.summarize(articles["en"], 2)
    assert summarizer.summarize(cluttered, 16) == summarizer.summarize(articles["en"], 99)


def test_wrapped_text_gives_the_same_summary(summarizer, articles):
    wrapped = "\r\n\r\n".join(
        "\r\n".join(textwrap.wrap(part, 70, break_on_hyphens=False)) for part in articles["de"].split("\n\n")
    )
    assert summarizer.summarize(wrapped) == summarizer.summarize(articles["de"])


def test_the_usual_length_grows_slowly_with_the_text():
    lead = Summarizer.load("lead")
    lengths = [
        len(lead.summarize([f"Line {n}." for n in range(size)]).split("\n")) for size in (40, 500, 10_000)
    ]
    assert lengths == [3, 7, 20]


def test_paths_and_numpy_numbers_are_taken(summarizer, sample, articles):
    (path,) = (sample / "articles").glob("en*")
    assert summarizer.summarize(path, np.int64(2)) == summarizer.summarize(articles["en"], 2)
    with pytest.raises(PolysummError, match="several documents"):
        summarizer.summarize(sample / "en.test.jsonl")


def test_a_summary_shows_as_its_text(summarizer, articles):
    (summary,) = summarizer.summarize_all([articles["en"]])
    assert str(summary) == repr(summary) == summary.text


def test_a_budget_takes_the_most_sentences_that_fit():
    lead, text = Summarizer.load("lead"), "One two three. Four five. Six seven eight. Nine ten."
    assert lead.summarize(text, words=7) == lead.summarize(text, ratio=0.5) == "One two three.\nFour five."
    assert lead.summarize(text, words=1) == lead.summarize(text, 1, words=100) == "One two three."
    assert lead.summarize(text, ratio=1).count("\n") == 3


def test_the_oracle_reads_the_reference():
    record = {"text": "Rain fell. The dam held firm. Birds sang.", "summary": "the dam held"}
    assert Summarizer.load("oracle").summarize(record) == "The dam held firm."


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        (" \n", {}, "no text|empty"),
        ("Text.", {"sentences": 0}, "at least 1"),
        ("Text.", {"ratio": 20}, "at most 1"),
        ("Text.", {"beam": 2}, "for a model that writes"),
        ("Text.", {"query": " ? "}, "a text with a word"),
        (None, {}, "document 1"),
        (__file__, {}, "the name of a file"),
        ("Text.", {"language": "?"}, "not a language code"),
    ],
)
def test_bad_calls_are_explained(summarizer, source, options, message):
    with pytest.raises(PolysummError, match=message):
        summarizer.summarize(source, **options)


@pytest.mark.parametrize(
    ("name", "count", "least"),
    [("news/en", 100, 1), ("news/fr", 150, 1), ("papers/en", 20, 6), ("meetings/en", 8, 3)],
)
def test_the_bundled_models_beat_lead_at_equal_length(summarizer, corpora, name, count, least):
    ours, lead = [], []
    for document in islice(read_documents([corpora / f"{name}.valid.jsonl.gz"]), count):
        (summary,) = summarizer.summarize_all([document], words=len(words(document.summary)))
        texts = [sentence.text for sentence in sorted(summary.ranking, key=lambda sentence: sentence.index)]
        order = [sentence.index for sentence in summary.ranking]
        ours.append(Ranked(texts, order, document.summary, summary.language))
        lead.append(ours[-1]._replace(order=sorted(order)))
    assert equal_length_scores(ours).mean() > equal_length_scores(lead).mean() + least


def test_a_summary_rests_on_the_abstract_where_there_is_one(summarizer, corpora):
    papers = list(islice(read_documents([corpora / "papers/en.valid.jsonl.gz"]), 20))
    summaries = summarizer.summarize_all([f"{paper.summary}\n\n{paper.text}" for paper in papers], 3)
    inside = [
        each.end <= len(paper.summary)
        for paper, own in zip(papers, summaries, strict=True)
        for each in own.sentences
    ]
    assert np.mean(inside) > 0.8


@pytest.mark.parametrize("opening", ["However, the", "He said that the", "Jedoch the", "Однако the"])
def test_a_sentence_that_leans_on_the_one_before_never_comes_alone(summarizer, articles, opening):
    text = articles["en"].replace("A ten-year project", f"{opening} ten-year project")
    assert opening not in summarizer.summarize(text, 1)
    (summary,) = summarizer.summarize_all([text], 4)
    order = [sentence.index for sentence in summary.ranking]
    assert order.index(1) < order.index(2)


def test_a_model_refuses_an_option_that_it_does_not_follow():
    with pytest.raises(PolysummError, match="--themes"):
        Summarizer.load("lead").summarize(["It rained.", "It snowed."], themes=True)
