"""Copying and the pretrained start, through fairseq's and Polysumm's commands."""

import json
import shutil
from types import SimpleNamespace

import pytest
import torch

from polysumm import Summarizer
from polysumm.abstractive.multisumm.runtime import AbstractiveModel
from polysumm.cli import main as polysumm
from polysumm.errors import PolysummError
from polysumm.request import Request
from polysumm.text.document import Document
from tests.fairseq_ext.multisumm import toy

# With one token in its output vocabulary, a model can only learn the toy task by copying.
COPYING = ["--copying", "--shortlist", 1]
START = ["--pretrained-layers", 1]
TEXTS = [*toy.column("de", "text"), "drei eins " * 500, "zwei", "", "[SEP] <to:fr> 北京"]


@pytest.fixture(scope="module")
def bert_data(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bert")
    return toy.binarize(folder, encoder=toy.bert(folder / "encoder"))


@pytest.fixture(scope="module")
def started(bert_data, tmp_path_factory):
    """A pretrained start with copying, partially shared, and its export."""
    folder = tmp_path_factory.mktemp("started")
    options = [*START, *COPYING, "--window", 8, "--word-bonus", 1, "--min-length", 1, "--max-update", 160]
    toy.train(bert_data, folder, "multisumm", "partial", *options, "--epoch-size", 3200)
    assert polysumm(["export", str(folder / "checkpoint_last.pt"), str(folder / "model")]) == 0
    return SimpleNamespace(checkpoint=folder / "checkpoint_last.pt", model=folder / "model")


def interactive(data, checkpoint, folder, *options):
    (folder / "input").write_text("\n".join(TEXTS), "utf-8")
    options = "--input", folder / "input", "--buffer-size", 50, "--batch-size", 50, *options
    return toy.generate(data, checkpoint, *options, command="interactive")


def test_a_pretrained_start_learns_to_copy_in_each_language(started, bert_data):
    for language in toy.WORDS:
        output = toy.generate(bert_data, started.checkpoint, "-s", language)
        assert toy.printed(output, "T") == toy.column(language, "summary")
        assert toy.share_right(toy.printed(output), toy.column(language, "summary")) > 0.9
        in_int8 = AbstractiveModel(started.model).generate(toy.column(language, "text"), language)
        assert toy.share_right(in_int8, toy.column(language, "summary")) > 0.9


@pytest.mark.parametrize(("target", "beam"), [("de", 5), ("fr", 2), ("de", 1)])
def test_the_export_writes_what_fairseq_does_in_one_batch(started, bert_data, tmp_path, target, beam):
    output = interactive(bert_data, started.checkpoint, tmp_path, "-s", "de", "-t", target, "--beam", beam)
    exported = AbstractiveModel(started.model, precision="fp32", beam=beam).generate(TEXTS, "de", target)
    assert exported == toy.printed(output)


def test_a_summary_does_not_depend_on_its_neighbours_or_on_threads(started):
    together = AbstractiveModel(started.model, threads=3).generate(TEXTS, "de")
    alone = AbstractiveModel(started.model, threads=1)
    assert together == [alone.generate([text], "de")[0] for text in TEXTS]


def test_the_frozen_encoder_is_in_no_checkpoint_and_a_thin_export_fetches_it(started, tmp_path, monkeypatch):
    assert {name.split(".")[0] for name in torch.load(started.checkpoint)["model"]} == {
        "encoders",
        "decoders",
    }
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    assert polysumm(["export", str(started.checkpoint), str(tmp_path / "thin"), "--thin"]) == 0
    assert {path.name for path in (tmp_path / "thin").iterdir()} == {"model.json", "de", "fr"}
    thin, whole = (
        AbstractiveModel(folder).generate(TEXTS, "de") for folder in (tmp_path / "thin", started.model)
    )
    assert thin == whole


def test_a_whole_export_needs_no_encoder_and_reports_damage(started, tmp_path):
    model = shutil.copytree(started.model, tmp_path / "model")
    manifest = json.loads((model / "model.json").read_bytes())
    manifest["vocabulary"]["encoder"]["name"] = str(tmp_path / "gone")
    (model / "model.json").write_text(json.dumps(manifest))
    assert Summarizer.load(model).summarize("drei eins vier", language="de") == "drei eins"
    (model / "de/decoder.onnx").write_bytes(b"\x08\x07half a file")
    with pytest.raises(PolysummError, match="de: a damaged model"):
        Summarizer.load(model).summarize("drei eins vier", language="de")


def test_a_model_that_never_learned_to_translate_keeps_the_documents_language(started):

    (summary,) = AbstractiveModel(started.model).summarize(
        [Document("1", "drei eins vier", "de")], Request(to="fr")
    )
    assert (summary.language, summary.text) == ("de", "drei eins")
    assert summary.written[0].support[0].text == "drei eins vier"


def test_the_pointer_generator_needs_no_pretrained_start(toy_data, tmp_path):
    options = [
        *COPYING,
        "--arch",
        "multisumm_unshared",
        "--layers",
        1,
        "--max-update",
        80,
        "--epoch-size",
        3200,
    ]
    toy.train(toy_data, tmp_path, "multisumm", "unshared", *options, "--disable-validation")
    output = toy.printed(toy.generate(toy_data, tmp_path / "checkpoint_last.pt", "-s", "fr"))
    assert toy.share_right(output, toy.column("fr", "summary")) > 0.9
    summaries = Summarizer.load(tmp_path / "checkpoint_last.pt").summarize_all(toy.TEST["fr"])
    assert [summary.text for summary in summaries] == output


def test_both_stages_start_from_xlm_roberta_without_copying(tmp_path):
    data = toy.binarize(tmp_path, encoder=toy.xlm_roberta(tmp_path / "encoder"))
    options = [*toy.ALL_AT_ONCE, "--objectives", "lm=96,autoencoder=96,translation=96,back_translation=16"]
    log = toy.train(data, tmp_path / "one", "multisumm_pretrain", "full", *START, *options, "--max-epoch", 3)
    first, *_, last = toy.logged(log, "train")
    for name in ("lm_loss", "autoencoder_loss", "translation_loss", "back_translation_loss"):
        assert last[name] < first[name]

    options = ["--finetune-from-model", tmp_path / "one/checkpoint_last.pt", "--languages", "de", *START]
    toy.train(data, tmp_path, "multisumm", "full", *options, "--max-update", 1, "--disable-validation")
    description = torch.load(tmp_path / "checkpoint_last.pt")["task_state"]["polysumm"]
    assert description["translates"]
    assert {code: own["length"] for code, own in description["habits"].items()} == {"de": 2, "fr": 0}
    french = toy.printed(toy.generate(data, tmp_path / "checkpoint_last.pt", "-s", "de", "-t", "fr"))
    assert {word for text in french for word in text.split()} <= set(toy.WORDS["fr"])
    with pytest.raises(PolysummError, match="its model has copying = False, but this run asks for True"):
        toy.train(data, tmp_path / "other", "multisumm", "full", *options, "--copying")


def test_a_run_with_a_vector_cache_resumes_exactly_and_is_close_to_one_without(bert_data, tmp_path):
    def train(name, updates, *options):
        options = *START, *COPYING, "--dropout", 0.1, "--disable-validation", "--adam-eps", 1e-3, *options
        toy.train(bert_data, tmp_path / name, "multisumm", "full", *options, "--max-update", updates)
        return toy.weights(tmp_path / name)

    whole = train("whole", 4, "--vector-cache", tmp_path / "whole.sqlite")
    train("halves", 2, "--vector-cache", tmp_path / "halves.sqlite")
    resumed = train("halves", 4, "--vector-cache", tmp_path / "halves.sqlite")
    torch.testing.assert_close(resumed, whole, rtol=0, atol=0)
    torch.testing.assert_close(train("uncached", 4), whole, rtol=0, atol=1e-4)


@pytest.mark.parametrize(
    ("borrowed", "options", "message"),
    [
        (True, [], "the data has the vocabulary of .*; add --pretrained-layers N"),
        (True, ["--pretrained-layers", 3], "--pretrained-layers: .* has 2 layers"),
        (True, [*START, "--max-source-positions", 99], "cannot read 99 tokens; add --window 23 or less"),
        (False, START, "--pretrained-layers needs data with the vocabulary of `bpe --encoder NAME`"),
        (False, ["--window", 8], "--window needs --copying or --pretrained-layers"),
    ],
)
def test_options_that_do_not_fit_the_data_are_refused(
    borrowed, options, message, bert_data, toy_data, tmp_path
):
    with pytest.raises(PolysummError, match=message):
        toy.train(bert_data if borrowed else toy_data, tmp_path, "multisumm", "full", *options)
