import json

import pytest

from polysumm_preprocess.cli import main

PAGE = """<!DOCTYPE html><html><head><meta charset="windows-1250"><title>Požar u Šibeniku | Portal</title>
<meta name="Description" content="Vatrogasci su noćas ugasili požar u šumi &amp; spasili kuće."></head>
<body><h1>Požar u <em>Šibeniku</em></h1><p>Članak.</p></body></html>"""
RSS = """<?xml version="1.0"?><rss version="2.0"><channel><title>Vijesti</title>
<item><title>Novi most</title><description><![CDATA[<p>Most je <b>otvoren</b>.</p><p>Košta 5 &euro;.</p>]]></description></item>
<item><title>Newsletter, 20.05.2019</title><description>Pregled dana.</description></item>
<item><title>Bez opisa</title></item></channel></rss>"""  # noqa: E501
ATOM = """<feed xmlns="http://www.w3.org/2005/Atom"><entry><title>Zašto je a &lt; b</title>
<summary>Profesor objašnjava nejednakost.</summary></entry></feed>"""


def build(tmp_path, *options, output="out"):
    assert main(["corpus", *map(str, options), "--language", "hr", "-o", str(tmp_path / output)]) == 0
    files = {split: tmp_path / output / f"hr.{split}.jsonl" for split in ("train", "valid", "test")}
    return {
        split: list(map(json.loads, file.read_text("utf-8").splitlines())) for split, file in files.items()
    }


def write(path, pairs):
    path.write_text(
        "".join(json.dumps({"Description": text, "title": title}) + "\n" for text, title in pairs)
    )
    return path


def test_pages_feeds_and_records_become_pairs(tmp_path, capsys):
    (saved := tmp_path / "saved").mkdir()
    (saved / "page.HTML").write_text(PAGE, "cp1250")
    (saved / "feed.xml").write_text(RSS, "utf-8")
    (saved / "feed.atom").write_text(ATOM, "utf-16")
    (saved / "logo.png").write_bytes(b"\x89PNG")
    write(saved / "more.jsonl", [("Profesor  OBJAŠNJAVA nejednakost!", "Zašto"), ("Tekst.", None)])
    pairs = {(record["text"], record["summary"]) for record in build(tmp_path, saved)["train"]}
    assert pairs == {
        ("Vatrogasci su noćas ugasili požar u šumi & spasili kuće.", "Požar u Šibeniku"),
        ("Most je otvoren. Košta 5 €.", "Novi most"),
        ("Profesor OBJAŠNJAVA nejednakost!", "Zašto"),
    }
    lines = capsys.readouterr().out.splitlines()
    assert lines[0] == "hr: kept 3 of 7; dropped 2 empty, 1 date, 1 duplicate"
    assert lines[2].split() == ["train", "3", "5.7", "2.0"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("news.json", '[\n {"title": "Most", "description": "Most je otvoren."}\n]'),
        ("news.csv", "Headline;Description\r\nMost;Most je otvoren.\r\n"),
    ],
)
def test_records_are_read_in_the_usual_formats(tmp_path, name, content):
    (tmp_path / name).write_text(content)
    (record,) = build(tmp_path, tmp_path / name)["train"]
    assert (record["text"], record["summary"]) == ("Most je otvoren.", "Most")


@pytest.mark.parametrize(("options", "kept"), [([], 2), (["--drop-any-date"], 1)])
def test_titles_that_are_only_dates_are_dropped(tmp_path, options, kept):
    dates = [
        "20.05.2019",
        "Dnevnik 2, 20. 5. 2019.",
        "2019-05-20",
        "20. svibnja 2019.",
        "May 20, 2019",
        "2019年5月20日",
    ]
    titles = ["Proračun 2019 usvojen", "Izbori 20.05.2019 donijeli veliki preokret", *dates]
    source = write(
        tmp_path / "news.jsonl", [(f"Opis {number}", title) for number, title in enumerate(titles)]
    )
    assert {record["summary"] for record in build(tmp_path, source, *options)["train"]} == set(titles[:kept])


def test_the_split_is_80_10_10_by_the_seed_alone_with_no_text_twice(tmp_path):
    pairs = [(f"Opis broj {number % 200}", f"Naslov {number}") for number in range(300)]
    splits = build(tmp_path, write(tmp_path / "news.jsonl", pairs))
    assert [len(records) for records in splits.values()] == [160, 20, 20]
    assert len({record["text"] for records in splits.values() for record in records}) == 200
    assert build(tmp_path, write(tmp_path / "reversed.jsonl", pairs[::-1]), output="again") == splits
    assert build(tmp_path, tmp_path / "news.jsonl", "--seed", 2, output="other")["test"] != splits["test"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Just some words.", "neither a web page, nor a feed, nor JSON Lines"),
        ('{"title": "A", "description": "B"}\n{"title": 3}', "news:2: the description and the title must be"),
        ("<rss><channel><title>", "a damaged feed"),
        ("<html><title>A</title></html>", "no description with a title is left (1 empty"),
    ],
)
def test_bad_input_is_named(tmp_path, capsys, content, message):
    (tmp_path / "news").write_text(content)
    assert main(["corpus", str(tmp_path / "news"), "-o", str(tmp_path / "out")]) == 1
    assert message in capsys.readouterr().err and not (tmp_path / "out").exists()
