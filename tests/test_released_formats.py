"""What each version of a format stored must open in every later release. Never regenerate tests/released/.

The models are the test suite's toys, and the text is the model-written sample.
"""

import shutil
from pathlib import Path

import pytest
from safetensors.torch import load_file

from polysumm import Summarizer
from polysumm.extractive.labels import read_labelled
from polysumm.extractive.ranking import Budget
from polysumm.extractive.stored.opening import open_checkpoint, open_export
from polysumm.extractive.summarizing import Extractor
from polysumm.extractive.translations import read_translations
from polysumm.readers import ReadOptions
from polysumm.readers.objects import documents_from
from polysumm.request import Length, Request, Runtime
from polysumm.support.checkpoints import read_checkpoint
from tests.fairseq_ext.multisumm import toy as multisumm
from tests.fairseq_ext.nlssum import toy as nlssum


@pytest.fixture(autouse=True)
def in_release(checkout, monkeypatch):
    """The NLSSum files name their encoder relative to this folder."""
    monkeypatch.chdir(checkout / "tests/released/1")


def stored_ranker(name):
    """Without the search for answers and for themes that stands above it."""
    path, runtime = Path(name), Runtime(precision="fp32")
    return open_export(path, runtime) if path.is_dir() else open_checkpoint(read_checkpoint(path), runtime)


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


def test_a_multisumm_model_that_was_stored_under_a_three_letter_code(tmp_path):
    model = shutil.copytree("multisumm-model", tmp_path / "model")
    for path in model.rglob("*.json"):
        path.write_text(path.read_text().replace('"de"', '"dan"').replace("<to:de>", "<to:dan>"))
    for code in ("dan", "da"):
        assert Summarizer.load(model).summarize("drei eins vier zwei", language=code) == "drei eins"


def test_multisumm_data():
    output = multisumm.generate("multisumm-data", "multisumm.pt", "-s", "de")
    assert multisumm.printed(output, "T") == [document["summary"] for document in multisumm.TEST["de"]]


class TestVersion2:
    """Of NLSSum's formats. MultiSumm's are tested beside it."""

    @pytest.fixture(autouse=True)
    def in_second_release(self, in_release, monkeypatch):
        monkeypatch.chdir("../2")

    def test_labels(self):
        text = next(read_labelled("labels.jsonl")).split_text()
        assert (text.title, text.query, text.is_group) == ("The dam", "What held?", True)
        assert (text.places[0], text.places[4]) == ((0, "heading", 0, None), (3, "turn", 1, "Ben"))

    @pytest.mark.parametrize("model", ["nlssum.pt", "nlssum-model"])
    def test_word_models(self, model):
        sources = [nlssum.document(5, 8, key=4).sentences, nlssum.document(6, 7, key=1).sentences]
        group = {"title": "red key", "documents": sources}
        extractor = Extractor(stored_ranker(model))
        documents = list(documents_from([group], ReadOptions()))
        (summary,) = extractor.summarize(documents, Request(Length(2), "stone"))
        assert summary.text == "red key cloud stone .\nstone cloud blue horse ."
        assert [each.score for each in summary.ranking[:3]] == pytest.approx([1, 0.088, 0.999], abs=2e-3)
        assert pytest.approx(0.026, abs=2e-3) in [each.score for each in summary.ranking[3:]]

    @pytest.mark.parametrize("model", ["nlssum.pt", "nlssum-model"])
    def test_word_models_can_be_fine_tuned(self, model, tmp_path):
        options = ["--arch", "nlssum_words", "--encoder-layers", 2, "--finetune-from-model", model]
        nlssum.train("nlssum-data", tmp_path, *options, "--max-update", 1, "--lr", 0)
        tuned = multisumm.weights(tmp_path)["word_model.words.term.weight"]
        assert tuned.equal(load_file("nlssum-model/weights.safetensors")["words.term.weight"])

    def test_data(self):
        task, *_ = nlssum.build("nlssum-data")
        assert task.dataset("train")[47][0] == nlssum.document("seed 47")


class TestVersion3:
    """Of the label sets and NLSSum's formats."""

    @pytest.fixture(autouse=True)
    def in_third_release(self, in_release, monkeypatch):
        monkeypatch.chdir("../3")

    def test_labels(self):
        labelled = next(read_labelled("labels.jsonl"))
        assert labelled.marked
        assert (labelled.a, labelled.also, labelled.oracle, labelled.dependent) == ([2], [3], [0], [3])

    @pytest.mark.parametrize("model", ["nlssum.pt", "nlssum-model"])
    def test_joined_models(self, model):
        ranker = stored_ranker(model)
        [[scored]] = ranker.words.scored_batches([nlssum.document(5, 8, key=4).split_text()], [Budget(1)])
        (corrected,) = ranker.corrected([scored])
        assert scored.scores.key[3:5] == pytest.approx([-7.62, 7.13], abs=2e-2)
        assert corrected.key[3:5] == pytest.approx([-7.92, 7.35], abs=2e-2)

    def test_data(self):
        task, *_ = nlssum.build("nlssum-data")
        assert task.dataset("train")[47][0] == nlssum.document("seed 47")
