import json
import random
import sys
from pathlib import Path

import pytest
import sacrebleu
from markdown_it import MarkdownIt

REFERENCES = [
    {"id": 1, "language": "en", "summary": "a b c d", "text": "a b c x"},
    {"id": 2, "language": "EN-gb", "summary": ["x", "e f"], "text": "e f"},
    {"id": "three", "language": "ru", "summary": "кот спит", "text": "кот ест"},
]
SYSTEM = [{"id": "three", "summary": "Кот спит"}, {"id": "2", "summary": ""}, {"id": 1, "summary": "a b y z"}]
GENERATED = """2026-01-01 10:00:00 | INFO | fairseq_cli.generate | loading model(s) from model.pt
S-1\tone two three
T-1\tone two
H-1\t-0.2\to@@ ne two
D-1\t-0.2\tone two
P-1\t-0.1 -0.3
H-1\t-0.9\tsecond best
D-1\t-0.9\tsecond best
S-0\tfour five
T-0\tfour
H-0\t-0.5\t
D-0\t-0.5
Generate test with beam=5: BLEU4 = 0.00
"""


@pytest.fixture(autouse=True)
def files(write):
    write("references.jsonl", REFERENCES)
    write("system.jsonl", SYSTEM)


def test_a_row_for_each_language_and_their_mean(rows):
    en, ru, mean = rows("system.jsonl --references references.jsonl --novelty")
    facts = [
        [row[key] for key in ("name", "language", "documents", "empty", "words")] for row in (en, ru, mean)
    ]
    assert facts == [["system", "en", 2, 1, 2], ["system", "ru", 1, 0, 2], ["system", "mean", 3, 1, 2]]
    assert en["rouge1"] == {"precision": 25, "recall": 25, "f1": 25, "f1_ci": [0, 50]}
    assert mean["rouge1"] == {"precision": 62.5, "recall": 62.5, "f1": 62.5, "f1_ci": [50, 75]}
    assert [en[f"novel{n}"] for n in (1, 2, 3)] == pytest.approx([50, 200 / 3, 100])
    assert [ru[f"novel{n}"] for n in (1, 2, 3)] == [50, 100, 0]


def test_files_with_one_name_are_one_system(write, rows):
    write("ru.jsonl", [SYSTEM[:1]])  # an array will do too
    write("en.jsonl", SYSTEM[1:])
    assert rows("system=en.jsonl system=ru.jsonl -r references.jsonl") == rows(
        "system.jsonl -r references.jsonl"
    )


def test_the_signature_has_every_setting(score):
    report = json.loads(score("system.jsonl -r references.jsonl --stem --language hr --seed 7 --format json"))
    parts = dict(part.split(":") for part in report["signature"].split("|"))
    assert (
        parts.items()
        >= {"variant": "unicode", "unstemmed": "hr", "arabic": "folded", "refs": "var", "seed": "7"}.items()
    )
    assert parts["stem"].startswith("snowball-") and {"polysumm", "unicode", "resamples"} <= parts.keys()


def test_lines_with_several_references_significance_and_sacrebleu(write, rows, score):
    rng = random.Random(0)
    texts = {
        name: [" ".join(rng.choices("abcde", k=9)) for _ in range(40)] for name in ("r1", "r2", "chance")
    }
    for name, lines in texts.items():
        write(f"{name}.txt", lines)
    arguments = "chance.txt r2.txt chance.txt -r r1.txt r2.txt --language en"
    chance, best, again = rows(f"{arguments} --bleu --chrf")
    assert "p_value" not in chance["rougeL"] and again["rougeL"]["p_value"] == 1
    assert (best["rougeL"]["f1"], best["rougeL"]["p_value"]) == (100, 1 / 1001)
    assert score(arguments).count("100.00*") == 4
    for metric, function in (("bleu", sacrebleu.corpus_bleu), ("chrf", sacrebleu.corpus_chrf)):
        assert chance[metric]["score"] == function(texts["chance"], [texts["r1"], texts["r2"]]).score > 0
    [alone] = rows("chance.txt -r r1.txt r2.txt --language en")
    assert alone["rouge2"]["f1_ci"] == pytest.approx(chance["rouge2"]["f1_ci"])
    assert rows(f"{arguments} --seed 1")[0]["rouge2"]["f1_ci"] != pytest.approx(alone["rouge2"]["f1_ci"])


def test_the_language_of_plain_lines_is_detected(write, rows):
    write("out.txt", ["KIRMIZI IŞIKTA DURMAK İÇİN YAVAŞLADI", "ISI"])
    write("ref.txt", ["kırmızı ışıkta durmak için yavaşladı", "ısı"])
    [row] = rows("out.txt -r ref.txt")
    assert (row["language"], row["rouge1"]["f1"]) == ("tr", 100)


def test_the_documents_text_tells_the_language_better_than_a_short_reference(write, rows):
    text = "Il pleut depuis ce matin sur toute la région, et les rivières continuent de monter."
    write("fr.jsonl", [{"id": 1, "text": text, "summary": "Il pleut."}])
    assert rows("fr.jsonl -r fr.jsonl")[0]["language"] == "fr"


def test_a_cross_lingual_reference_is_scored_in_its_own_language(write, rows):
    text = "The driver slowed down to stop at the red light, and waited there for a long time."
    reference = "sürücü kırmızı ışıkta durmak için yavaşladı ve orada uzun süre bekledi"
    write("tr.jsonl", [{"text": text, "summary": reference}])
    write("out.txt", [reference.replace("i", "İ").upper()])
    [row] = rows("out.txt -r tr.jsonl")
    assert (row["language"], row["rouge1"]["f1"]) == ("tr", 100)


@pytest.mark.parametrize(("name", "option"), [("ID", ""), ("gem_id", ""), ("Nr", "--id-field nr")])
def test_a_system_pairs_by_id_under_any_of_its_names(write, rows, name, option):
    records = [{name: "a", "Summary": "the cat sat"}, {name: "b", "Summary": "a dog ran"}]
    write("forwards.jsonl", records)
    write("backwards.jsonl", records[::-1])
    assert rows(f"backwards.jsonl -r forwards.jsonl {option}")[0]["rouge1"]["f1"] == 100


def test_a_table_is_not_scored_as_lines(write, score):
    write("system.csv", ["id,summary", "1,a b", "2,e f"])
    assert "not as a table" in score("system.csv -r references.jsonl", status=1)


def test_fairseq_generate_output(write, rows):
    Path("generate.txt").write_text(GENERATED)
    [row] = rows("generate.txt --novelty")
    assert (row["documents"], row["empty"], row["rouge1"]["f1"], row["novel1"]) == (2, 1, 50, 0)
    write("ref.txt", ["four", "one three"])
    assert rows("generate.txt -r ref.txt")[0]["rouge1"]["f1"] == 25


@pytest.mark.parametrize(
    ("system", "arguments", "message"),
    [
        (SYSTEM[:1], "-r references.jsonl", "bad: no summary for the id '1' (references.jsonl:1)"),
        ([*SYSTEM, {"id": 9, "summary": ""}], "-r references.jsonl", "bad:4: the id '9' is not among"),
        ([*SYSTEM, SYSTEM[1]], "-r references.jsonl", "bad:4: the id '2' is also at bad:2"),
        ([*SYSTEM, SYSTEM[0]], "-r bad", "bad:4: the id 'three' is also at bad:1"),
        (SYSTEM, "-r bad", "bad:2: no reference summary"),
        ([*SYSTEM[:2], {"summary": "a"}], "-r references.jsonl", "bad:3: the record has no 'id'"),
        ([{"id": 1, "output": "a"}], "-r references.jsonl", "bad:1: the record has no 'summary'"),
        ([SYSTEM[0], "{"], "-r references.jsonl", "bad:2: broken JSON"),
        (
            ["a", "b"],
            "-r references.jsonl",
            "2 summaries for 3 references; the first left over is references.jsonl:3",
        ),
        (
            ["a", "b", "c", "d", ""],
            "-r three.txt",
            "4 summaries for 3 references; the first left over is bad:4",
        ),
        (["a"], "-r three.txt bad", "bad: 1 lines, but three.txt has 3"),
        (SYSTEM, "-r three.txt", "pair by id"),
        (["a", "b", "c"], "", "give --references"),
        (["a", "b", "c"], "-r three.txt --novelty", "needs the document's text"),
        (["a", "b", "ü"], "-r three.txt --variant rouge-score", "bad:3 against three.txt:3: the rouge-score"),
        (GENERATED.splitlines()[:8], "", "example 0 is missing"),
        (GENERATED.splitlines() * 2, "", "bad:15: example 1 is there twice"),
        (SYSTEM, "-r references.jsonl --plot plot.gif", "must end in .png"),
    ],
)
def test_what_does_not_pair_is_refused(write, score, system, arguments, message):
    write("bad", system)
    write("three.txt", "abc")
    assert message in score(f"bad {arguments}", status=1)


def test_a_name_stays_text_in_every_table_and_plot(score):
    arguments = "<b>$_a|&*x*$=system.jsonl -r references.jsonl"
    page = MarkdownIt("gfm-like", {"linkify": False}).render(score(f"{arguments} --format markdown"))
    assert page.count("<td>&lt;b&gt;$_a|&amp;*x*$</td>") == 3
    latex = score(f"{arguments} --format latex --plot plot.svg")
    assert latex.count(r"\textless{}b\textgreater{}\$\_a\textbar{}\&*x*\$ & ") == 3
    assert "% Signature: polysumm:" in latex
    assert "&lt;b&gt;$_a|&amp;*x*$" in Path("plot.svg").read_text()


@pytest.mark.parametrize("format", ["table", "markdown", "latex", "json"])
def test_control_characters_in_names_and_ids_are_not_printed(write, score, format):
    name = "a\x1b[2J\x9b\x7f\u202eb"
    printed = score(f"{name}=system.jsonl system.jsonl -r references.jsonl --format {format}")
    write(name, [{"id": name, "summary": "a"}])
    assert (printed + score(f"{name} -r references.jsonl", status=1)).replace("\n", "").isprintable()
    if format == "json":
        assert json.loads(printed)["systems"][0]["name"] == name


def test_standard_input_and_no_heavy_imports(run):
    command = [sys.executable, "-X", "importtime", "-m", "polysumm", "score", "-", "-r", "references.jsonl"]
    result = run(*command, input=Path("system.jsonl").read_text())
    assert "62.50 [50.0, 75.0]" in result.stdout
    imported = {line.split("|")[-1].strip() for line in result.stderr.splitlines()}
    assert "numpy" in imported and not imported & {
        "torch",
        "matplotlib",
        "sacrebleu",
        "fairseq",
        "onnxruntime",
    }


def test_many_pairs_are_scored_in_order_by_workers(rows, write, monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "2")
    languages = ["en"] * 10_000 + ["fr"] * 5_000
    write("many.jsonl", [{"language": language, "summary": "a b"} for language in languages])
    write("ours.jsonl", [{"summary": "a b" if language == "en" else "a c"} for language in languages])
    en, fr, _ = rows("ours.jsonl --references many.jsonl")
    assert (en["rouge1"]["f1"], fr["rouge1"]["f1"]) == (100, 50)
