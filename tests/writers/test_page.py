from dataclasses import replace

import pytest

from polysumm.readers.documents.builder import Piece, build
from polysumm.readers.groups import group_of
from polysumm.text.document import Document, Kind
from polysumm.text.summary import OutlineEntry, Summary, Theme, WrittenSentence
from tests.writers.summaries import (
    ANSWER,
    FIRST,
    GROUP,
    MINUTES,
    OUTLINE,
    SECOND,
    THEMES,
    TRANSLATED,
    UNANSWERED,
    WRITTEN,
    summary_of,
    with_themes,
    written,
)

MARKUP = '</span><img src=x onerror="document.title=1"><script>document.title=2</script> {title} &amp; more'
PHONE = {"width": 375, "height": 667}


@pytest.fixture
def show(browser, save):
    """Open the page in Chromium; it must raise no error and fetch nothing."""
    events, pages = [], []

    def show_page(*summaries, warnings=(), **options):
        page = browser.new_page(**options)
        pages.append(page)
        page.on("pageerror", lambda error: events.append(error))
        page.on("request", lambda request: request.is_navigation_request() or events.append(request.url))
        page.goto(save("page.html", written("html", *summaries, warnings=warnings)).as_uri())
        return page

    yield show_page
    for page in pages:
        page.close()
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
        assert page.locator("h1, header bdi:first-child, li, .text p").all_inner_texts() == [MARKUP] * 4
        assert page.locator("img").count() == 0
        assert page.get_by_role("slider").count() == 0  # it could not move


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
        replace(summary, themes=[Theme(MARKUP, (MARKUP,), sentences[0], sentences)]),
        summary_of(Document(MARKUP, f"Yes. {MARKUP}", columns=(("text", MARKUP),)), None, [0]),
        warnings=[MARKUP],
    )
    shown = page.locator(".warnings p, .query, li mark, .heading, .theme .line, .theme a")
    assert shown.all_text_contents() == [MARKUP] * 6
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
    assert wrote.locator(".current").inner_text() == "One é."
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


def test_an_index_leads_to_each_document_and_back(show):
    from playwright.sync_api import expect

    long = "\n\n".join(f"Line {number} is here." for number in range(100))
    page = show(*(summary_of(long, None, range(5), id=f"file {number}") for number in range(30)))
    row = page.get_by_role("row", name="file 25")
    assert row.locator("p:visible").count() == 3
    row.get_by_text("2 more lines").click()
    assert row.locator("p:visible").count() == 5
    row.get_by_role("link").click()
    expect(page.get_by_role("heading", name="file 25")).to_be_in_viewport()
    page.locator("article").nth(25).get_by_role("link", name="Index").click()
    expect(row).to_be_in_viewport()


def test_short_rows_are_a_table_and_only_a_long_one_has_a_card(show):
    texts = ["Good soup.", "We came. It was slow.", "It went on. " * 60]
    records = [
        Document(str(n), text, columns=(("text", text),), file="r.csv") for n, text in enumerate(texts)
    ]
    page = show(*(summary_of(record, None, [0]) for record in records))
    assert [row.locator("th, td").all_text_contents() for row in page.get_by_role("row").all()] == [
        ["Document", "Summary", "Whole text"],
        ["r.csv:0", "Good soup.", ""],
        ["r.csv:1", "We came.", "We came. It was slow."],
        ["r.csv:2", "It went on.", ""],
    ]
    assert page.locator("article h1").all_inner_texts() == ["r.csv:2"]


def test_the_index_has_a_shared_query_once_and_others_in_a_column(show):
    page = show(ANSWER, UNANSWERED)
    assert page.locator(".index").get_by_text("Which?").count() == 1
    assert page.get_by_role("row", name="Nothing in the text").count() == 1
    page = show(ANSWER, replace(ANSWER, query="Why?"))
    assert page.locator(".index td:nth-child(2)").all_inner_texts() == ["Which?", "Why?"]


def test_copy_keeps_sources_heading_marks_and_remarks(show):
    page = show(GROUP, OUTLINE, UNANSWERED, THEMES, permissions=["clipboard-read", "clipboard-write"])
    page.get_by_role("slider", name="Length of the summary").first.press("End")
    copied = []
    for article in page.locator("article").all():
        article.get_by_role("button").click()
        article.get_by_text("Copied").wait_for()
        copied.append(page.evaluate("navigator.clipboard.readText()") + "\n")
    assert copied[0] == "Dams held. [y.pdf · page 3 · Dams]\nRain fell. [x.txt]\nRoads shut. [x.txt]\n"
    assert copied[1:] == [written("text", summary) for summary in (OUTLINE, UNANSWERED, THEMES)]


def test_a_clicked_sentence_is_marked_whole_until_the_control_removes_it(show):
    pieces = [Piece("Rain fell. The river rose over", page=1), Piece("its banks.", page=2, continues=True)]
    page = show(summary_of(build(pieces, "a"), [1, 0], [0, 1]))
    page.add_style_tag(content=".text span { transition: none }")

    def colours():
        script = "all => all.map(span => getComputedStyle(span).backgroundColor)"
        return page.eval_on_selector_all(".text span", script)

    page.get_by_role("link", name="The river").click()
    other, first_piece, second_piece = colours()
    assert other != first_piece == second_piece
    page.get_by_role("slider").press("Home")
    assert colours() == [other, *["rgba(64, 130, 214, 0)"] * 2]


def test_on_a_phone_the_way_back_leads_to_the_line_that_was_tapped(show):
    from playwright.sync_api import expect

    text = "\n\n".join(f"Line {number} is here." for number in range(200))
    page = show(summary_of(text, None, range(0, 200, 4)), viewport=PHONE)
    line = page.get_by_role("link", name="Line 120 is")
    line.click()
    expect(line).not_to_be_in_viewport()
    page.get_by_role("link", name="Summary").click()
    expect(line).to_be_in_viewport()


def test_an_outline_is_indented(show):
    entries = [replace(OUTLINE.outline[0], level=level) for level in (2, 3, 2)]
    page = show(replace(OUTLINE, outline=tuple(entries)))
    lefts = [item.bounding_box()["x"] for item in page.locator("li").all()]
    assert lefts[0] == lefts[1] == lefts[4] < lefts[2] == lefts[3]


def test_print_is_dark_on_white_even_from_a_dark_screen(show):
    page = show(FIRST, color_scheme="dark")
    colours = (
        "line => [getComputedStyle(line).color, getComputedStyle(line.closest('aside')).backgroundColor]"
    )
    assert page.locator("li").first.evaluate(colours) == ["rgb(232, 230, 225)", "rgb(29, 33, 40)"]
    page.emulate_media(media="print")
    assert page.locator("li").first.evaluate(colours) == ["rgb(0, 0, 0)", "rgb(255, 255, 255)"]
    assert page.get_by_role("slider").count() == 0


def test_what_was_added_to_a_text_is_shown_as_such(show):
    pieces = [
        Piece("External mail.", Kind.NOTICE),
        Piece("We agree."),
        Piece("| 2023 | 2024", Kind.TABLE_ROW),
        Piece("Fees | | 7", Kind.TABLE_ROW),
        Piece("Total | 0 | 7", Kind.TOTAL),
        Piece("Ana Ruiz\nSales", Kind.SIGNATURE),
        Piece("Do you agree?", Kind.QUOTED_REPLY),
    ]
    page = show(summary_of(build(pieces, "a"), None, [1]))
    assert [each.locator("small, p").all_inner_texts() for each in page.locator(".added").all()] == [
        ["Notice", "External mail."],
        ["Signature", "Ana Ruiz\nSales"],
        ["Quoted message", "Do you agree?"],
    ]
    cells = [row.locator("td").all_inner_texts() for row in page.locator(".text table").locator("tr").all()]
    assert cells == [["", "2023", "2024"], ["Fees", "", "7"], ["Total", "0", "7"]]
    assert page.locator(".total td").first.inner_text() == "Total"


def test_a_tables_border_is_no_empty_cell(show):
    page = show(summary_of("Rain fell.\n\n| Town | Height |\n|---|---|\n| Ely | 4 m |", None, [0]))
    assert page.locator(".text td").all_inner_texts() == ["Town", "Height", "Ely", "4 m"]


def test_an_answer_stays_first_when_the_summary_grows(show):
    page = show(replace(summary_of("One. Two. Three.", [2, 1, 3], [2]), query="Which?"))
    page.get_by_role("slider").press("End")
    assert page.locator("li").all_inner_texts() == ["Three.", "One.", "Two."]


def test_minutes_have_headings_paragraphs_and_bullets(show):
    page = show(MINUTES)
    assert page.locator("li.heading").all_inner_texts() == ["Overview", "Decisions"]
    assert page.locator("li.heading a").count() == 0
    assert page.locator("li.body").inner_text() == "They met. Ann came.\nBased on 1:05, 2:10"
    assert page.locator("li.bullet").all_inner_texts() == ["Buy it. Soon.\nBased on 2:10", "Sell none."]
    page.get_by_role("link", name="Ann came.").click()
    assert page.locator(".current").inner_text() == "Three."


@pytest.mark.parametrize("viewport", [{"width": 1280, "height": 800}, PHONE], ids=["desk", "phone"])
def test_a_theme_is_a_bar_that_opens_its_sources(show, viewport):
    from playwright.sync_api import expect

    remarks = ["was slow", "had soup", "was slow", "is red"]
    reviews = [f"Table {number} {remarks[number % 4]}." for number in range(1000)]
    page = show(with_themes(reviews, ["slow", "soup"]), viewport=viewport)
    slow, soup = (bar.bounding_box()["width"] for bar in page.locator(".bar").all())
    assert slow == pytest.approx(2 * soup, abs=1)
    assert page.locator(".theme summary small").all_inner_texts() == [
        "500 documents · 50%",
        "250 documents · 25%",
    ]
    for entry, review in (
        ("Table 998 was slow.", "Table 776 was"),
        ("these themes: 250 of 1,000", "Table 3 is"),
    ):
        link = page.locator("ol a", has_text=review)
        expect(link).to_be_hidden()
        page.locator("ol summary", has_text=entry).click()
        link.click()
        expect(page.locator(".text p", has_text=review)).to_be_in_viewport()
        if viewport == PHONE:
            page.get_by_role("link", name="Themes").click()
        expect(link).to_be_in_viewport()
