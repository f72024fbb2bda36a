import json

import pytest
from fairseq.data.indexed_dataset import MMapIndexedDataset

from polysumm.abstractive.multisumm.binarized import BinarizedData
from polysumm_preprocess.cli import main


@pytest.fixture(scope="module")
def vocabulary(sample, tmp_path_factory):
    path = tmp_path_factory.mktemp("bpe") / "vocabulary.json"
    assert (
        main(["bpe", f"{sample}/en.train.jsonl", f"{sample}/de.train.jsonl", "--size=400", "-o", str(path)])
        == 0
    )
    return path


@pytest.fixture
def binarize(vocabulary, tmp_path):
    def run(*options, output="data"):
        arguments = ["binarize", "multisumm", *options, "--vocabulary", vocabulary, "-o", tmp_path / output]
        return main([str(word) for word in arguments])

    return run


def texts(folder, name):
    vocabulary, sequences = BinarizedData.read(folder).vocabulary, MMapIndexedDataset(str(folder / name))
    return [vocabulary.decode(sequences[row].tolist()) for row in range(len(sequences))]


def test_fields_are_chosen_for_all_languages_or_for_one(binarize, sample, tmp_path):
    files = [sample / "de.test.jsonl", sample / "en.test.jsonl"]
    assert binarize("--test", *files, "--source-field", "de=summary", "--target-field", "title") == 0
    for file, source in zip(files, ("summary", "text"), strict=True):
        records = [json.loads(line) for line in file.read_text("utf-8").splitlines()]
        for side, field in (("source", source), ("target", "title")):
            expected = [" ".join(record[field].split()) for record in records]
            assert texts(tmp_path / "data", f"test.{records[0]['language']}.{side}") == expected


def test_monolingual_text_is_sentences_and_parallel_text_stays_aligned(binarize, tmp_path):
    (tmp_path / "de.txt").write_text("Grüße.\r\n\r\nDrei.\r\n\r\n", "utf-16", newline="")
    (tmp_path / "en.txt").write_text("Greetings.\nTwo.\nThree.")
    (tmp_path / "more.jsonl").write_text('{"article": "Am 3. Mai kam er. Dann ging er."}\n')
    german = f"de={tmp_path}/de.txt"
    assert (
        binarize(
            "--monolingual",
            german,
            f"de={tmp_path}/more.jsonl",
            "--parallel",
            german,
            f"en={tmp_path}/en.txt",
        )
        == 0
    )
    assert texts(tmp_path / "data", "monolingual.de") == [
        "Grüße.",
        "Drei.",
        "Am 3. Mai kam er.",
        "Dann ging er.",
    ]
    assert texts(tmp_path / "data", "parallel0.de") == ["Grüße.", "Drei."]
    assert texts(tmp_path / "data", "parallel0.en") == ["Greetings.", "Three."]


def test_workers_write_the_same_bytes(binarize, sample, tmp_path):
    options = ["--train", *[sample / "en.train.jsonl"] * 50, "--monolingual", sample / "de.train.jsonl"]
    assert binarize(*options, output="one") == binarize(*options, "--workers", 2, output="two") == 0
    one, two = (
        {file.name: file.read_bytes() for file in (tmp_path / name).iterdir()} for name in ("one", "two")
    )
    assert one == two and len(texts(tmp_path / "two", "train.en.target")) == 600


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--parallel de=short.txt en=long.txt", "long.txt:2: short.txt ends before this line"),
        ("--parallel de=short.txt de=long.txt", "one a language"),
        ("--train one.jsonl", "one.jsonl:1: no summary"),
        ("--train fr=one.jsonl", "has no language 'fr'; its languages are de, en"),
        ("", "nothing to binarize"),
    ],
)
def test_bad_input_is_named_and_leaves_nothing(binarize, options, message, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for name, text in {
        "short.txt": "a\n",
        "long.txt": "a\nb\n",
        "one.jsonl": '{"text": "a", "language": "en"}',
    }.items():
        (tmp_path / name).write_text(text)
    assert binarize(*options.split()) == 1
    assert message in capsys.readouterr().err
    assert len(list(tmp_path.iterdir())) == 3


def test_a_stated_encoding_reaches_files_of_lines(binarize, tmp_path):
    line = "Grüße über Grüße."
    (tmp_path / "lines.txt").write_text(f"{line}\n", "cp850")
    german, english = (f"{code}={tmp_path}/lines.txt" for code in ("de", "en"))
    assert binarize("--monolingual", german, "--parallel", german, english, "--encoding=cp850") == 0
    assert texts(tmp_path / "data", "monolingual.de") == texts(tmp_path / "data", "parallel0.en") == [line]
    assert main(["bpe", german, "--encoding=cp850", "-o", f"{tmp_path}/pieces.json"]) == 0
    assert "▁Grüße" in json.loads((tmp_path / "pieces.json").read_text("utf-8"))["pieces"]
