import argparse
import contextlib
import csv
import gzip
import io
import json
import sys
import tracemalloc

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from polysumm.errors import PolysummError
from polysumm.readers import (
    ReadOptions,
    add_reading_arguments,
    read_documents,
    read_lines,
    read_records,
    read_table,
)
from polysumm.readers.documents.markup.package import Package
from polysumm.readers.objects import documents_from
from polysumm.readers.records.fields import Fields
from polysumm.readers.source import MOST_CHARACTERS, open_source

SPANISH = "El año pasado, el niño pidió más información.\n¿Qué pasó después? Nadie lo sabe todavía.\n"
RUSSIAN = "Городской совет во вторник решил восстановить старый мост.\nРаботы начнутся весной.\n"
CHINESE = "市议会周二投票决定重建这座已有百年历史的旧桥。\n工程将于明年春天开始，预计两年完工。\n"


def read(*paths, options=()):
    parser = argparse.ArgumentParser()
    add_reading_arguments(parser)
    return list(read_documents(paths, ReadOptions.from_args(parser.parse_args(options))))


def pairs(*paths, options=()):
    return [(document.id, document.text) for document in read(*paths, options=options)]


def as_lines(*records):
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


@pytest.fixture
def pipe(monkeypatch):
    return lambda content: monkeypatch.setattr(
        sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(content)))
    )


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("text", "encoding"),
    [(SPANISH, "utf-8-sig"), (SPANISH, "utf-16"), (SPANISH, "utf-16-be"), (SPANISH, "cp1252"),
     (RUSSIAN, "utf-32"), (RUSSIAN, "cp1251"), (RUSSIAN, "koi8-r"),
     (CHINESE, "gb18030"), (CHINESE, "utf-16")],
)  # fmt: skip
def test_encodings_and_line_ends(save, text, encoding, line_end):
    path = save("a.txt", text.replace("\n", line_end), encoding)
    assert read(path)[0].text == text
    assert list(read_lines(path)) == text.splitlines()


def test_a_legacy_encoding_far_into_a_file(save):
    path = save("a.jsonl", as_lines(*[{"text": "Plain words. " * 10}] * 2000, {"text": SPANISH}), "cp1252")
    assert read(path)[-1].text == SPANISH


def test_a_named_encoding(save):
    assert read(save("a.txt", "ş", "cp1254"), options=["--encoding", "cp1254"])[0].text == "ş"


def test_a_wrongly_named_encoding(save):
    with pytest.raises(PolysummError, match=r"a\.txt: .*BOM"):
        read(save("a.txt", "ab"), options=["--encoding", "utf-16"])


def test_a_line_end_across_two_chunks(save):
    assert list(read_lines(save("a.txt", "x" * 65535 + "\r\n\r\ny"))) == ["x" * 65535, "", "y"]


@pytest.mark.parametrize("zipped", [False, True])
@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("[1] A note.", [("stdin", "[1] A note.")]),
        ('{"text": "A."}\n\n{"text": "B."}', [("1", "A."), ("2", "B.")]),
        ('[{"text": "A."},\n{"text": "B."}]', [("1", "A."), ("2", "B.")]),
        ('{"id": "x",\n "text": "A."}', [("x", "A.")]),
        ("<!DOCTYPE html><p>A &amp; B.</p>", [("stdin", "A & B.")]),
    ],
)
def test_standard_input_is_told_by_its_content(pipe, content, expected, zipped):
    pipe(gzip.compress(content.encode()) if zipped else content.encode())
    assert pairs() == expected


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.json", '{"version": 2, "data": [{"text": "A, a."}, {"text": "B."}]}'),
        ("a.json", '["A, a.", ["B."]]'),
        ("a.json", '{"text": "A, a."}\n{"text": "B."}'),
        ("A.JSONL", '{"Text": "A, a.", "id": null}\n\ufeff{"TEXT": "B.", "summary": NaN}\n\n'),
        ("a.csv", 'text,year\n"A, a.",1\nB.,2'),
        ("a.csv", "sep=;\r\nText\r\nOur articles;;\r\n;;\r\n Year ;TEXT;\r\n1;A, a.;\r\n;;\r\n2;B.;\r\n"),
        ("a.csv", "text\nA, a.\n\ntext\nB.\n"),
        ("a.tsv", 'title\ttext\n"Quoted" word\tA, a.\n"Unclosed\tB.\n'),
    ],
)
def test_forms_of_one_corpus(save, name, content):
    assert pairs(save(name, content)) == [("1", "A, a."), ("2", "B.")]


@pytest.mark.parametrize(
    ("record", "expected"),
    [
        ({"id": "f0", "article": "A.", "highlights": "S.\nT."}, [("f0", "A.", "S.\nT.", None)]),
        ({"text": "A.", "summary": "S.", "title": "T", "topic": "x", "url": "u"}, [("1", "A.", "S.", "T")]),
        ({"gem_id": "g", "source": "A.", "target": "S.", "references": ["S."]}, [("g", "A.", "S.", None)]),
        ({"id": 7, "source": "Reuters", "content": "A.", "target": 1}, [("7", "A.", None, None)]),
        (
            {
                "url": "u",
                "article": {"section_name": ["T", "U"], "document": ["A.", "B."], "summary": ["S.", "Z."]},
            },
            [("1.1", "A.", "S.", "T"), ("1.2", "B.", "Z.", "U")],
        ),
        ({"article": [{"section_name": "T", "document": "A.", "summary": "S."}]}, [("1.1", "A.", "S.", "T")]),
    ],
)
def test_published_sets(save, tmp_path, record, expected):
    import pyarrow.parquet

    pyarrow.parquet.write_table(pyarrow.Table.from_pylist([record]), tmp_path / "a.parquet")
    zipped = save("b.parquet.gz", gzip.compress((tmp_path / "a.parquet").read_bytes()))
    for path in save("a.jsonl", as_lines(record)), tmp_path / "a.parquet", zipped:
        assert [(d.id, d.text, d.summary, d.title) for d in read(path)] == expected


def test_named_fields(save):
    path = save("a.csv", "Nr,Full Story,Teaser,Sprache,text\n9,A.,S.,DE-at,other\n")
    names = {"id": "nr", "text": "full story", "summary": "Teaser", "language": "sprache"}
    [document] = read(path, options=[f"--{role}-field={name}" for role, name in names.items()])
    assert (document.id, document.text, document.summary, document.language) == ("9", "A.", "S.", "de")
    with pytest.raises(PolysummError, match=r"a\.csv:2: no 'teser' field"):
        read(path, options=["--summary-field=teser"])


def test_references_need_no_text(save):
    for path in save("a.jsonl", as_lines({"id": "x", "summary": "S."})), save("a.csv", "id,summary\nx,S."):
        [document] = read_documents([path], ReadOptions(require_text=False))
        assert (document.id, document.text, document.summary) == ("x", "", "S.")


def test_items_from_python():
    text, record = documents_from(["A\ud83d.", {"sentences": ["A.", "B."], "summary": ["S.", "T."]}])
    assert text.text == "A\ufffd."
    assert (record.sentences, record.summary, record.other_summaries) == (("A.", "B."), "S.", ("T.",))
    for item in " \n", [], None, b"A.":
        with pytest.raises(PolysummError, match="document 1: "):
            list(documents_from([item]))


def test_ids_over_several_inputs(save, tmp_path, monkeypatch, caplog):
    for name in "news/b.jsonl", "b.jsonl":
        save(name, as_lines({"text": "A."}, {"text": "B."}))
    for name in "news/a.txt", "news/.hidden.txt", "news/photo.jpg":
        save(name, "C.")
    monkeypatch.chdir(tmp_path)
    assert [d.id for d in read(tmp_path / "news")] == ["a.txt", "b.jsonl:1", "b.jsonl:2"]
    assert "photo.jpg" in caplog.text
    assert [d.id for d in read("news", "b.jsonl", "news/a.txt")] == [
        "news/a.txt", "news/b.jsonl:1", "news/b.jsonl:2", "b.jsonl:1", "b.jsonl:2", "news/a.txt#2",
    ]  # fmt: skip


BAD = [
    ("a.txt", " \n", "a.txt: the document has no text"),
    ("a.txt", b"\x7fELF\0\0\0" + bytes(range(256)), "a.txt: not text"),
    ("a.txt", RUSSIAN.encode() + b"\xff", "a.txt:3: bytes that are not UTF-8"),
    ("a.jsonl", "\n", "a.jsonl: the file has no documents"),
    ("a.jsonl", '{"text": "A."}\n\n{"text": "B', "a.jsonl:3: broken JSON"),
    ("a.jsonl", '{"story": "A."}', "a.jsonl:1: no 'text' field among 'story'; name it with --text-field"),
    ("a.jsonl", '{"text": 5}', "a.jsonl:1: the text is a number"),
    ("a.jsonl", '{"text": "A.", "language": "?"}', "a.jsonl:1: '?' is not a language code"),
    ("a.jsonl", '{"text": ' + "[" * 100_000, "a.jsonl:1: the JSON is nested too deeply"),
    ("a.json", "[" * 100_000, "a.json:1: the JSON is nested too deeply"),
    ("a.jsonl", ' {"text": "A."} \n{"text": "B."} {"text": "C."}', "a.jsonl:2: broken JSON (Extra data)"),
    ("a.json", '[{"text": "A."},\n{"text":\n oops}]', "a.json:3: broken JSON"),
    ("a.json", '[{"text": "A."},\n', "a.json:2: broken JSON (the array is never closed)"),
    ("a.csv", "name,story\nx,A.", "a.csv: no header row with a 'text' column"),
    ("a.csv", "text,Text\nA.,B.", "a.csv:1: two columns are named 'text'"),
    ("a.csv", 'id,text\n1,"A\na."\n2,B, b.', "a.csv:4: 3 cells under 2 headings"),
    ("a.csv", 'id,text\n1,"A.\n2,B.\n', "a.csv:2: broken quoting"),
    ("a.jsonl.gz", gzip.compress(b'{"text": "A."}\n' * 9)[:-6], "a.jsonl.gz: damaged gzip"),
    ("a.parquet", "PAR1 and no more", "a.parquet: damaged Parquet"),
    ("a.pdf", "%PDF-1.4 and no more", "a.pdf: the PDF is damaged"),
    ("a.docx", "PK\3\4 and no more", "a.docx: not a Word document"),
    ("a.html", "<div>" * 100_000 + "A.", "a.html: the HTML is nested too deeply"),
    ("a.md", ">" * 100_000 + "A.", "a.md: the Markdown is nested too deeply"),
]


@pytest.mark.parametrize(("name", "content", "message"), BAD, ids=[case[2] for case in BAD])
def test_bad_input_is_named(save, name, content, message):
    with pytest.raises(PolysummError) as error:
        read(save(name, content))
    assert message in str(error.value)
    assert "\n" not in str(error.value)


def test_a_missing_file_is_found_before_any_is_read(save):
    with pytest.raises(PolysummError, match=r"gone\.txt: No such file"):
        next(read_documents([save("a.txt", "A."), "gone.txt"], ReadOptions(skip_bad=True)))


@pytest.mark.parametrize(
    ("name", "start"), [("txt", ""), ("jsonl", '{"text": "'), ("json", '["'), ("csv", "text\n")]
)
def test_size_is_limited_once_unzipped(save, name, start):
    endless = gzip.compress(start.encode()) + gzip.compress(b"x" * 1_000_000) * 5000
    with pytest.raises(PolysummError, match=f"limit of {MOST_CHARACTERS:,} characters"):
        read(save(f"a.{name}.gz", endless))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", '{"text": "Ä."}\n{"text\n{"text": ""}\n{"text": "\udcff"}\n{"text": "Ö."}'),
        ("a.csv", 'n,text\n1,Ä.\n2,"x\n3,y,z\n4,\udcff\n5,Ö.'),
    ],
)
def test_skipping_lists_records_and_keeps_ids(save, caplog, name, content):
    path = save(name, content.encode(errors="surrogateescape"))
    assert pairs(path, options=["--skip-bad"]) == [("1", "Ä."), ("5", "Ö.")]
    assert [f"{path}:" in message for message in caplog.messages] == [True, True, True, False]
    assert caplog.messages[-1] == "skipped 3 of 5 records"


def test_skipping_a_bad_file_but_not_everything(save):
    bad = save("a.pdf", "%PDF-")
    assert [d.text for d in read(bad, save("b.txt", "B."), options=["--skip-bad"])] == ["B."]
    with pytest.raises(PolysummError, match="no document could be read"):
        read(bad, options=["--skip-bad"])


def test_any_failure_of_a_reader_costs_one_file(save, monkeypatch, caplog):
    monkeypatch.setattr("polysumm.readers.documents.plain.read_story", lambda source: [][0])
    bad, good = save("a.story", "A."), save("b.txt", "B.")
    assert [(d.text, d.file) for d in read(bad, good, options=["--skip-bad"])] == [("B.", str(good))]
    assert "a.story: could not be read (IndexError" in caplog.text


def test_a_pattern_that_the_shell_left_alone(save, tmp_path, capfd):
    from polysumm.cli import main

    first = save("a.txt", "It held.")
    save("b.txt", "It fell.")
    main(["text", str(tmp_path / "*.txt"), "--format", "jsonl"])
    assert [json.loads(line)["text"] for line in capfd.readouterr().out.splitlines()] == [
        "It held.",
        "It fell.",
    ]
    with contextlib.suppress(SystemExit):
        main(["text", str(tmp_path / "*.txt"), "-o", str(first)])
    assert "would overwrite" in capfd.readouterr().err
    assert first.read_text() == "It held."


def test_only_the_parts_that_are_read_count_towards_the_limit(save, zipped, monkeypatch):
    monkeypatch.setattr("polysumm.readers.documents.markup.package.MOST_BYTES", 1000)
    with open_source(save("a.zip", zipped({"a": "A.", "video": "x" * 2000}))) as source:
        package = Package(source, "a package")
        assert package.read("a") == b"A."
        with pytest.raises(PolysummError, match="larger, once unzipped"):
            package.read("video")


def written(records, kind):
    if kind == "jsonl":
        return as_lines(*records)
    if kind == "json":
        return json.dumps(records, indent=1)
    table = csv.DictWriter(stream := io.StringIO(), ["id", "text"], delimiter=kind.removeprefix("csv"))
    table.writeheader()
    table.writerows(records)
    return stream.getvalue()


@pytest.mark.parametrize("kind", ["jsonl", "json", "csv,"])
def test_a_corpus_streams(save, kind):
    path = save(
        f"a.{kind.rstrip(',')}", written([{"id": n, "text": "Wörter. " * 500} for n in range(2000)], kind)
    )
    tracemalloc.start()
    count = sum(document.text == "Wörter. " * 500 for document in read_documents(path))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 2000
    assert peak < path.stat().st_size / 4


CHARACTERS = st.sampled_from('",;\t|\n\\[]{} ') | st.characters(exclude_categories=["Cs", "Cc", "Cf"])


@settings(max_examples=200, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(st.text(CHARACTERS, min_size=1).filter(str.strip), min_size=1, max_size=5),
    st.sampled_from(["jsonl", "json", "csv,", "csv;", "csv\t"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.sampled_from([bytes, gzip.compress]),
)
def test_what_is_written_is_read(save, texts, kind, encoding, pack):
    content = written([{"id": f"d{n}", "text": text} for n, text in enumerate(texts)], kind)
    path = save("a.csv" if "csv" in kind else f"a.{kind}", pack(content.encode(encoding)))
    assert pairs(path) == [(f"d{n}", text) for n, text in enumerate(texts)]


@settings(max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(st.sampled_from([*'{}[]",:\n<>#|', '"text"', "text", "<p>", "1", "null", "é"])).map("".join)
    | st.binary(),
    st.sampled_from(["txt", "md", "html", "story", "jsonl", "json", "csv"]),
)
def test_any_file_is_read_or_refused_by_name(save, content, suffix):
    path = save(f"a.{suffix}", content)
    try:
        assert all(document.text.strip() for document in read(path))
    except PolysummError as error:
        assert str(error).startswith(f"{path}:")
        assert "could not be read (" not in str(error)


def test_raw_records(save):
    path = save("a.jsonl", '{"A": 1}\n\n[2]\n')
    records = read_records(path)
    assert next(records) == (f"{path}:1", {"A": 1})
    with pytest.raises(PolysummError, match=":3: not a JSON object"):
        next(records)


def test_a_table_as_a_spreadsheet_saves_it(save):
    path = save("a.csv", "My ranks;;\r\n;;\r\nCODE;Rank ;My Note\r\nx;1 ;é\r\n;;\r\ny\r\n", "utf-16")
    assert list(read_table(path, ["code", "Rank"])) == [
        (f"{path}:4", {"code": "x", "Rank": "1", "my_note": "é"}),
        (f"{path}:6", {"code": "y", "Rank": "", "my_note": ""}),
    ]


def test_a_publishers_name_is_not_taken_for_the_text(save):
    path = save("news.csv", "Source,Story\nReuters,It rained.\n")
    with pytest.raises(PolysummError, match="name it with --text-field"):
        list(read_documents(path))
    assert next(read_documents(path, ReadOptions(Fields(text="Source")))).text == "Reuters"


def test_rtf_is_not_taken_for_prose(save):
    with pytest.raises(PolysummError, match="RTF is not read"):
        list(read_documents(save("letter.doc", r"{\rtf1\ansi It rained.}")))
