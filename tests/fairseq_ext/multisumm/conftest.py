from types import SimpleNamespace
from unittest.mock import patch

import pytest
import torch
from fairseq.tasks import FairseqTask

from tests.fairseq_ext.multisumm import toy


@pytest.fixture(scope="module", autouse=True)
def one_thread():
    """The toy model is too small to gain from more."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    yield
    torch.set_num_threads(threads)


@pytest.fixture(scope="session")
def toy_data(tmp_path_factory):
    return toy.binarize(tmp_path_factory.mktemp("toy"))


@pytest.fixture(scope="session", params=["full", "partial", "unshared"])
def trained(request, toy_data, tmp_path_factory):
    """Stage II from scratch. The unshared model normalizes after each sub-layer, as the paper's does."""
    folder = tmp_path_factory.mktemp(request.param)
    options = ["--max-epoch", 2, "--epoch-size", 3200, "--best-checkpoint-metric", "rouge"]
    options += ["--maximize-best-checkpoint-metric"]
    if request.param == "unshared":
        options += ["--arch", "multisumm_unshared", "--layers", 1]
    log = toy.train(toy_data, folder, "multisumm", request.param, *options)
    return SimpleNamespace(sharing=request.param, checkpoint=folder / "checkpoint_best.pt", log=log)


@pytest.fixture(scope="session")
def pretrained(toy_data, tmp_path_factory):
    """Stage I of the partially shared model, and the pseudo-parallel pairs of its last epoch."""
    folder, pairs = tmp_path_factory.mktemp("pretrained"), []
    train_step = FairseqTask.train_step

    def recording(task, sample, *args, **kwargs):
        if sample["objective"] == "back_translation" and task.translator_epoch == 6:
            sides = sample["net_input"]["src_tokens"], sample["target"]
            pairs.extend(zip(*(map(task.dictionary.string, side) for side in sides), strict=True))
        return train_step(task, sample, *args, **kwargs)

    options = [
        "--objectives",
        "lm=160,autoencoder=320,translation=2400,back_translation=96",
        "--max-epoch",
        6,
    ]
    with patch.object(FairseqTask, "train_step", recording):
        log = toy.train(toy_data, folder, "multisumm_pretrain", "partial", *options)
    return SimpleNamespace(checkpoint=folder / "checkpoint_last.pt", log=log, back_translations=pairs)
