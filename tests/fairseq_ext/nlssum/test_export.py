import os
import shutil
import sys

import numpy as np
import pytest
import torch
import transformers

from polysumm import PolysummError, Summarizer
from polysumm.cli import main as polysumm
from polysumm.extractive.nlssum.encoder import SentenceEncoder
from polysumm.extractive.nlssum.settings import NetworkSettings
from tests.fairseq_ext.nlssum import toy

DOCUMENTS = [toy.document(seed, length).sentences for seed, length in enumerate((1, 2, 9, 40))]


def scores(model, **options):
    summaries = Summarizer.load(model, **options).summarize_all(DOCUMENTS)
    return [s.score for each in summaries for s in sorted(each.ranking, key=lambda sentence: sentence.index)]


@pytest.fixture(scope="module")
def exported(trained, tmp_path_factory):
    folder = tmp_path_factory.mktemp("exported")
    assert polysumm(["export", str(trained.checkpoint), str(folder)]) == 0
    return folder


@pytest.mark.parametrize("style", ["bert", "xlm_roberta"])
@pytest.mark.parametrize(("context", "pooling"), [("window", "first"), ("sentence", "mean")])
def test_sentence_vectors_equal_those_of_transformers_itself(style, context, pooling, request):
    folder = request.getfixturevalue(style)
    encoder = SentenceEncoder(
        NetworkSettings(str(folder), window=24, context=context, pooling=pooling)
    ).eval()
    reference = transformers.AutoModel.from_pretrained(folder).eval()
    windows = [[np.arange(2, 7), np.arange(9, 15)], [np.arange(5, 14)], [np.arange(3, 6)]]

    def hidden(ids):
        return reference(torch.from_numpy(ids)[None]).last_hidden_state[0]

    for window, vectors in zip(windows, encoder.encode(windows), strict=True):
        if context == "sentence":
            expected = torch.stack([hidden(ids).mean(0) for ids in window])
        else:
            expected = hidden(np.concatenate(window))[np.cumsum([0, *map(len, window[:-1])])]
        torch.testing.assert_close(vectors, expected)


@pytest.mark.parametrize(("precision", "tolerance"), [("fp32", 2e-3), ("fp16", 2e-2), ("int8", 0.15)])
def test_an_export_scores_as_its_checkpoint(trained, exported, precision, tolerance):
    assert scores(exported, precision=precision) == pytest.approx(scores(trained.checkpoint), abs=tolerance)


def test_an_export_centres_as_its_checkpoint(data, tmp_path):
    toy.train(data, tmp_path, "--max-epoch", 1, "--document-input", "centred")
    checkpoint, folder = tmp_path / "checkpoint_last.pt", tmp_path / "model"
    assert polysumm(["export", str(checkpoint), str(folder)]) == 0
    assert scores(folder, precision="fp32") == pytest.approx(scores(checkpoint), abs=2e-3)


def test_an_export_holds_no_pickle_or_path_and_runs_without_torch(exported, run):
    assert {path.suffix for path in exported.iterdir()} == {".json", ".onnx", ".npy"}
    assert not any(sys.prefix.encode() in path.read_bytes() for path in exported.iterdir())
    script = f"""import sys; sys.modules.update(torch=None, fairseq=None, transformers=None); import polysumm
print(polysumm.Summarizer.load({str(exported)!r}).summarize({toy.document(0, 8, key=5).sentences}, 1))"""
    assert "key" in run(sys.executable, "-c", script).stdout


def test_sentences_past_the_first_window_can_be_chosen(exported):
    document = toy.document(0, 10, key=9)
    assert sum(len(sentence.split()) + 2 for sentence in document.sentences[:9]) > 2 * 24
    assert Summarizer.load(exported).summarize(document.sentences, 1) == document.summary


def test_a_thin_export_keeps_the_trained_layer_and_takes_the_rest_from_the_encoder(
    xlm_roberta, tmp_path, monkeypatch
):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    options = "--arch nlssum_small --encoder-layers 2 --frozen-layers 1 --lead-prior 1 --section-sentences 16"
    toy.train(toy.binarize(tmp_path, xlm_roberta), tmp_path, *options.split(), "--max-update", 10)
    checkpoint, thin = tmp_path / "checkpoint_last.pt", tmp_path / "thin"
    assert polysumm(["export", str(checkpoint), str(thin), "--thin"]) == 0
    assert sorted(path.name for path in thin.iterdir()) == [
        "encoder.onnx",
        "model.json",
        "scorer.onnx",
        "weights.safetensors",
    ]
    assert scores(thin, precision="fp32") == pytest.approx(scores(checkpoint), abs=2e-3)


def test_a_damaged_export_is_named(exported, tmp_path):
    copy = shutil.copytree(exported, tmp_path / "copy")
    for name in ("tokenizer.json", "scorer.onnx", "embeddings.npy", "model.json"):
        (copy / name).write_bytes(b"junk")
        with pytest.raises(PolysummError, match=r"copy.*damaged"):
            Summarizer.load(copy)


def test_a_checkpoint_cannot_run_code(tmp_path):
    class Trap:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "ran"),)

    torch.save({"model": Trap()}, tmp_path / "trap.pt")
    with pytest.raises(PolysummError, match=r"trap\.pt.*code"):
        Summarizer.load(tmp_path / "trap.pt")
    assert not (tmp_path / "ran").exists()
