from dataclasses import replace

import pytest

from polysumm.readers.documents.builder import Piece, build
from polysumm.readers.groups import group_of
from polysumm.text.document import Document, Kind
from polysumm.text.summary import OutlineEntry, Summary, WrittenSentence
from tests.writers.summaries import (
    FIRST,
    GROUP,
    OUTLINE,
    SECOND,
    TRANSLATED,
    WRITTEN,
    summary_of,
    written,
)

MARKUP = '</span><img src=x onerror="document.title=1"><script>document.title=2</script> {title} &amp; more'
PHONE = {"width": 375, "height": 667}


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


def test_markup_stays_text_in_sources_outlines_and_doubts(show):
    summary = summary_of(group_of([Document(MARKUP, MARKUP)], "all"), [1], [0])
    sentences = (replace(summary.sentences[0], heading=MARKUP),)
    page = show(
        replace(summary, query=MARKUP, sentences=sentences),
        replace(summary, outline=(OutlineEntry(MARKUP, 1, 0, 0, 9, MARKUP, sentences),)),
        replace(summary, written=(WrittenSentence(MARKUP, sentences, (MARKUP,)),)),
    )
    assert page.locator(".query, mark:not(.note *), .heading").all_inner_texts() == [MARKUP] * 3
    assert page.locator("img").count() == 0


def test_blocks_look_like_what_they_are(show):
    pieces = [
        Piece("Floods", Kind.HEADING, 1, page=1),
        Piece("The river rose over", page=1),
        Piece("its banks.", page=2, continues=True),
        Piece("Sandbags", Kind.LIST_ITEM, page=2),
        Piece("Town | 4 m", Kind.TABLE_ROW, page=2),
        Piece("We stay.", Kind.TURN, page=2, time=65, speaker="Ana"),
    ]
    page = show(summary_of(build(pieces, "a"), None, [1]))
    shown = {
        tag: page.locator(f".text {tag}").all_inner_texts() for tag in ("h3", "li", "td", ".turn", ".page")
    }
    assert shown == {
        "h3": ["Floods"],
        "li": ["Sandbags"],
        "td": ["Town", "4 m"],
        ".turn": ["1:05 Ana: We stay."],
        ".page": ["page 1", "page 2"],
    }
    assert page.locator(".text .chosen").all_inner_texts() == ["The river rose over", "its banks."]


def test_a_group_names_its_sources_and_its_query(show):
    page = show(GROUP)
    assert page.locator(".query").inner_text() == "What held?"
    assert page.locator(".source").all_inner_texts() == ["x.txt", "y.pdf"]
    page.get_by_role("slider").press("End")
    assert page.locator("ol .line").all_inner_texts() == ["Dams held.", "Rain fell.", "Roads shut."]
    assert page.locator("ol small").all_inner_texts() == ["y.pdf · page 3 · Dams", "x.txt", "x.txt"]


def test_outlines_written_sentences_and_translations(show):
    page = show(OUTLINE, WRITTEN, TRANSLATED)
    outline, wrote, translated = page.locator("article").all()
    assert page.get_by_role("slider").count() == 0
    assert outline.locator("li").all_inner_texts() == ["Start", "One é.", "Empty", "Three."]
    outline.get_by_text("Empty").click()
    assert page.locator("p:has(:target)").inner_text() == "Three. Four."
    assert wrote.locator("li mark").all_inner_texts() == ["Ann", "3"]
    wrote.get_by_role("link", name="sentence 1").click()
    assert wrote.locator(":target").inner_text() == "One é."
    assert translated.locator("li, .original p").all_inner_texts() == ["Eins.", "Drei.", "One é.", "Three."]
    assert translated.locator(".text").get_attribute("lang") == "en"


@pytest.mark.parametrize("viewport", [{"width": 1280, "height": 800}, PHONE], ids=["desk", "phone"])
def test_a_click_goes_to_the_source_among_a_thousand(show, viewport):
    from playwright.sync_api import expect

    reviews = [Document(f"review {n}", f"Table {n} had {'very ' * (n % 40)}good food.") for n in range(1000)]
    page = show(summary_of(group_of(reviews, "all" * 50), None, [3, 777]), viewport=viewport)
    source = page.locator(".text span", has_text="Table 777 had")
    expect(source).not_to_be_in_viewport()
    page.locator("ol small").last.click()
    expect(source).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"]
    if viewport == PHONE:
        page.get_by_role("link", name="Summary").click()
    expect(page.locator("ol")).to_be_in_viewport()


def test_the_last_of_many_documents_has_its_control_too(show):
    from playwright.sync_api import expect

    last = show(*[SECOND] * 100).locator("article").last
    last.scroll_into_view_if_needed()
    expect(last.locator("output")).to_contain_text("1 sentence")
    last.get_by_role("slider").press("End")
    assert last.locator("li").all_inner_texts() == ["Five.", "Six."]
