"""The inputs in each file format. Timed processes must not import this, or its libraries count as theirs."""

import csv
import ctypes
import subprocess
from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path
from textwrap import wrap
from zipfile import ZIP_DEFLATED, ZipFile

import docx
import pandas
import pypdfium2

from benchmarks.scanner import scanned_pages, write_pages
from polysumm.support.parallel import chunks_of

_MAIL_HEADER = "From: a@example.org\nSubject: News\nContent-Type: text/plain; charset=utf-8\n\n"
_OPEN_DOCUMENT = """<office:document xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0"
xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0">
<office:body><office:text>{}</office:text></office:body></office:document>"""
_LINES_ON_A_PAGE, _LINES_ON_A_SLIDE = 50, 6
_OFFICE = "http://schemas.openxmlformats.org"
_RELATION = f"{_OFFICE}/officeDocument/2006/relationships"
_SLIDE = f"""<sld xmlns="{_OFFICE}/presentationml/2006/main" xmlns:a="{_OFFICE}/drawingml/2006/main">
<cSld><spTree><sp><nvSpPr><cNvPr id="1" name="text"/><cNvSpPr/><nvPr><ph type="body"/></nvPr></nvSpPr>
<spPr/><txBody>{{}}</txBody></sp></spTree></cSld></sld>"""


def write_tables(corpus: Path) -> Iterator[Path]:
    frame = pandas.read_json(corpus, lines=True)
    frame.to_csv(corpus.with_suffix(".csv"), index=False)
    frame.to_parquet(corpus.with_suffix(".parquet"))
    mailbox = "".join(f"From a@example.org\n{_MAIL_HEADER}{text}\n\n" for text in frame.text)
    corpus.with_suffix(".mbox").write_text(mailbox, "utf-8")
    _write_workbook([frame.columns, *frame.fillna("").to_numpy()], corpus.with_suffix(".xlsx"))
    return map(corpus.with_suffix, (".jsonl", ".csv", ".xlsx", ".parquet", ".mbox"))


def fill_in_ranks(sheet: Path) -> Path:
    with sheet.open(encoding="utf-8-sig", newline="") as empty:
        rows = [row | {"rank": 1 + number % 2} for number, row in enumerate(csv.DictReader(empty))]
    pandas.DataFrame(rows).to_csv(sheet, index=False)
    return sheet


def write_formats(book: Path) -> Iterator[Path]:
    """The book in each format that can be written without another program."""
    paragraphs = [" ".join(each.split()) for each in book.read_text("utf-8").split("\n") if each.strip()]
    markup = "".join(f"<p>{escape(each)}</p>" for each in paragraphs)
    cues = (
        f"{number}\n{_clock(number)} --> {_clock(number + 1)}\n{line}\n"
        for number, line in enumerate(wrap(" ".join(paragraphs), 80), 1)
    )
    texts = {
        ".md": "\n\n".join(paragraphs),
        ".html": f"<html><body><article>{markup}</article></body></html>",
        ".srt": "\n".join(cues),
        ".eml": _MAIL_HEADER + "\n\n".join(paragraphs),
        ".fodt": _OPEN_DOCUMENT.format(markup.replace("p>", "text:p>")),
    }
    for suffix, text in texts.items():
        book.with_suffix(suffix).write_text(text, "utf-8")
        yield book.with_suffix(suffix)
    word = docx.Document()
    for paragraph in paragraphs:
        word.add_paragraph(paragraph)
    word.save(str(book.with_suffix(".docx")))
    yield book.with_suffix(".docx")
    yield _write_slides(paragraphs, book.with_suffix(".pptx"))
    yield _write_epub(texts[".html"], book.with_suffix(".epub"))
    yield _write_pdf(paragraphs, book.with_suffix(".pdf"))


def write_scan(text: Path) -> Path:
    pdf = _write_pdf(text.read_text("utf-8").splitlines(), text.with_suffix(".pdf"))
    return write_pages(list(scanned_pages(pdf)), text.with_suffix(".tiff"))


def write_recording(text: Path) -> Path:
    """In English, at 150 words a minute."""
    subprocess.run(["espeak-ng", "-s", "150", "-f", text, "-w", text.with_suffix(".wav")], check=True)
    return text.with_suffix(".wav")


def _write_workbook(rows: list[Sequence[str]], path: Path) -> Path:
    cells = ("".join(f'<c t="inlineStr"><is><t>{escape(cell)}</t></is></c>' for cell in row) for row in rows)
    sheet = f"<worksheet><sheetData>{''.join(f'<row>{row}</row>' for row in cells)}</sheetData></worksheet>"
    sheets = '<sheets><sheet name="news" sheetId="1" r:id="r0"/></sheets>'
    return _write_office(path, "xl", "workbook", sheets, "worksheet", [sheet])


def _write_slides(paragraphs: list[str], path: Path) -> Path:
    lines = (f"<a:p><a:r><a:t>{escape(line)}</a:t></a:r></a:p>" for line in wrap(" ".join(paragraphs), 80))
    slides = [_SLIDE.format("".join(own)) for own in chunks_of(lines, _LINES_ON_A_SLIDE)]
    ids = "".join(f'<sldId r:id="r{number}"/>' for number in range(len(slides)))
    return _write_office(path, "ppt", "presentation", f"<sldIdLst>{ids}</sldIdLst>", "slide", slides)


def _write_office(path: Path, folder: str, main: str, content: str, kind: str, parts: list[str]) -> Path:
    """A package whose main part refers to the others as r0, r1 and so on."""
    names = [f"{kind}s/{number}.xml" for number in range(len(parts))]
    with ZipFile(path, "w", ZIP_DEFLATED) as package:
        package.writestr("_rels/.rels", _relations("officeDocument", [f"{folder}/{main}.xml"]))
        package.writestr(f"{folder}/{main}.xml", f'<{main} xmlns:r="{_RELATION}">{content}</{main}>')
        package.writestr(f"{folder}/_rels/{main}.xml.rels", _relations(kind, names))
        for name, part in zip(names, parts, strict=True):
            package.writestr(f"{folder}/{name}", part)
    return path


def _relations(kind: str, targets: list[str]) -> str:
    entries = (
        f'<Relationship Id="r{number}" Type="{_RELATION}/{kind}" Target="{target}"/>'
        for number, target in enumerate(targets)
    )
    return f'<Relationships xmlns="{_OFFICE}/package/2006/relationships">{"".join(entries)}</Relationships>'


def _write_epub(page: str, path: Path) -> Path:
    with ZipFile(path, "w") as package:
        root = '<container><rootfiles><rootfile full-path="book.opf"/></rootfiles></container>'
        package.writestr("META-INF/container.xml", root)
        manifest = '<manifest><item id="all" href="all.html" media-type="application/xhtml+xml"/></manifest>'
        package.writestr("book.opf", f'<package>{manifest}<spine><itemref idref="all"/></spine></package>')
        package.writestr("all.html", page)
    return path


def _write_pdf(paragraphs: list[str], path: Path) -> Path:
    pdf, raw = pypdfium2.PdfDocument.new(), pypdfium2.raw
    lines = (line for paragraph in paragraphs for line in [*wrap(paragraph, 95), " "])
    for own in chunks_of(lines, _LINES_ON_A_PAGE):
        page = pdf.new_page(595, 842)
        for row, line in enumerate(own):
            text = raw.FPDFPageObj_NewTextObj(pdf, b"Helvetica", 10)
            raw.FPDFText_SetText(text, ctypes.cast(f"{line}\0".encode("utf-16-le"), raw.FPDF_WIDESTRING))
            raw.FPDFPageObj_Transform(text, 1, 0, 0, 1, 70, 770 - 14 * row)
            raw.FPDFPage_InsertObject(page, text)
        raw.FPDFPage_GenerateContent(page)
    pdf.save(path)
    return path


def _clock(seconds: int) -> str:
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02},000"
