"""What version 1 of each format stored must open in every later release. Never regenerate tests/released/.

The models are the test suite's toys, and the text is the model-written sample.
"""

import pytest

from polysumm import Summarizer
from polysumm.extractive.labels import read_labelled
from polysumm.extractive.translations import read_translations
from tests.fairseq_ext.multisumm import toy as multisumm
from tests.fairseq_ext.nlssum import toy as nlssum


@pytest.fixture(autouse=True)
def in_release(checkout, monkeypatch):
    """The NLSSum files name their encoder relative to this folder."""
    monkeypatch.chdir(checkout / "tests/released/1")


def test_translations_and_labels():
    translation, labelled = next(read_translations("translations.jsonl")), next(read_labelled("labels.jsonl"))
    assert translation.sentences[0].startswith("Die alte Steinbrücke")
    assert (labelled.sentences, labelled.targets["de"].sentences) == (
        translation.source_sentences,
        translation.sentences,
    )
    assert (labelled.a, labelled.targets["de"].c, labelled.gains[0]) == ([0, 4], [4], 0.374416)


@pytest.mark.parametrize("model", ["nlssum.pt", "nlssum-model"])
def test_nlssum_models(model):
    (summary,) = Summarizer.load(model, precision="fp32").summarize_all(
        [nlssum.document(5, 8, key=4).sentences], 1
    )
    assert (summary.text, summary.sentences[0].score) == (
        "key stone horse red .",
        pytest.approx(0.971, abs=2e-3),
    )


def test_nlssum_data():
    task, *_ = nlssum.build("nlssum-data")
    assert len(task.dataset("train")) == 48
    assert task.dataset("train")[47][0] == nlssum.document("seed 47")


@pytest.mark.parametrize("model", ["multisumm.pt", "multisumm-model"])
def test_multisumm_models(model):
    assert Summarizer.load(model).summarize("drei eins vier zwei", language="de") == "drei eins"


def test_multisumm_data():
    output = multisumm.generate("multisumm-data", "multisumm.pt", "-s", "de")
    assert multisumm.printed(output, "T") == [document["summary"] for document in multisumm.TEST["de"]]
