import zipfile

import docx
import pytest
from docx.oxml import OxmlElement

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


def test_markdown(save):
    opening = (
        " ".join(OPENING)
        .replace("city council", "[city **council**](https://x.org)")
        .replace(" New ", "\nNew ")
    )
    content = f"""---\nauthor: x\n---\n# {TITLE}\n![photo](a.png)\n\n{opening}\n```\ncode()\n```
What comes next\n---\n<!-- a note -->\n\n> {CLOSING}\n\n- one\n- `two`\n\n| a | b |\n|---|---|\n| c | d |\n"""
    assert read(save("a.md", content)) == (TITLE, [*SENTENCES, "one", "two", "a | b", "c | d"])


def test_a_lone_title_is_the_text(save):
    assert read(save("a.md", f"# {TITLE}")) == (TITLE, [TITLE])


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_html_without_menus_and_banners(save, encoding):
    body = BODY.replace("city council", "<a href='/c'>city\n <b>council</b></a>").replace(" New ", "\n New ")
    content = f"""<html><head><title>The Post</title><script>var tracking = "on";</script></head><body>
    <div class="cookie-banner">We use cookies to make this site better for you. Accept them all.</div>
    <nav><a href="/">Home</a> <a href="/sport">Sport</a></nav><article>{body}
    <figure><img src="a.png"><figcaption>The bridge in 1931.</figcaption></figure></article>
    <footer>All rights reserved by the publisher.</footer></body></html>"""
    assert read(save("a.html", content, encoding)) == (TITLE, SENTENCES)


def test_a_short_page_keeps_its_paragraphs_apart(save):
    content = (
        "<title>T</title><nav>Home</nav><h2>Notice</h2><p>We are closed</p><p>Come <i>back</i> soon.</p>"
    )
    assert read(save("a.html", content)) == ("T", ["Notice", "We are closed", "Come back soon."])


def test_docx_with_a_table_and_a_tracked_insertion(tmp_path):
    document = docx.Document()
    document.add_heading(TITLE, 0)
    paragraph = document.add_paragraph(OPENING[0] + " ")
    inserted = OxmlElement("w:ins")
    inserted.append(paragraph.add_run(OPENING[1]).element)
    paragraph._p.append(inserted)
    document.add_heading("What comes next", 1)
    document.add_table(1, 1).cell(0, 0).text = CLOSING
    document.sections[0].header.paragraphs[0].text = "Confidential"
    document.save(tmp_path / "a.docx")
    assert read(tmp_path / "a.docx") == (TITLE, SENTENCES)


def test_a_docx_that_unzips_too_far_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.docx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("word/document.xml", bytes(201_000_000))
    with pytest.raises(PolysummError, match="once unzipped, than the limit of 200 MB"):
        read(tmp_path / "a.docx")


def test_story(save):
    [document] = read_documents(
        save("f0.story", "A one.\n\nA two.\n\n@highlight\n\nFirst\n\n@highlight\n\nSecond\n")
    )
    assert (document.text, document.summary) == ("A one.\n\nA two.", "First\nSecond")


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
