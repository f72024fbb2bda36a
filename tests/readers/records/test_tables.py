import pytest

from polysumm.errors import PolysummError
from polysumm.readers import ReadOptions, read_documents
from polysumm.readers.records.fields import Fields

DAM, BRIDGE = "The dam held through three days of rain.", "The bridge is open again."
PHONE = "Report damage by phone, text, email or post."


def texts(path, **options):
    return [document.text for document in read_documents(path, ReadOptions(**options))]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (f",text,type\n0,{DAM},blog\n1,{BRIDGE},article\n2,{DAM},text\n", [DAM, BRIDGE, DAM]),
        (f"id;text\n1;{DAM}\n2;{PHONE}\n3;Well, then, go.\n", [DAM, PHONE, "Well, then, go."]),
        (f"text\n{PHONE}\nBy phone, text, email\nWell, go.\n", [PHONE, "By phone, text, email", "Well, go."]),
        (f"```csv\ntext\n{DAM}\n```\n", [DAM]),
        (f"```csv\nid,text\n1,{DAM}\n```\n", [DAM]),
        ("body,type\nhello,text\nbye,blog\n", ["hello", "bye"]),
        (f"Source,Survey\nContent,Answers\n\nid,text\n1,{DAM}\n2,{BRIDGE}\n", [DAM, BRIDGE]),
        (f"Report, exported, 1 May\nid,text\n1,{DAM}\n", [DAM]),
        (f"Survey\nHow old are you now?,2024,Text\n30,1,{DAM}\n", [DAM]),
        (f"Review,Liked\n{DAM},1\n", [DAM]),
    ],
)
def test_the_header_is_no_row_of_data(save, content, expected):
    assert texts(save("a.csv", content)) == expected


@pytest.mark.parametrize(
    "content",
    [
        f"story,type\n{DAM},article\n{BRIDGE},blog\n",
        f"{DAM},article\n{BRIDGE},blog\n",
        "a,b\nBo,text\nAl,x\n",
    ],
)
def test_a_table_with_no_text_column_is_refused_though_a_cell_has_such_a_name(save, content):
    with pytest.raises(PolysummError, match=r"no header row with a 'text' column.*it starts"):
        texts(save("a.csv", content))


def test_a_stray_quotation_mark_merges_no_rows(save, caplog):
    rows = 'id,text\n1,"We will rebuild.\n2,Tolls start.\n3,It measures 27"\n4,A school.\n'
    expected = ['"We will rebuild.', "Tolls start.", 'It measures 27"', "A school."]
    assert texts(save("a.tsv", rows.replace(",", "\t"))) == expected
    assert "a.tsv:2: took a quotation mark as text" in caplog.text
    with pytest.raises(PolysummError, match=r"a\.csv:2: broken quoting .* up to line 4"):
        texts(save("a.csv", rows))
    assert texts(save("a.csv", rows), skip_bad=True) == expected[1:]


@pytest.mark.parametrize(
    "rows",
    [
        'text,id\n"We will rebuild.,1\nIt measures 27",2\n',
        'name,text\nann,"We will rebuild.\nben,Tolls start.\ncy,It measures 27"\n',
    ],
)
def test_merged_rows_are_told_by_any_key(save, rows):
    with pytest.raises(PolysummError, match=r"a\.csv:2: broken quoting"):
        texts(save("a.csv", rows))


@pytest.mark.parametrize("separator", ",\t")
def test_a_quoted_cell_may_have_several_lines(save, separator):
    cell = "Dear all,\n\tWell, hello.\n2019, a good year."
    assert texts(save("a.csv", f'id{separator}text\n1{separator}"{cell}"\n')) == [cell]


@pytest.mark.parametrize(
    "name", ["report1.pdf", "Annual report 2020.DOCX", "https://example.org/a", "17", ""]
)
def test_a_column_of_names_does_not_win_over_the_text(save, name):
    assert texts(save("a.csv", f"document,content\n{name},{DAM}\n")) == [DAM]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (f"article,body\nDam holds,{DAM}\n", "either 'article' or 'body' could be the text"),
        (f"document,story\nreport.pdf,{DAM}\n", "holds the file name 'report.pdf'"),
        (f"document,notes\ndata/raw/0001,{DAM}\n", "either 'document' or 'notes' could be the text"),
        (f"article,remarks\nBlue kettle,{DAM}\n", "either 'article' or 'remarks' could be the text"),
        (f"text,body\ncall.mp3,{DAM}\n", "either 'text' or 'body' could be the text"),
    ],
)
def test_doubt_about_the_text_is_told(save, content, message):
    with pytest.raises(PolysummError, match=f"a.csv:2: .*{message}.*--text-field"):
        texts(save("a.csv", content))
    assert texts(save("a.csv", content), fields=Fields(text=content.split("\n")[0].split(",")[1])) == [DAM]


def test_a_document_keeps_its_row(save):
    [document] = read_documents(save("a.csv", f",Text,My Note,My Note\n0,{DAM},x\n"))
    assert document.columns == (("", "0"), ("Text", DAM), ("My Note", "x"), ("My Note", ""))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", f"Review,Comment\n5,\n3,{DAM}\n", "a.csv:3: either 'review' or 'comment'"),
        ("a.csv", "review,comment\npositive,it held for three whole days\n", "either 'review' or 'comment'"),
        ("a.csv", f"source,target,message\nAnn,Bob,{DAM}\n", "either 'source' or 'message'"),
        ("a.jsonl", f'{{"review": 5, "comment": "{DAM}"}}', "either 'review' or 'comment'"),
    ],
)
def test_ratings_and_names_are_not_taken_for_the_text(save, name, content, message):
    with pytest.raises(PolysummError, match=f"{message}.*--text-field"):
        texts(save(name, content))


def test_a_short_text_among_longer_ones_brings_no_doubt(save):
    assert texts(save("a.csv", f"review,reply\nGreat,{BRIDGE}\n{DAM},Thanks\n")) == ["Great", DAM]


def test_blank_answers_and_totals_are_passed_over_and_counted(save, caplog):
    path = save("a.csv", f"name,text,score\nAnn,,1\nBo,{DAM},2\nCy, ,3\nDi,Total,4\n,Total,10\nSumme:,4,10\n")
    assert [(each.id, each.text) for each in read_documents(path)] == [("2", DAM), ("4", "Total")]
    assert caplog.messages == [
        f"{path}: passed over 2 of 6 rows, whose text is blank", f"{path}: passed over 2 rows of totals",
    ]  # fmt: skip
    with pytest.raises(PolysummError, match="no row has any text"):
        texts(save("b.csv", "name,text\nAnn,\n"))


def test_quotation_marks_in_a_single_column_of_tabs(save, caplog):
    rows = ['"Great, said nobody.', DAM, 'It measures 24"', BRIDGE]
    assert texts(save("a.tsv", "\n".join(["text", *rows]))) == rows
    assert texts(save("b.tsv", f'text\n"{DAM}\n{BRIDGE}"\n')) == [f"{DAM}\n{BRIDGE}"]
    assert "b.tsv:2: took the lines between two quotation marks as one cell" in caplog.text
