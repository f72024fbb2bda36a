"""Both stages, generation and export, through fairseq's and Polysumm's commands."""

import json
from statistics import fmean

import pytest
import torch

from polysumm import Summarizer
from polysumm.abstractive.multisumm.runtime import AbstractiveModel
from polysumm.cli import main as polysumm
from polysumm.errors import PolysummError
from polysumm.models import open_model
from polysumm.readers.groups import group_of
from polysumm.request import Length, Request, Runtime
from polysumm.text.document import Document
from tests.fairseq_ext.multisumm import toy


@pytest.fixture(scope="session")
def exported(trained, tmp_path_factory):
    folder = tmp_path_factory.mktemp("exported") / "model"
    assert polysumm(["export", str(trained.checkpoint), str(folder)]) == 0
    return folder


@pytest.fixture(scope="module")
def pretrained_model(pretrained):
    return open_model(str(pretrained.checkpoint), Runtime())


def test_each_architecture_learns_each_language_and_exports_to_the_same_tokens(trained, exported, toy_data):
    output = toy.generate(toy_data, trained.checkpoint, "-s", "de", "-t", "de")
    assert toy.printed(output, "S") == toy.column("de", "text")
    assert toy.printed(output, "T") == toy.column("de", "summary")
    assert toy.share_right(toy.printed(output), toy.column("de", "summary")) > 0.9
    assert AbstractiveModel(exported, precision="fp32").generate(
        toy.column("de", "text"), "de"
    ) == toy.printed(output)
    assert (
        toy.share_right(
            AbstractiveModel(exported).generate(toy.column("fr", "text"), "fr"), toy.column("fr", "summary")
        )
        > 0.9
    )


def test_validation_reports_rouge_for_each_language_and_their_mean(trained):
    last = toy.logged(trained.log, "valid")[-1]
    figures = [
        last[f"{measure}_{code}"] for measure in ("rouge1", "rouge2", "rougeL") for code in ("de", "fr")
    ]
    assert last["rouge1_de"] > 85 and last["rouge2_fr"] == 0  # a French summary has no two words
    assert last["rouge"] == pytest.approx(fmean(figures), abs=0.02)


def test_interactive_crosses_languages_and_cuts_long_input_as_the_export_does(
    trained, exported, toy_data, tmp_path
):
    texts = [*toy.column("de", "text"), "drei eins " * 500, "</s> <to:fr> 北京"]
    (tmp_path / "input").write_text("\n".join(texts), "utf-8")
    options = [
        "-s",
        "DE",
        "-t",
        "fr-CA",
        "--input",
        tmp_path / "input",
        "--buffer-size",
        50,
        "--batch-size",
        50,
    ]
    output = toy.generate(toy_data, trained.checkpoint, *options, command="interactive")
    assert "2 of 23 texts are cut to 12 tokens" in output
    assert toy.printed(output) == AbstractiveModel(exported, precision="fp32").generate(texts, "de", "fr")
    assert set(" ".join(toy.printed(output)[:21]).split()) <= {*toy.WORDS["de"], *toy.WORDS["fr"]}


def test_a_summary_does_not_depend_on_its_neighbours(exported):
    texts, model = [*toy.column("de", "text"), "zwei", "", "vier un " * 40], AbstractiveModel(exported)
    assert model.generate(texts, "de") == [model.generate([text], "de")[0] for text in texts]


def test_objectives_join_in_order_and_log_their_own_losses(pretrained):
    names = ["lm_loss", "autoencoder_loss", "translation_loss", "back_translation_loss"]
    epochs = toy.logged(pretrained.log, "train")
    assert [[name for name in names if name in epoch] for epoch in epochs[:4]] == [
        names[:n] for n in (1, 2, 3, 4)
    ]
    for number, name in enumerate(names):
        assert epochs[-1][name] < epochs[number][name]


def test_a_stage_one_model_translates(pretrained, run, tmp_path):
    (tmp_path / "de.jsonl").write_text("".join(json.dumps(document) + "\n" for document in toy.TEST["de"]))
    result = run(
        "polysumm",
        "summarize",
        tmp_path / "de.jsonl",
        "--model",
        pretrained.checkpoint,
        "--to",
        "fr",
        "--format",
        "jsonl",
    )
    records = [json.loads(line) for line in result.stdout.splitlines()]
    assert {record["language"] for record in records} == {"fr"}
    assert toy.share_right([record["summary"] for record in records], toy.column("fr", "text")) > 0.8


def test_back_translation_reads_the_current_models_translation_of_its_target(pretrained):
    """The model of the fourth epoch, the first to back-translate, gets almost none of them right."""
    other = dict(zip(toy.WORDS["de"] + toy.WORDS["fr"], toy.WORDS["fr"] + toy.WORDS["de"], strict=True))
    sources, targets = zip(*pretrained.back_translations, strict=True)
    assert len(sources) == 96
    assert toy.share_right(sources, [" ".join(map(other.get, text.split())) for text in targets]) > 0.6


def test_stage_two_starts_from_stage_one_and_leaves_other_languages_alone(pretrained, toy_data, tmp_path):
    options = ["--finetune-from-model", pretrained.checkpoint, "--languages", "de", "--max-update", 3]
    toy.train(toy_data, tmp_path, "multisumm", "partial", *options)
    before, after = toy.weights(pretrained.checkpoint.parent), toy.weights(tmp_path)
    same = {
        ".".join(name.split(".")[:4]) for name in before if "fc1" in name and before[name].equal(after[name])
    }
    assert same == {"encoders.1.layers.1", "decoders.1.layers.0"}
    assert Summarizer.load(tmp_path / "checkpoint_last.pt").summarize("un deux trois", language="fr")


def test_an_unknown_language_is_refused_with_the_known_ones(pretrained, pretrained_model, toy_data):
    message = "the model has no language 'hr'; its languages are de, fr"
    with pytest.raises(PolysummError, match=message):
        toy.generate(toy_data, pretrained.checkpoint, "-s", "de", "-t", "hr")
    with pytest.raises(PolysummError, match=message):
        pretrained_model.generate(["eins zwei"], "de", "hr")


def test_a_request_is_followed_or_refused(pretrained_model):
    def summary(document, **request):
        (only,) = pretrained_model.summarize([document], Request(**request))
        return only

    document = Document("1", "drei eins vier", "de")
    assert summary(document, to="fr", beam=1).language == "fr"
    assert summary(document, to="hr").language == "de"  # its caller translates
    with pytest.raises(PolysummError, match="chooses its own length"):
        summary(document, length=Length(words=3))
    with pytest.raises(PolysummError, match="--outline needs an extractive model"):
        summary(document, outline=True)


def test_a_query_or_a_group_is_read_as_the_extractive_model_ranks_it(exported):
    model = AbstractiveModel(exported, open_extractor=lambda: open_model("lead", Runtime()))
    members = Document("1", "drei eins vier", "de"), Document("2", "zwei " + "fünf " * 30, "de")
    (summary,) = model.summarize([group_of(members, "both")], Request())
    assert summary.text == model.generate([members[0].text], "de")[0]
    assert summary.written[0].support[0].document == 0
    with pytest.raises(PolysummError, match="open the model with Summarizer"):
        AbstractiveModel(exported).summarize(members, Request(query="vier"))


def test_data_with_another_vocabulary_is_refused(pretrained, run, tmp_path):
    other = toy.binarize(tmp_path, size=40)
    with pytest.raises(PolysummError, match="binarized with another vocabulary"):
        toy.train(other, tmp_path, "multisumm", "partial", "--finetune-from-model", pretrained.checkpoint)
    options = ["--user-dir", toy.PLUGIN, "--task", "multisumm", "--path", pretrained.checkpoint, "-s", "de"]
    errors = run("fairseq-generate", other, *options, status=1).stderr
    assert "Traceback" not in errors
    assert errors.endswith(f"error: {other}: binarized with another vocabulary than that of the checkpoint\n")


class Touch:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return open, (str(self.path), "w")


def test_a_checkpoint_cannot_run_code(pretrained, toy_data, tmp_path):
    state = torch.load(pretrained.checkpoint)
    torch.save(state | {"extra": Touch(tmp_path / "ran")}, tmp_path / "code.pt")
    with pytest.raises(PolysummError, match="holding code"):
        toy.train(toy_data, tmp_path, "multisumm", "partial", "--finetune-from-model", tmp_path / "code.pt")
    with pytest.raises(PolysummError, match="holding code"):
        toy.generate(toy_data, tmp_path / "code.pt", "-s", "de")
    # This stock architecture passes one of its settings to eval.
    state["cfg"]["model"] |= {"_name": "fconv", "encoder_layers": f"open({str(tmp_path / 'ran')!r}, 'w')"}
    torch.save(state, tmp_path / "foreign.pt")
    with pytest.raises(PolysummError, match="needs a multisumm"):
        toy.generate(toy_data, tmp_path / "foreign.pt", "-s", "de")
    assert not (tmp_path / "ran").exists()
