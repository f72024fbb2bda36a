import io
import zipfile

import docx
import pytest
from docx.enum.style import WD_STYLE_TYPE
from docx.shared import RGBColor

from polysumm.errors import PolysummError

USUAL = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
STRICT = "http://purl.oclc.org/ooxml/wordprocessingml/main"
MINUTES = "The council agreed to rebuild the bridge next spring, and asked for three more offers."


def run(text, style=""):
    return f'<w:r><w:rPr>{style}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def field(code, result):
    step = '<w:r><w:fldChar w:fldCharType="{}"/></w:r>'.format
    return (
        f"{step('begin')}<w:r><w:instrText>{code}</w:instrText></w:r>{step('separate')}{result}{step('end')}"
    )


def maths(text):
    return f"<m:r><m:t>{text}</m:t></m:r>"


@pytest.fixture
def word(zipped):
    def pack(body, notes="", namespace=USUAL):
        spaces = f'xmlns:w="{namespace}" xmlns:m="math" xmlns:mc="compatibility"'
        return zipped({
            "word/document.xml": f"<w:document {spaces}><w:body>{body}</w:body></w:document>",
            "word/_rels/document.xml.rels": '<r><r Id="1" Type="x/footnotes" Target="footnotes.xml"/></r>',
            "word/footnotes.xml": f"<w:footnotes {spaces}>{notes}</w:footnotes>",
        })  # fmt: skip

    return pack


RAISED = '<w:vertAlign w:val="superscript"/>'


@pytest.mark.parametrize("namespace", [USUAL, STRICT])
@pytest.mark.parametrize(
    ("middle", "seen"),
    [
        (run(" secret", "<w:vanish/>") + run(" not", "<w:strike/>") + run(" not", "<w:dstrike/>"), ""),
        (run(" shown", '<w:vanish w:val="0"/>'), " shown"),
        (
            f"<w:del>{run(' 20')}</w:del><w:ins>{run(' 15')}</w:ins><w:moveFrom>{run(' x')}</w:moveFrom>",
            " 15",
        ),
        (run(" 10") + run("-", RAISED) + run("6", RAISED), " 10⁻⁶"),
        ('<w:r><w:footnoteReference w:customMarkFollows="1" w:id="1"/><w:t>*</w:t></w:r>', ""),
        (
            field("ADDIN ZOTERO_ITEM CSL_CITATION", run("1,2", RAISED))
            + field("NOTEREF x", run("3", RAISED)),
            "",
        ),
        ('<w:r><w:tab/><w:object><m:OLEObject ProgID="Equation.3"/></w:object></w:r>', " [equation]"),
        (field("DATE", run(" May")), " May"),
        (f"<w:r><w:ruby><w:rt>{run('まち')}</w:rt><w:rubyBase>{run('町')}</w:rubyBase></w:ruby></w:r>", "町"),
        ('<w:r><w:tab/><w:sym w:font="Symbol" w:char="F0A3"/><w:t>5</w:t></w:r>', " ≤5"),
        (
            f"<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr>{run('Click')}</w:sdt>",
            "",
        ),
        (
            f"{run(' ')}<m:oMath>{maths('2')}"
            f"<m:f><m:num>{maths('1')}</m:num><m:den>{maths('ab')}</m:den></m:f>"
            f"<m:sSup><m:e>{maths('x')}</m:e><m:sup>{maths('2')}</m:sup></m:sSup></m:oMath>",
            " 2(1/(ab))x²",
        ),
    ],
    ids=range(12),
)
def test_the_text_is_what_is_printed(document, word, middle, seen, namespace):
    body = f"<w:p>{run('The old wall')}{middle}{run('.')}</w:p>"
    assert document("a.docx", word(body, namespace=namespace)).text == f"The old wall{seen}."


def test_notes_boxes_and_joined_paragraphs(blocks, word):
    box = f"<w:txbxContent><w:p>{run('A box.')}</w:p></w:txbxContent>"
    body = f"""<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{run("In 2019")}</w:p>
    <w:p><w:r><w:footnoteReference w:id="1"/></w:r>{run(" it held.")}
    <w:r><w:rPr><w:vanish/></w:rPr><w:footnoteReference w:id="2"/></w:r>
    <w:r><mc:AlternateContent><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback></mc:AlternateContent></w:r>
    </w:p><w:p><m:oMath>{maths("p=1")}</m:oMath></w:p>"""
    notes = "".join(f'<w:footnote w:id="{n}"><w:p>{run(f"Note {n}.")}</w:p></w:footnote>' for n in (1, 2))
    assert blocks("a.docx", word(body, notes)) == [
        ("paragraph", "In 2019 it held."), ("paragraph", "A box."), ("formula", "p=1"),
        ("footnote", "Note 1."),
    ]  # fmt: skip


def test_styles_and_tables(document, blocks):
    written = docx.Document()
    written.styles.add_style("Secret", WD_STYLE_TYPE.PARAGRAPH).font.hidden = True
    written.styles.add_style("Private", WD_STYLE_TYPE.PARAGRAPH).base_style = written.styles["Secret"]
    written.styles.add_style("Quiet", WD_STYLE_TYPE.CHARACTER).font.hidden = True
    written.sections[0].header.paragraphs[0].text = "Confidential"
    written.add_heading("Minutes", 0)
    written.add_heading("Bridge", 1)
    written.add_paragraph("Do not send this.", "Private")
    written.add_paragraph("Steel", "List Bullet").add_run(" is too dear", "Quiet")
    written.add_heading("Costs", 2)
    written.add_paragraph("The offers", "Caption")
    table = written.add_table(2, 2)
    for index, text in enumerate(["10", "20", "Item 3", MINUTES]):
        table.cell(*divmod(index, 2)).text = text
    written.save(content := io.BytesIO())
    found = document("a.docx", content.getvalue())
    assert (found.title, [block.level for block in found.blocks if block.level]) == ("Minutes", [1, 2])
    assert blocks("a.docx", content.getvalue()) == [
        ("heading", "Bridge"), ("list item", "Steel"), ("heading", "Costs"), ("caption", "The offers"),
        ("table row", "10 | 20"), ("table row", "Item 3"), ("paragraph", MINUTES),
    ]  # fmt: skip


def test_a_file_that_unzips_too_far_is_refused(document):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("word/document.xml", bytes(201_000_000))
    with pytest.raises(PolysummError, match="than the limit of 200 MB"):
        document("a.docx", content.getvalue())


def test_a_power_that_is_only_lifted(document, word):
    power = run("6", '<w:position w:val="8"/>')
    assert document("a.docx", word(f"<w:p>{run('It is 10')}{power}</w:p>")).text == "It is 10⁶"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.html", "<p>It is <s>not</s> open.</p>"),
        ("a.mht", "MIME-Version: 1.0\nContent-Type: text/html\n\n<p>It is open.</p>"),
        ("a.txt", "It is open."),
    ],
)
def test_an_inserted_file_is_read_in_its_place(document, zipped, name, content):
    body = f'<w:body><w:altChunk r:id="1"/><w:p>{run("It held.")}</w:p></w:body>'
    parts = {
        "word/document.xml": f'<w:document xmlns:w="{USUAL}" xmlns:r="r">{body}</w:document>',
        "word/_rels/document.xml.rels": f'<r><r Id="1" Type="x/aFChunk" Target="{name}"/></r>',
        f"word/{name}": content,
    }
    assert document("a.docx", zipped(parts)).text == "It is open.\n\nIt held."


SYMBOL = '<w:rFonts w:ascii="Symbol"/>'
OLD_RUBY = field(r"EQ \* jc2 \o\ad(\s\up 9(まち),町)", "").replace("separate", "end")
STRUCK_FORMULA = f"<m:oMath><m:r><w:rPr><w:strike/></w:rPr><m:t>2</m:t></m:r>{maths('x')}</m:oMath>"


@pytest.mark.parametrize(
    ("runs", "seen"),
    [
        (run("Take 5 ") + run("m", SYMBOL) + run("g if p ") + run("\uf0a3", SYMBOL), "Take 5 μg if p ≤"),
        (OLD_RUBY + run("の図書館です。"), "町の図書館です。"),
        (run("It is ") + STRUCK_FORMULA, "It is x"),
    ],
    ids=["symbols", "ruby", "formula"],
)
def test_text_that_is_stored_otherwise_than_it_shows(document, word, runs, seen):
    assert document("a.docx", word(f"<w:p>{runs}</w:p>")).text == seen


def test_a_hidden_row_is_left_out(document, word):
    row = f"<w:tr><w:trPr><w:hidden/></w:trPr><w:tc><w:p>{run('Secret.')}</w:p></w:tc></w:tr>"
    assert document("a.docx", word(f"<w:p>{run(MINUTES)}</w:p><w:tbl>{row}</w:tbl>")).text == MINUTES


WHITE = '<w:color w:val="FFFFFF"/>'
NAVY = '<w:shd w:val="clear" w:fill="000080"/>'
IN_WHITE = run(" not", WHITE)
COVER = '<w:p><w:r><w:drawing><m:anchor behindDoc="1"/></w:drawing></w:r></w:p>'


def sentence(middle, style=""):
    return f"<w:p><w:pPr>{style}</w:pPr>{run('The old wall is')}{middle}{run(' safe.')}</w:p>"


def in_cell(paragraph, style=""):
    return f"<w:tbl><w:tr><w:tc><w:tcPr>{style}</w:tcPr>{paragraph}</w:tc></w:tr></w:tbl>"


@pytest.mark.parametrize(
    ("body", "seen"),
    [
        (sentence(IN_WHITE), ""),
        (sentence(run(" not", '<w:color w:val="FEFEFD"/>')), ""),
        (sentence(run(" not", '<w:sz w:val="2"/>')), ""),
        (in_cell(sentence(IN_WHITE)), ""),
        (sentence(run(" not", '<w:highlight w:val="black"/>')), " […]"),
        (sentence(run(" not", '<w:color w:val="000000"/><w:shd w:val="clear" w:fill="000000"/>')), " […]"),
        (sentence(run(" not", '<w:color w:val="CCCCCC"/>')), " not"),
        (sentence(run(" not", WHITE + '<w:highlight w:val="darkRed"/>')), " not"),
        (sentence(IN_WHITE, NAVY), " not"),
        (in_cell(sentence(IN_WHITE), NAVY), " not"),
        (COVER + sentence(IN_WHITE), " not"),
        (f"<w:p><w:r><w:txbxContent>{sentence(IN_WHITE)}</w:txbxContent></w:r></w:p>", " not"),
    ],
    ids=range(12),
)
def test_text_must_differ_from_what_lies_behind_it(document, word, body, seen):
    assert document("a.docx", word(body)).text == f"The old wall is{seen} safe."


def test_white_text_shows_in_a_table_whose_style_has_colours(document):
    written = docx.Document()
    cell = written.add_table(1, 1, "Light List Accent 1").cell(0, 0)
    cell.paragraphs[0].add_run("Costs").font.color.rgb = RGBColor(255, 255, 255)
    written.save(content := io.BytesIO())
    assert document("a.docx", content.getvalue()).text == "Costs"


def test_a_drop_cap_starts_its_word(document, word):
    body = (
        f'<w:p><w:pPr><w:framePr w:dropCap="drop"/></w:pPr>{run("T")}</w:p><w:p>{run("he wall held.")}</w:p>'
    )
    assert document("a.docx", word(body)).text == "The wall held."


def test_smartart_is_read_in_its_place(blocks, zipped):
    drawing = '<w:r><w:drawing><w:graphicData><w:relIds w:dm="1"/></w:graphicData></w:drawing></w:r>'
    body = f"<w:body><w:p>{run('We will:')}{drawing}</w:p><w:p>{run(MINUTES)}</w:p></w:body>"
    parts = {
        "word/document.xml": f'<w:document xmlns:w="{USUAL}">{body}</w:document>',
        "word/_rels/document.xml.rels": '<r><r Id="1" Type="x/diagramData" Target="data.xml"/></r>',
        "word/data.xml": "<model><pt><t><p><r><t>Mend the deck</t></r></p></t></pt></model>",
    }
    assert blocks("a.docx", zipped(parts)) == [
        ("paragraph", "We will:"), ("list item", "Mend the deck"), ("paragraph", MINUTES),
    ]  # fmt: skip


def test_a_figure_stays_under_its_year(blocks, word):
    def row(*cells, style=""):
        return f"<w:tr><w:trPr>{style}</w:trPr>{''.join(cells)}</w:tr>"

    def cell(text, columns=1):
        return f'<w:tc><w:tcPr><w:gridSpan w:val="{columns}"/></w:tcPr><w:p>{run(text)}</w:p></w:tc>'

    rows = [
        row(cell("2022"), cell("2023"), cell("2024"), style='<w:gridBefore w:val="1"/>'),
        row(cell("Sales"), cell("410"), cell(""), cell("530")),
        row(cell("Write-off", columns=3), cell("12")),
    ]
    assert [text for _, text in blocks("a.docx", word(f"<w:tbl>{''.join(rows)}</w:tbl>"))] == [
        "| 2022 | 2023 | 2024", "Sales | 410 | | 530", "Write-off | | | 12",
    ]  # fmt: skip


def test_a_subtitle_below_the_first_prose_is_no_aside(document):
    written = docx.Document()
    for text, style in ("Why walls", "Title"), ("fall", "Title"), ("A report", "Subtitle"), (MINUTES, None):
        written.add_paragraph(text, style)
    written.add_paragraph("Costs", "Subtitle")
    written.add_paragraph(MINUTES, "Subtitle")
    written.save(content := io.BytesIO())
    found = document("a.docx", content.getvalue())
    assert found.title == "Why walls fall"
    assert [block.kind for block in found.blocks] == ["aside", "paragraph", "heading", "paragraph"]


@pytest.mark.parametrize(
    ("text", "count", "message"),
    [("x" * 1000, 21_000, "20,000,000 characters"), ("x", 251_000, "paragraphs")],
    ids=["characters", "paragraphs"],
)
def test_too_long_a_text_is_refused_before_it_is_parsed(document, word, text, count, message):
    with pytest.raises(PolysummError, match=message):
        document("a.docx", word(f"<w:p><w:t>{text}</w:t></w:p>" * count + "<never-closed>"))
