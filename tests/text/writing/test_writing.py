import io
import json

import pytest

from polysumm.text.document import Document
from polysumm.text.sentences import split_sentences
from polysumm.text.summary import ScoredSentence, Summary
from polysumm.text.writing import write_summaries

MARKUP = '</span><img src=x onerror="document.title=1"><script>document.title=2</script> {title} &amp; more'


def summary_of(text, scores, chosen, id="a", language="en", title=None):
    found = zip(split_sentences(text, language), scores, strict=True)
    sentences = [ScoredSentence(n, s.start, s.end, score, s.text) for n, (s, score) in enumerate(found)]
    picked = tuple(sentences[index] for index in chosen)
    ranking = tuple(sorted(sentences, key=lambda sentence: -sentence.score))
    lines = "\n".join(sentence.text for sentence in picked)
    return Summary(Document(id, text, title=title), language, lines, picked, ranking)


FIRST = summary_of("One é. Two.\n\nThree. Four.", [0.5, 0.1, 0.9, 0.3], [0, 2])
SECOND = summary_of("Five. Six.", [0.2, 0.2], [0], id="b")


def written(format, *summaries):
    write_summaries(iter(summaries), format, stream := io.BytesIO())
    return stream.getvalue().decode()


def test_text():
    assert written("text", FIRST) == "One é.\nThree.\n"
    assert written("text", FIRST, SECOND) == "==> a <==\nOne é.\nThree.\n\n==> b <==\nFive.\n"


def test_json_lines():
    abstractive = Summary(Document("c", "Text."), "de", "Neu\u2028.")
    first, last = map(json.loads, written("jsonl", FIRST, abstractive).splitlines())
    assert first == {
        "id": "a",
        "language": "en",
        "summary": "One é.\nThree.",
        "sentences": [
            {"index": 0, "start": 0, "end": 6, "score": 0.5, "text": "One é."},
            {"index": 2, "start": 13, "end": 19, "score": 0.9, "text": "Three."},
        ],
    }
    assert last == {"id": "c", "language": "de", "summary": "Neu\u2028.", "sentences": []}


@pytest.fixture
def show(browser, save):
    """Open the page in Chromium; it must raise no error and fetch nothing."""
    events = []

    def show_page(*summaries, **options):
        page = browser.new_page(**options)
        page.on("pageerror", lambda error: events.append(error))
        page.on("request", lambda request: request.is_navigation_request() or events.append(request.url))
        page.goto(save("page.html", written("html", *summaries)).as_uri())
        return page

    yield show_page
    assert not events


def test_each_document_has_its_own_length_control(show):
    page = show(FIRST, SECOND)
    first, second = page.locator("article").all()
    assert first.locator(".text p").all_inner_texts() == ["One é. Two.", "Three. Four."]
    for key, expected in [
        ("ArrowRight", ["One é.", "Three.", "Four."]),
        ("Home", ["Three."]),
        ("End", ["One é.", "Two.", "Three.", "Four."]),
    ]:
        first.get_by_role("slider").press(key)
        assert first.locator("li").all_inner_texts() == expected
        assert first.locator(".text .chosen").all_inner_texts() == expected
    assert first.locator("output").inner_text() == "4 sentences · 100% of the text"
    assert second.locator("li").all_inner_texts() == ["Five."]


def test_other_sentences_are_shaded_by_score(show):
    page = show(summary_of("One. Two. Three.", [9, 3, 5], [0]))
    colours = page.eval_on_selector_all(
        ".text span", "all => all.map(s => getComputedStyle(s).backgroundColor)"
    )
    low, middle = (float(colour.rstrip(")").split(",")[3]) for colour in colours[1:])
    assert 0 == low < middle < 0.2


@pytest.mark.parametrize("scripts", [True, False])
def test_the_page_starts_from_the_summary_even_if_that_skips_a_rank(show, scripts):
    page = show(summary_of("One. Two. Three.", [3, 2, 1], [0, 2]), java_script_enabled=scripts)
    assert page.locator("li").all_inner_texts() == ["One.", "Three."]
    assert page.locator(".text .chosen").all_inner_texts() == ["One.", "Three."]


def test_markup_stays_text(show):
    extractive = summary_of(MARKUP, [1], [0], id=MARKUP, title=MARKUP)
    for summary in extractive, Summary(extractive.document, "en", MARKUP):
        page = show(summary)
        assert page.title() == MARKUP
        assert page.locator("h1, bdi, li, .text p").all_inner_texts() == [MARKUP] * 4
        assert page.locator("img").count() == 0
        assert page.get_by_role("slider").count() == len(summary.ranking)


def test_right_to_left_even_after_a_latin_name(show):
    page = show(summary_of("BBC قالت إن الوفد وصل أمس. وغادر اليوم.", [1, 0], [0], language="ar"))
    first, second = (span.bounding_box() for span in page.locator(".text span").all())
    assert first["x"] > second["x"]
    assert page.locator("li").evaluate("item => getComputedStyle(item).direction") == "rtl"
