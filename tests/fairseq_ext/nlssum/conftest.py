from types import SimpleNamespace

import pytest

from tests.fairseq_ext.multisumm.conftest import one_thread  # noqa: F401
from tests.fairseq_ext.nlssum import toy


@pytest.fixture(scope="session")
def bert(tmp_path_factory):
    return toy.bert(tmp_path_factory.mktemp("bert"))


@pytest.fixture(scope="session")
def xlm_roberta(tmp_path_factory):
    return toy.xlm_roberta(tmp_path_factory.mktemp("xlm-roberta"))


@pytest.fixture(scope="session")
def data(bert, tmp_path_factory):
    return toy.binarize(tmp_path_factory.mktemp("data"), bert)


@pytest.fixture(scope="session")
def trained(data, tmp_path_factory):
    """The paper's network and loss, with the whole encoder learning."""
    folder = tmp_path_factory.mktemp("trained")
    best = ["--best-checkpoint-metric", "rougeLsum", "--maximize-best-checkpoint-metric"]
    log = toy.train(data, folder, "--max-epoch", 12, "--dropout", 0, *best)
    return SimpleNamespace(checkpoint=folder / "checkpoint_best.pt", log=log)
