"""What version 2 of MultiSumm's formats stored must open in every later release. Never regenerate it.

The model is the test suite's toy, with a pretrained start and copying.
"""

from pathlib import Path

import pytest

from polysumm import Summarizer
from polysumm.abstractive.multisumm.vocabulary import Vocabulary
from tests.fairseq_ext.multisumm import toy


@pytest.fixture(autouse=True)
def in_release(checkout, monkeypatch, tmp_path):
    """The files name their encoder relative to this folder."""
    monkeypatch.chdir(checkout / "tests/released/2")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))


def test_the_vocabulary():
    vocabulary = Vocabulary.read(Path("multisumm-vocabulary.json"))
    assert vocabulary.encode("zwei un") == [12, 13, 18, 2]


@pytest.mark.parametrize("model", ["multisumm-model", "multisumm-thin"])
def test_the_exports(model):
    assert Summarizer.load(model).summarize("zwei vier eins", language="de") == "zwei vier"


def test_the_checkpoint(tmp_path):
    data = toy.binarize(tmp_path, train=4, vocabulary="multisumm-vocabulary.json")
    output = toy.generate(data, "multisumm.pt", "-s", "de")
    assert toy.printed(output) == toy.column("de", "summary")
