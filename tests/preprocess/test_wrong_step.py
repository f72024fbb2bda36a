"""A file that is given to the wrong step is told which step comes first."""

import pytest

from polysumm import PolysummError
from polysumm.abstractive.multisumm.binarized import BinarizedData
from polysumm.extractive.nlssum.binarized import DataDescription
from polysumm_preprocess.cli import main


@pytest.mark.parametrize(
    ("command", "advice"),
    [
        ("binarize nlssum --encoder encoder --train {documents}", "run `polysumm-preprocess label` first"),
        (
            "binarize nlssum --encoder encoder --train translations.jsonl",
            "translate` writes; run `polysumm-p",
        ),
        ("binarize multisumm --vocabulary {documents} --train {documents}", "preprocess bpe` first"),
        ("label {documents} --translation de={documents} --dictionary de={words}", "translate` first"),
        ("label {documents} --translation de={words} --dictionary de={words}", "translate` first"),
    ],
)
def test_the_offline_steps(checkout, sample, tmp_path, monkeypatch, capsys, command, advice):
    monkeypatch.chdir(checkout / "tests/released/1")
    paths = {"documents": sample / "en.train.jsonl", "words": sample / "dictionaries/en-de.txt"}
    assert main([*(word.format(**paths) for word in command.split()), "-o", str(tmp_path / "out")]) == 1
    assert advice in capsys.readouterr().err


@pytest.mark.parametrize("name", ["labels.jsonl", "encoder", "multisumm-data"])
def test_training_nlssum(checkout, name):
    with pytest.raises(PolysummError, match=f"{name}.*run `polysumm-preprocess binarize nlssum` first"):
        DataDescription.read(checkout / "tests/released/1" / name)


def test_training_multisumm(checkout):
    with pytest.raises(PolysummError, match=r"binarize nlssum` writes; run .*binarize multisumm` first"):
        BinarizedData.read(checkout / "tests/released/1/nlssum-data")
