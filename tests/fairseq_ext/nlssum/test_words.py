"""The word network alone and joined to NLSSum, through fairseq's commands."""

import json
import math

import pytest
import torch

from fairseq_ext.criterions.word_network import independence_loss, terms_loss
from polysumm import PolysummError, Summarizer
from polysumm.cli import main as polysumm
from tests.fairseq_ext.multisumm.toy import logged, weights
from tests.fairseq_ext.nlssum import toy

WORDS = ["--arch", "word_network", "--criterion", "word_network"]
JOINED = ["--arch", "nlssum_words", "--encoder-layers", 2, "--label-search", "none"]
DOCUMENTS = [toy.document(seed, length).sentences for seed, length in enumerate((1, 2, 9, 40))]


@pytest.fixture(scope="module")
def runs(data, tmp_path_factory):
    """Both stages, as the bundled model has them."""
    folder = tmp_path_factory.mktemp("words")
    first = toy.train(data, folder / "words", *WORDS, "--max-epoch", 5, "--piece-dropout", 0.1)
    start = ["--finetune-from-model", folder / "words" / "checkpoint_last.pt", "--freeze-words"]
    toy.train(data, folder / "joined", *JOINED, *start, "--max-epoch", 1)
    assert polysumm(["export", str(folder / "joined" / "checkpoint_last.pt"), str(folder / "model")]) == 0
    return folder, logged(first, "valid")


def scores(model):
    summaries = Summarizer.load(model, precision="fp32").summarize_all(DOCUMENTS)
    return [s.score for each in summaries for s in sorted(each.ranking, key=lambda sentence: sentence.index)]


def test_the_terms_loss_on_a_worked_example():
    chances = torch.tensor([[0.8, 0.4], [0.3, 0.5], [0.1, 0.9]])
    expected = -math.log(0.8 * 0.4 * 0.4 * 0.6) - 2 * math.log(0.3 * 0.5) - math.log(0.9)
    loss = terms_loss(chances.logit(), torch.tensor([3.0, 1, 0]), torch.tensor([1.0, 2, 1]))
    assert loss.item() == pytest.approx(expected)


def test_the_independence_loss_counts_only_the_judged_sentences():
    sample = {
        "is_independent": torch.tensor([True, False, False]),
        "is_dependent": torch.tensor([False, True, False]),
    }
    loss = independence_loss(torch.tensor([4.0, 3, 9]).log(), sample)
    assert loss.item() == pytest.approx(-0.3 * (math.log(4 / 5) + 5 * math.log(1 / 4)))


def test_it_learns_and_validation_logs_lead_beside_it(runs):
    _, epochs = runs
    assert epochs[-1]["equal_length"] > 90 > 60 > epochs[-1]["lead_equal_length"]
    assert epochs[0]["lead_rougeLsum"] == epochs[-1]["lead_rougeLsum"]


def test_the_second_stage_leaves_the_word_network_as_it_was(runs):
    first, second = (weights(runs[0] / stage) for stage in ("words", "joined"))
    assert len(first) > 10
    torch.testing.assert_close({name: second[name] for name in first}, first, rtol=0, atol=0)


def test_an_export_scores_as_its_checkpoint_and_nlssum_counts(runs):
    checkpoint = scores(runs[0] / "joined" / "checkpoint_last.pt")
    assert scores(runs[0] / "model") == pytest.approx(checkpoint, rel=0.1)
    assert scores(runs[0] / "words" / "checkpoint_last.pt") != pytest.approx(checkpoint, rel=0.1)


def test_fine_tuning_starts_from_an_exports_weights(runs, data, tmp_path):
    start = ["--finetune-from-model", runs[0] / "model", "--max-update", 1, "--lr", 0]
    toy.train(data, tmp_path / "tuned", *JOINED, *start)
    torch.testing.assert_close(weights(tmp_path / "tuned"), weights(runs[0] / "joined"))
    with pytest.raises(PolysummError, match="it has a word network"):
        toy.train(data, tmp_path / "other", *start)


def test_label_search_and_both_stages_train_together(data, tmp_path):
    log = toy.train(data, tmp_path, *JOINED, "--label-search", "full", "--max-epoch", 1, "--num-workers", 1)
    terms = {key.removeprefix("loss_") for key in logged(log, "train")[0] if key.startswith("loss_")}
    assert terms == {
        "hard",
        "soft",
        "alpha",
        "beta",
        "terms",
        "sentences",
        "key",
        "independence",
        "joined_independence",
    }


def test_an_export_names_its_features(runs):
    features = json.loads((runs[0] / "model" / "model.json").read_text())["words"]["features"]
    assert (sum(map(len, features.values())), features["sentence"][0]) == (85, "is_first")


def test_each_architecture_needs_its_own_criterion(data, tmp_path):
    with pytest.raises(PolysummError, match="needs --criterion word_network"):
        toy.train(data, tmp_path, *WORDS, "--criterion", "nlssum")
