from pathlib import Path

import pytest

from polysumm.errors import PolysummError
from polysumm.readers import read_documents

FILES = Path(__file__).parent / "files"


def cell(place, value):
    if isinstance(value, str):
        runs = value if value.startswith("<r>") else f"<t>{value}</t>"
        return f'<c r="{place}" t="inlineStr"><is>{runs}</is></c>'
    return f'<c r="{place}"><v>{value}</v></c>'


@pytest.fixture
def workbook(save, zipped):
    """Each sheet is its cells by their places, in order. One named "Hidden" is."""

    def write(**sheets):
        entries = "".join(
            f'<sheet name="{name}" r:id="{name}" state="{"hidden" if name == "Hidden" else "visible"}"/>'
            for name in sheets
        )
        type = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
        relations = "".join(
            f'<Relationship Id="{name}" Type="{type}/worksheet" Target="worksheets/{name}.xml"/>'
            for name in sheets
        )
        main = f'<Relationship Id="1" Type="{type}/officeDocument" Target="xl/workbook.xml"/>'
        parts = {
            "_rels/.rels": f"<Relationships>{main}</Relationships>",
            "xl/workbook.xml": f'<workbook xmlns:r="{type}"><sheets>{entries}</sheets></workbook>',
            "xl/_rels/workbook.xml.rels": f"<Relationships>{relations}</Relationships>",
        }
        for name, cells in sheets.items():
            row = "".join(cell(*item) for item in cells.items())
            parts[f"xl/worksheets/{name}.xml"] = (
                f"<worksheet><sheetData><row>{row}</row></sheetData></worksheet>"
            )
        return save("a.xlsx", zipped(parts))

    return write


def test_every_visible_sheet_with_a_text_column(workbook, caplog):
    path = workbook(
        About={"A1": "Made in May"},
        May={"B2": "Our reviews", "B4": "ID", "C4": "Text", "B5": 7, "C5": "It held.", "B7": 8, "C7": 1999},
        Hidden={"A1": "text", "A2": "Secret."},
        Empty={},
        June={"A1": "text", "A2": "It broke."},
    )
    assert [(d.id, d.text, d.origin.removeprefix(f"{path}: ")) for d in read_documents(path)] == [
        ("7", "It held.", "sheet 'May': row 5"), ("8", "1999", "sheet 'May': row 7"),
        ("3", "It broke.", "sheet 'June': row 2"),
    ]  # fmt: skip
    assert ["About" in message for message in caplog.messages] == [True]


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ({"A1": "Story", "A2": "It held."}, "name it with --text-field"),
        ({"A1": "text", "XFD1000000": "x"}, "spans more than 20,000,000 cells"),
        ({}, "has no documents"),
    ],
)
def test_refusals(workbook, cells, message):
    with pytest.raises(PolysummError, match=message):
        list(read_documents(workbook(Sheet=cells)))


def test_struck_and_raised_runs_in_excel(workbook):
    styles = {"It is ": "", "not": "<strike/>", " at 10": "", "6": '<vertAlign val="superscript"/>'}
    runs = "".join(
        f'<r><rPr>{style}</rPr><t xml:space="preserve">{text}</t></r>' for text, style in styles.items()
    )
    [document] = read_documents(workbook(Sheet={"A1": "text", "A2": runs}))
    assert document.text == "It is at 10⁶"


def test_struck_and_raised_runs_in_libreoffice():
    [document] = read_documents(FILES / "runs.ods")
    assert document.text == "It is open at 10⁶ Pa & más."


@pytest.mark.parametrize("suffix", ["xlsx", "ods", "xls"])
def test_a_sheet_is_read_as_it_is_shown(suffix, caplog):
    """The file also has a hidden column and row, a struck and a white text, a total and a hidden sheet."""
    documents = list(read_documents(FILES / f"shown.{suffix}"))
    assert [dict(each.columns) for each in documents] == [
        {"id": "00042", "text": "The pump leaks.", "share": "15%", "date": "2024-02-01"},
        {"id": "00046", "text": "The door sticks.\nOil it.", "share": "7%", "date": "2024-02-05"},
    ]
    assert documents[1].origin.endswith("row 7")
    assert "hidden or filtered out (1)" in caplog.text


def ods(rows):
    space = 'xmlns:{0}="urn:oasis:names:tc:opendocument:xmlns:{0}:1.0"'.format
    body = f"<body><spreadsheet><table:table>{rows}</table:table></spreadsheet></body>"
    content = f"<root {space('table')} {space('text')}>{body}</root>"
    return {"opendocument.spreadsheet": "", "content.xml": content}


def row(text, rows=1, columns=1, after=0):
    cell = '<table:table-cell table:number-columns-repeated="{}">{}</table:table-cell>'.format
    cells = cell(after, "") + cell(columns, text and f"<text:p>{text}</text:p>")
    return f'<table:table-row table:number-rows-repeated="{rows}">{cells}</table:table-row>'


def test_a_stray_cell_far_down_costs_nothing(save, zipped):
    rows = row("text") + row("It leaks<text:tab/>at night.") + row("", rows=1_048_000) + row("x", after=900)
    [document] = read_documents(save("a.ods", zipped(ods(rows))))
    assert document.columns == (("text", "It leaks at night."),)
    with pytest.raises(PolysummError, match="spans more than"):
        list(read_documents(save("b.ods", zipped(ods(row("text") + row("x", 1_000_000, 1000))))))


def test_a_locked_workbook():
    with pytest.raises(PolysummError, match="locked with a password"):
        list(read_documents(FILES / "locked.xlsx"))


def test_a_binary_workbook_loses_its_hidden_row_and_column():
    """SheetJS wrote the file."""
    documents = list(read_documents([FILES / "hidden.xlsb"]))
    assert [document.text for document in documents] == ["The pump leaks at night.", "The fan is too loud."]
    assert not any("salary" in dict(document.columns) for document in documents)
