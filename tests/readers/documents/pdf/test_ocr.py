import shutil
import struct
import subprocess
from base64 import b64encode

import numpy as np
import pypdfium2
import pytest
from PIL import Image
from rapidfuzz import fuzz

from benchmarks.scanner import scanned_pages, write_pages
from polysumm.errors import PolysummError
from polysumm.readers import ReadOptions, read_documents
from polysumm.readers.documents.pdf.ocr import tesseract
from polysumm.text.document import Kind
from polysumm.text.sentences import sentences_in_blocks

ENGLISH = [
    "The city council voted on Tuesday to rebuild the old harbour bridge, which was closed in March.",
    "Work will start next spring and should take two years, according to the owner of the ferry.",
    "Residents of the lower town, who now drive twelve miles to the market, welcomed the decision.",
]
GERMAN = (
    "Der Stadtrat beschloss am Dienstag, die alte Brücke über den Hafen zu erneuern. Die Bürger müssen "
    "währenddessen größere Umwege fahren, weil auch die Fähre für längere Zeit außer Betrieb ist."
)
RUSSIAN = (
    "Городской совет во вторник решил заново построить старый мост через гавань. Работы начнутся весной "
    "и продлятся два года, а жителям нижнего города пока придётся ездить на рынок в объезд."
)
HINDI = "मंगलवार को संसद में मंत्री ने संविधान के संबंध में अंतिम निर्णय सुनाया और संगठनों ने इसका स्वागत किया। "
REPORT = f"""<h1>The bridge</h1><p>{ENGLISH[0]} {ENGLISH[1]}</p><b>What comes next</b><p>{ENGLISH[2]}</p>"""


@pytest.fixture(scope="module")
def data(run):
    """`data("deu")` skips the test unless Tesseract has that language."""
    if not shutil.which("tesseract"):
        pytest.skip("Tesseract is not installed")
    listed = run("tesseract", "--list-langs").stdout.splitlines()

    def need(*names):
        if missing := set(names) - set(listed):
            pytest.skip(f"Tesseract lacks {missing}")
        return listed

    need("osd", "eng")
    return need


@pytest.fixture
def printed(browser, data, tmp_path):
    def print_pages(*pages):
        page = browser.new_page()
        html = "".join(f'<div style="break-after: page; padding: 30px">{each}</div>' for each in pages)
        page.set_content(f'<body style="font: 13px/1.5 DejaVu Serif, Lohit Devanagari">{html}')
        page.pdf(path=tmp_path / "printed.pdf", width="13cm", height="9cm")
        return tmp_path / "printed.pdf"

    return print_pages


@pytest.fixture
def scanned(printed):
    return lambda *pages: list(scanned_pages(printed(*pages)))


def read(path, **options):
    [document] = read_documents(path, ReadOptions(**options))
    return document


def on_page(document, page):
    return " ".join(document.text[block.start : block.end] for block in document.blocks if block.page == page)


def test_a_scan_has_the_blocks_of_its_original(scanned, tmp_path, caplog):
    document = read(write_pages(scanned(REPORT), tmp_path / "a.jpg"))
    sentences, blocks = sentences_in_blocks(document, "en")
    assert document.title == "The bridge"
    assert [sentence.text for sentence in sentences] == [*ENGLISH[:2], "What comes next", ENGLISH[2]]
    assert [block.kind for block in blocks[1:]] == [Kind.PARAGRAPH, Kind.HEADING, Kind.PARAGRAPH]
    assert not caplog.text


def test_turned_pages_keep_their_numbers(scanned, tmp_path):
    texts = [" ".join(ENGLISH[turn:] + ENGLISH[:turn]) for turn in range(3)]
    turned = [page.rotate(90 * turn, expand=True) for turn, page in enumerate(scanned(*texts), 1)]
    document = read(write_pages(turned, tmp_path / "a.tiff"), language="en")
    assert [block.page for block in document.blocks] == [1, 2, 3]
    assert all(fuzz.ratio(on_page(document, page), text) > 98 for page, text in enumerate(texts, 1))


def test_each_scanned_page_of_a_pdf_is_read_in_its_own_language(data, printed, scanned, tmp_path):
    data("deu", "rus")
    scan = write_pages(scanned(GERMAN, RUSSIAN), tmp_path / "scan.pdf")
    pdf = pypdfium2.PdfDocument(printed(ENGLISH[0]))
    pdf.import_pages(pypdfium2.PdfDocument(scan))
    pdf.save(tmp_path / "a.pdf")
    document = read(tmp_path / "a.pdf")
    assert (on_page(document, 1), on_page(document, 2)) == (ENGLISH[0], GERMAN)
    assert fuzz.ratio(on_page(document, 3), RUSSIAN) > 98


def test_a_strip_tells_the_language_so_that_the_page_is_read_once(data, scanned, tmp_path, monkeypatch):
    data("deu")
    used, recognize = [], tesseract.recognize
    monkeypatch.setattr(
        tesseract,
        "recognize",
        lambda *given: used.append((len(given[0].content), given[1])) or recognize(*given),
    )
    scan = write_pages(
        scanned(f'<div style="font-size: 8px">{" ".join([GERMAN] * 9)}</div>'), tmp_path / "a.pdf"
    )
    assert "größere Umwege" in read(scan).text
    (strip, _), (page, data_used) = used
    assert strip < page / 10
    assert data_used == "deu"


def test_a_stamp_on_a_scan_is_read_once(printed, scanned, tmp_path):
    picture = b64encode(write_pages(scanned(ENGLISH[0]), tmp_path / "a.jpg").read_bytes()).decode()
    page = f'Exhibit 17, filed in 2O24<img width="430" height="240" src="data:image/jpeg;base64,{picture}">'
    assert (
        " ".join(read(printed(page), language="en").text.split()) == f"Exhibit 17, filed in 2O24 {ENGLISH[0]}"
    )


def test_a_script_without_its_data_is_not_summarized(data, scanned, refusal, tmp_path):
    folder = data()[0].split('"')[1]
    for name in "eng", "osd":
        (tmp_path / f"{name}.traineddata").symlink_to(f"{folder}/{name}.traineddata")
    scan = write_pages(scanned(RUSSIAN * 2), tmp_path / "a.png")
    for options in [], ["--language", "ru"]:
        assert "tesseract-ocr-rus" in refusal(
            "polysumm", "text", scan, *options, env={"TESSDATA_PREFIX": tmp_path}
        )


def test_a_line_on_a_nearly_blank_page_is_read(scanned, tmp_path):
    [line], [blank] = scanned(ENGLISH[0]), scanned("")
    page = Image.fromarray(np.vstack([line, *[blank] * 4]))
    assert fuzz.ratio(read(write_pages([page], tmp_path / "a.png"), language="en").text, ENGLISH[0]) > 98


def test_an_illegible_page_is_named(scanned, tmp_path, caplog):
    [page] = scanned(" ".join(ENGLISH))
    smudged = page.resize((page.width // 9, page.height // 9)).resize(page.size)
    document = read(write_pages([page, smudged], tmp_path / "a.pdf"), language="en")
    assert {block.page for block in document.blocks} == {1}
    assert "no text could be read in the pictures on page 2" in caplog.text


def test_garbled_text_is_read_from_its_picture(data, printed):
    data("hin")
    if not subprocess.check_output(["fc-list", "Lohit Devanagari"]):
        pytest.skip("the font is not installed")
    path = printed(HINDI * 2)
    assert "मंगलवार" not in pypdfium2.PdfDocument(path)[0].get_textpage().get_text_range()
    assert fuzz.ratio(read(path, language="hi").text, HINDI * 2) > 97


def test_a_picture_without_text_is_an_error_unless_a_folder_has_it(data, save, tmp_path, caplog):
    Image.fromarray(np.indices((90, 90)).sum(axis=0).astype(np.uint8)).save(tmp_path / "logo.png")
    for path in tmp_path / "logo.png", tmp_path:
        with pytest.raises(PolysummError, match=r"no (text|document) could be read"):
            read(path, language="en")
    save("a.txt", "It held.")
    assert read(tmp_path, language="en").text == "It held."
    assert "skipped" in caplog.text


@pytest.mark.parametrize("suffix", [".png", ".jpg", ".tif"])
def test_a_huge_image_is_refused_by_its_header(tmp_path, monkeypatch, suffix):
    Image.new("L", (1200, 900)).save(path := tmp_path / f"a{suffix}")
    monkeypatch.setattr("polysumm.readers.documents.pdf.ocr.tesseract.MOST_PIXELS", 1_000_000)
    with pytest.raises(PolysummError, match="1,200 by 900 pixels is past the limit"):
        read(path)


def test_a_damaged_image_is_an_error(data, save):
    for content in b"\xff\xd8\xff\xe0", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + struct.pack(">II", 90, 90):
        with pytest.raises(
            PolysummError, match=r"a.png: (the image is damaged|Tesseract cannot read page 1)"
        ):
            read(save("a.png", content), language="en")
