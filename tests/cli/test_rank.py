import csv
import json
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

from polysumm.cli import main
from polysumm.evaluation.ranking import kendall_w

WRITE = (
    "rank write alpha.jsonl beta.jsonl gamma.jsonl --documents documents.jsonl -o sheet.csv --key key.json"
)
TEXTS = {"alpha": "=SUM(A1)", "beta": "Übel;@x(1)\n=point", "gamma": " +1 猫", "documents": "-2+3"}


@pytest.fixture
def sheet(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in TEXTS.items():
        records = [{"id": i, "text" if name == "documents" else "summary": f"{text} {i}"} for i in range(30)]
        Path(f"{name}.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
    assert main(WRITE.split()) == 0
    return rows_of("sheet.csv")


def rows_of(name):
    with Path(name).open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream))


def system_of(row):
    return 0 if "SUM" in row["summary"] else 1 if "point" in row["summary"] else 2


def fill(name, rows, ranks, encoding="utf-8", above="", **dialect):
    with Path(name).open("w", encoding=encoding, errors="replace", newline="") as stream:
        stream.write(above)
        writer = csv.writer(stream, **dialect)
        writer.writerow(column.title() for column in rows[0])
        writer.writerows((row | {"rank": ranks[system_of(row)]}).values() for row in rows)


def test_the_sheet_is_blind_shuffled_and_free_of_formulas(sheet):
    assert len(sheet) == 60 and len({row["document"] for row in sheet[::3]}) == 20
    assert not any(name in Path("sheet.csv").read_text() for name in TEXTS)
    assert {system_of(row) for row in sheet[::3]} == {0, 1, 2}
    assert not any(row["rank"] for row in sheet)
    cells = {row[column].rpartition(" ")[0] for row in sheet for column in ("document", "summary")}
    assert cells == {"", "'=SUM(A1)", "Übel;'@x(1)\n'=point", "' +1 猫", "'-2+3"}


def test_a_long_document_goes_on_in_the_cells_below(sheet):
    text = "word " * 14_000
    Path("documents.jsonl").write_text("".join(json.dumps({"id": i, "text": text}) + "\n" for i in range(30)))
    assert main([*WRITE.split(), "-n", "1", "-o", "long.csv", "--key", "long.json"]) == 0
    pieces = [row["document"] for row in rows_of("long.csv")]
    assert "".join(pieces) == text and max(map(len, pieces)) < 32_767


def test_a_group_is_shown_whole_below_its_query(sheet):
    record = {"query": "Why?", "documents": ["First\x1b.", {"text": "Second."}]}
    Path("documents.jsonl").write_text("".join(json.dumps({"id": i, **record}) + "\n" for i in range(30)))
    assert main([*WRITE.split(), "-o", "groups.csv", "--key", "groups.json"]) == 0
    assert rows_of("groups.csv")[0]["document"] == "Query: Why?\n\nFirst\ufffd.\n\nSecond."


def test_sheets_as_spreadsheets_save_them_add_up(sheet, capsys):
    fill("a.csv", sheet, ["1", "2", "3"])
    fill("b.csv", sheet[::-1], ["1,0", " 2", "3"], "cp1252", above="My ranks;;\r\n\r\n", delimiter=";")
    fill("c.txt", sheet[:30], ["1", "1", "2"], "utf-16", delimiter="\t")
    assert main(["rank", "read", "[ab].csv", "c.txt", "--key", "key.json", "--format", "json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert result["systems"] == [
        {"name": "alpha", "rank_shares": [100, 0, 0], "mean_rank": 1},
        {"name": "beta", "rank_shares": [20, 80, 0], "mean_rank": 1.8},
        {"name": "gamma", "rank_shares": [0, 0, 100], "mean_rank": 3},
    ]
    # Ten items have W = 1. The others have rank sums 3.5, 5.5 and 9, and one tie.
    assert result["kendall_w"] == pytest.approx((1 + 12 * 15.5 / (9 * 24 - 3 * 6)) / 2)
    assert main(["rank", "read", "a.csv", "--key", "key.json"]) == 0
    assert "needs two sheets" in capsys.readouterr().out


def test_kendalls_w_agrees_with_friedmans_statistic():
    ranks = np.random.default_rng(0).integers(1, 5, (5, 4))
    assert kendall_w(ranks) == pytest.approx(stats.friedmanchisquare(*ranks.T).statistic / (5 * 3))


@pytest.mark.parametrize(
    ("ranks", "copies", "message"),
    [
        (["1", "2", "4"], 1, "'4' is not a whole number from 1 to 3"),
        (["1", "2", "2.5"], 1, "'2.5' is not a whole number"),
        (["1", "2", ""], 1, "item 1 is partly ranked"),
        (["", "", ""], 1, "no rank is filled in"),
        (["1", "2", "3"], 2, "is there twice"),
    ],
)
def test_a_badly_filled_sheet_is_refused(sheet, capsys, ranks, copies, message):
    fill("a.csv", sheet * copies, ranks)
    assert main(["rank", "read", "a.csv", "--key", "key.json"]) == 1
    assert message in capsys.readouterr().err


def test_another_sheets_key_and_overwriting_are_refused(sheet, capsys):
    fill("sheet.csv", sheet, ["1", "2", "3"])
    assert main(WRITE.split()) == 1
    assert "sheet.csv: already exists" in capsys.readouterr().err
    swapped = WRITE.replace("alpha.jsonl beta.jsonl", "beta.jsonl alpha.jsonl")
    assert main([*swapped.split(), "-o", "other.csv", "--key", "other.json"]) == 0
    assert main(["rank", "read", "sheet.csv", "--key", "other.json"]) == 1
    assert "is not in the key" in capsys.readouterr().err
