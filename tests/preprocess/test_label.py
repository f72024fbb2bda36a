import json
from dataclasses import replace

import pytest

from polysumm import PolysummError
from polysumm.extractive.labels import TargetLabels, read_labelled
from polysumm.extractive.translations import Translation
from polysumm.rouge.oracle import sentence_gains
from polysumm_preprocess.cli import main

ENGLISH = ["Big house.", "Small tree.", "Red car.", "Large home."]
DOCUMENT = {"id": "x", "language": "en", "text": " ".join(ENGLISH), "summary": "Big house"}
# Each way to translate the summary leads to another sentence.
GERMAN = Translation("x", "de", ENGLISH, ["Eins.", "Weites Heim.", "Großes Haus.", "Vier."], "Weites Heim")
DICTIONARY = "big großes\nhouse haus\nlarge weites\nhome heim\n"


@pytest.fixture
def command(tmp_path, monkeypatch):
    """Writes the input files, and returns the arguments that label them into labels.jsonl."""
    monkeypatch.chdir(tmp_path)

    def write(documents=(DOCUMENT,), dictionary=DICTIONARY, **translations):
        (tmp_path / "en.jsonl").write_text("".join(json.dumps(each) + "\n" for each in documents))
        (tmp_path / "words.txt").write_text(dictionary)
        arguments = ["label", "en.jsonl", "-o", "labels.jsonl"]
        for code, own in translations.items():
            (tmp_path / f"{code}.jsonl").write_bytes(b"".join(each.to_line() for each in own))
            arguments += ["--translation", f"{code}={code}.jsonl", "--dictionary", f"{code}=words.txt"]
        return arguments

    return write


def labelled(arguments):
    assert main(arguments) == 0
    return list(read_labelled("labels.jsonl"))


def test_the_four_label_sets_for_two_languages(command):
    french = Translation("x", "fr", ENGLISH, ["Un.", "", "Trois.", "Maison."], "Maison")
    [document] = labelled(command([DOCUMENT | {"title": "Red car"}], de=[GERMAN], fr=[french]))
    assert (document.id, document.language, document.sentences, document.a) == ("x", "en", ENGLISH, [0])
    assert document.gains == [0.5, 0, 0.5, 0]
    assert document.targets == {
        "de": TargetLabels([1], [2], [3], GERMAN.sentences),
        "fr": TargetLabels([3], [], [], french.sentences),
    }


def test_without_translations(command):
    chinese = {"text": "今天下雨了。北京欢迎你。", "summary": "欢迎来北京", "language": "zh"}
    first, second = labelled(command([DOCUMENT, chinese]))
    assert (first.a, first.targets, second.a) == ([0], {}, [1])
    assert second.gains == pytest.approx(sentence_gains(second.sentences, "欢迎来北京", "zh"), abs=1e-6)


def test_labels_are_over_the_sentences_that_were_translated(command):
    source = ["Big\nhouse.  Small tree.", "Red car. Large home."]
    [document] = labelled(command(de=[replace(GERMAN, source_sentences=source, sentences=["a", "b"])]))
    assert document.sentences == ["Big house.  Small tree.", "Red car. Large home."]


def test_labels_depend_on_neither_order_nor_workers(command, run, tmp_path):
    documents = [DOCUMENT | {"id": str(i), "summary": f"Big {i}"} for i in range(600)]
    german = [replace(GERMAN, id=str(i)) for i in range(600)]
    ambiguous = "big eins\nbig weites\nbig großes\nbig vier\n"
    backwards = labelled(command(documents[::-1], ambiguous, de=german[::-1]))
    arguments = command(documents, ambiguous, de=german)
    assert labelled(arguments) == backwards[::-1]
    assert {document.targets["de"].c[0] for document in backwards} == {0, 1, 2, 3}
    alone = (tmp_path / "labels.jsonl").read_bytes()
    assert run("polysumm-preprocess", *arguments, "-o", "-", "--workers", 2, input=b"").stdout == alone


@pytest.mark.parametrize(
    ("german", "message"),
    [
        ([], "de.jsonl: ends before 'x' (en.jsonl:1)"),
        ([replace(GERMAN, id="y")], "has 'y' where the documents have 'x'"),
        ([GERMAN, replace(GERMAN, id="y")], "'y' is not among the documents"),
        ([replace(GERMAN, language="fr")], "into fr, not de"),
        ([replace(GERMAN, summary=None)], "no translated summary"),
        ([replace(GERMAN, source_sentences=ENGLISH[::-1])], "from another text"),
    ],
)
def test_translations_that_do_not_fit_are_refused(command, capsys, tmp_path, german, message):
    assert main(command(de=german)) == 1
    assert message in capsys.readouterr().err
    assert not (tmp_path / "labels.jsonl").exists()


def test_skip_bad_passes_over_a_document_with_no_summary(command, caplog, capsys):
    bare = DOCUMENT | {"id": "bare", "summary": ""}
    arguments = command([bare, DOCUMENT], de=[replace(GERMAN, id="bare", summary=None), GERMAN])
    [document] = labelled([*arguments, "--skip-bad"])
    assert (document.id, document.targets["de"].b) == ("x", [1])
    assert "skipped en.jsonl:1: the document has no summary" in caplog.text
    assert main([*command([bare]), "--skip-bad"]) == 1
    assert "no document could be read" in capsys.readouterr().err


def test_other_refusals(command, capsys):
    resplit = Translation("x", "fr", [DOCUMENT["text"]], ["Tout."], "Tout")
    for arguments, message in (
        (command(de=[GERMAN], fr=[resplit]), "split into other sentences than for de"),
        (command(de=[GERMAN])[:-2], "also need --dictionary de=FILE"),
        ([*command(), "--translation", "de.jsonl"], "takes CODE=FILE"),
        ([*command(de=[GERMAN]), "-o", "words.txt"], "would overwrite"),
    ):
        assert main(arguments) == 1
        assert message in capsys.readouterr().err
    assert main(command([DOCUMENT | {"summary": " "}])) == 1
    assert "en.jsonl:1: the document has no summary" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"a": [4]}, "do not fit"),
        ({"gains": []}, "do not fit"),
        ({"targets": 1}, "wrong type"),
        ({"version": 99}, "upgrade"),
    ],
)
def test_damaged_labels_are_refused(command, tmp_path, change, message):
    labelled(command())
    path = tmp_path / "labels.jsonl"
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    with pytest.raises(PolysummError, match=f"labels.jsonl:1: .*{message}"):
        list(read_labelled(path))
