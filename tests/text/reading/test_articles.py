
import pytest

from polysumm.errors import PolysummError
from polysumm.text.reading import read_documents
from polysumm.text.sentences import split_sentences

TITLE = "Council backs the bridge"
OPENING = [
    "The city council voted on Tuesday to rebuild the old harbour bridge, which Mr. Anderson of the New York "
    "Port Authority closed in March.",
    "Work will start next spring and should take two years, according to the well-known café owner who "
    "chairs the committee.",
]
CLOSING = (
    "Residents of the lower town, who now drive twelve miles to reach the market, welcomed the decision."
)
SENTENCES = [*OPENING, "What comes next", CLOSING]
BODY = f"<h1>{TITLE}</h1><p>{' '.join(OPENING)}</p><h2>What comes next</h2><p>{CLOSING}</p>"


def read(path):
    [document] = read_documents(path)
    return document.title, [sentence.text for sentence in split_sentences(document.text, "en")]


@pytest.mark.parametrize("style", ["", "text-align: justify", "columns: 2"])
def test_pdf_is_reflowed_without_running_heads(browser, save, style):
    page = browser.new_page()
    page.set_content(f'<div style="{style}">{BODY * 3}</div>' * 4)
    content = page.pdf(
        format="A5",
        margin=dict.fromkeys(["top", "bottom", "left", "right"], "2cm"),
        display_header_footer=True,
        header_template='<p style="font-size: 9px">The Evening Post</p>',
        footer_template='<p style="font-size: 9px">Page <span class="pageNumber"></span></p>',
    )
    assert read(save("a.pdf", content))[1] == [*SENTENCES, *[TITLE, *SENTENCES] * 11]


def test_a_scanned_pdf_is_named(save, tmp_path):
    from PIL import Image

    Image.new("1", (8, 8)).save(tmp_path / "a.pdf")
    with pytest.raises(PolysummError, match="no text; if it is a scan"):
        read(tmp_path / "a.pdf")


@pytest.mark.parametrize(
    "text",
    [
        "מועצת העיר החליטה ביום שלישי לבנות מחדש את הגשר הישן.",
        "市议会周二投票决定重建这座旧桥。",
    ],
    ids=["he", "zh"],
)
def test_pdf_in_other_scripts(browser, save, text):
    page = browser.new_page()
    page.set_content(f'<p dir="auto">{text}')
    assert read(save("a.pdf", page.pdf()))[1] == [text]


def test_arabic_words_in_a_pdf_read_forwards_but_bring_a_warning(browser, save, caplog):
    text = "هناك استياء بين بعض أعضاء جمعية ويلز الوطنية من الاقتراح بتغيير مسماهم الوظيفي. " * 4
    page = browser.new_page()
    page.set_content(f'<p dir="rtl">{text}')
    assert " ".join(read(save("a.pdf", page.pdf(format="A5")))[1]).startswith(text[:50])
    assert "often garbled" in caplog.text
