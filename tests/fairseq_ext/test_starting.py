"""How all our tasks start and resume."""

import shutil
from importlib import import_module

import pytest

from fairseq_ext.tasks.base import PolysummTask
from fairseq_ext.tasks.multisumm_base import MultiSummBaseTask
from polysumm.errors import PolysummError
from tests.fairseq_ext.multisumm import toy as multisumm
from tests.fairseq_ext.multisumm.conftest import one_thread  # noqa: F401
from tests.fairseq_ext.nlssum import toy as nlssum


@pytest.fixture(autouse=True)
def in_release(checkout, monkeypatch):
    monkeypatch.chdir(checkout / "tests/released/1")


def train(folder, *options, task="multisumm"):
    return multisumm.train("multisumm-data", folder, task, "full", "--max-update", 1, *options)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--finetune-from-model", "missing.pt"], "missing.pt: no such checkpoint"),
        (["--restore-file", "missing.pt"], "missing.pt: no such checkpoint"),
        (["--restore-file", "multisumm-model"], "a folder, not a checkpoint"),
        (["--finetune-from-model", "labels.jsonl"], "labels.jsonl: not a checkpoint"),
        (["--finetune-from-model", "nlssum.pt"], "nlssum.pt: "),
        (
            ["--finetune-from-model", "multisumm.pt", "--layers", 1, "--embed-dim", 16],
            "differs from this run's",
        ),
        (["--finetune-from-model", "multisumm.pt", "--reset-meters"], "goes with no"),
        (["--bf16"], "use --fp16"),
    ],
)
def test_a_start_that_cannot_be_loaded_is_an_error(tmp_path, options, cause):
    with pytest.raises(PolysummError, match=cause):
        train(tmp_path, *options)
    assert not list(tmp_path.glob("*.pt"))


def test_an_exported_folder_is_given_to_the_task_once(tmp_path, monkeypatch):
    monkeypatch.setattr(MultiSummBaseTask, "start_from", PolysummTask.start_from)
    with pytest.raises(PolysummError, match="multisumm-model: this task fine-tunes a checkpoint"):
        train(tmp_path, "--finetune-from-model", "multisumm-model")
    folders = []
    monkeypatch.setattr(
        MultiSummBaseTask, "start_from", lambda task, folder, model: not folders.append(folder)
    )
    for updates in (1, 2):
        train(tmp_path, "--finetune-from-model", "default", "--max-update", updates, "--disable-validation")
    assert [(folder / "model.json").is_file() for folder in folders] == [True]


def test_a_run_resumes_only_with_its_own_seed_objectives_and_task(tmp_path):
    options = ["--objectives", "lm", "--disable-validation"]
    train(tmp_path, *options, task="multisumm_pretrain")
    with pytest.raises(PolysummError, match=r"other seed \(1, not 2\)"):
        train(tmp_path, *options, "--seed", 2, task="multisumm_pretrain")
    with pytest.raises(PolysummError, match="other objectives"):
        train(tmp_path, "--objectives", "lm,autoencoder", task="multisumm_pretrain")
    with pytest.raises(PolysummError, match="another task"):
        train(tmp_path)
    assert "Loaded checkpoint" in train(tmp_path, "--reset-dataloader", "--disable-validation")


@pytest.mark.parametrize("name", ["multisumm", "nlssum"])
def test_a_checkpoint_of_version_1_resumes(tmp_path, name):
    def resume(*options):
        if name == "multisumm":
            return train(tmp_path, "--layers", 1, "--epoch-size", 3200, "--no-valid-rouge", *options)
        model = "--arch nlssum_fast --encoder-layers 2 --frozen-layers 1 --label-search none"
        model += " --document-dim 8 --document-layers 1"
        return nlssum.train("nlssum-data", tmp_path, *model.split(), "--max-update", 1, *options)

    shutil.copy(f"{name}.pt", tmp_path / "checkpoint_last.pt")
    with pytest.raises(PolysummError, match="other seed"):
        resume("--seed", 7)
    assert "Loaded checkpoint" in resume()


def test_fairseq_validate_reads_a_checkpoint_of_version_1():
    log = multisumm.fairseq(
        "validate", "multisumm-data", "--task", "multisumm", "--path", "multisumm.pt", "--batch-size", 8
    )
    assert "rouge" in log


def test_patience_survives_a_resume(tmp_path):
    """Nothing is learned at this rate, so the first validation stays the best."""
    options = ["--lr", 0, "--patience", 2, "--epoch-size", 8, "--no-valid-rouge", "--max-update", 100]
    logs = [train(tmp_path, *options, "--max-epoch", last) for last in (2, 10, 10)]
    assert [len(multisumm.logged(log, "valid")) for log in logs] == [2, 1, 0]


def test_tensorboard_gets_the_curves(tmp_path):
    train(tmp_path, "--tensorboard-logdir", tmp_path / "board", "--no-valid-rouge")
    for writer in import_module("fairseq.logging.progress_bar")._tensorboard_writers.values():
        writer.close()
    (events,) = (tmp_path / "board" / "valid").iterdir()
    assert b"loss" in events.read_bytes()
