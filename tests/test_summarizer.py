"""The API, on the bundled model."""

import random
import textwrap

import pytest

from polysumm import PolysummError, Summarizer, rouge
from polysumm.text.reading import read_documents
from polysumm.text.words import words


@pytest.fixture(scope="module")
def summarizer():
    return Summarizer.load()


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


def test_scores_depend_on_no_neighbour_thread_count_or_run(summarizer, articles):
    texts = list(articles.values())
    together = [summary.ranking for summary in summarizer.summarize_all(texts * 2)]
    alone = Summarizer.load(threads=1)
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


def test_bylines_and_captions_change_nothing(summarizer, articles):
    cluttered = f"By our science desk\n\n{articles['en']}\n\nPhoto: seagrass in the bay\n\n---"
    assert summarizer.summarize(cluttered, 5) == summarizer.summarize(articles["en"], 5)


def test_wrapped_text_gives_the_same_summary(summarizer, articles):
    wrapped = "\r\n\r\n".join(
        "\r\n".join(textwrap.wrap(part, 70, break_on_hyphens=False)) for part in articles["de"].split("\n\n")
    )
    assert summarizer.summarize(wrapped) == summarizer.summarize(articles["de"])


def test_a_long_text_is_drawn_on_as_a_whole(summarizer, articles):
    rng, vocabulary = random.Random(0), words(articles["en"])
    sentences = [" ".join(rng.choices(vocabulary, k=12)) + "." for _ in range(320)]
    (summary,) = summarizer.summarize_all([sentences], 4)
    assert [sentence.index // 80 for sentence in summary.sentences] == [0, 1, 2, 3]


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
        ("Text.", {"to": "de"}, "only a MultiSumm model"),
        ("Text.", {"language": "?"}, "not a language code"),
    ],
)
def test_bad_calls_are_explained(summarizer, source, options, message):
    with pytest.raises(PolysummError, match=message):
        summarizer.summarize(source, **options)


@pytest.mark.parametrize(("language", "count"), [("en", 3), ("fr", 1)])
def test_the_bundled_model_beats_lead_on_real_news(summarizer, corpora, language, count):
    documents = list(read_documents([corpora / "news" / f"{language}.valid.jsonl.gz"]))[:150]

    def lsum(model):
        pairs = [
            (each.text, each.document.summary, language) for each in model.summarize_all(documents, count)
        ]
        return rouge.score_all(pairs)[:, 3, 2].mean()

    assert lsum(summarizer) > lsum(Summarizer.load("lead")) + 1
