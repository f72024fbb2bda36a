import math
import random

import numpy as np
import pytest
import torch

from fairseq_ext.criterions.nlssum import NlsSumCriterion, NlsSumCriterionConfig
from fairseq_ext.data.nls_dataset import sample_negatives
from polysumm.errors import PolysummError
from tests.fairseq_ext.nlssum import toy

Y_HAT, ALPHA, BETA = (
    [0.9, 0.6, 0.3, 0.2, 0.1],
    [0.8, 0.5, 0.4, 0.3, 0.2],
    [0.9, 0.7, 0.5, 0.1, 0.4, 0.3, 0.2, 0.6],
)


def logit(probabilities):
    return torch.tensor([probabilities]).logit()


def members(*sets):
    return torch.tensor([[[index in own for index in range(5)] for own in sets]])


def cross_entropy(probabilities, labels):
    return -sum(
        y * math.log(p) + (1 - y) * math.log(1 - p) for p, y in zip(probabilities, labels, strict=True)
    )


def worked_terms(search, **options):
    class Model:
        label_search, training = search, True
        sentence_weigher = staticmethod(lambda *_: logit(ALPHA)) if search in ("full", "sentence") else None
        set_weigher = staticmethod(lambda *_: logit(BETA)) if search == "full" else None

    class Task:
        target_dictionary = None
        require_translations = staticmethod(lambda _: None)

    sample = {
        "real": torch.ones(1, 5, dtype=torch.bool),
        "sets": members({0, 1}, {0}, {0, 2}, set()),
        "negatives": members({3, 4}, {3, 4}, {3, 4}, set()),
        "has_set": members(*[range(5)] * 3, set()),
        "gains": torch.tensor([[0.3, 0.3, -9, -9, -9]]),
    }
    criterion = NlsSumCriterion(NlsSumCriterionConfig(**options), Task())
    terms, _ = criterion.terms(Model(), sample, torch.zeros(1, 5, 2), logit(Y_HAT))
    return {name: term.item() for name, term in terms.items()}


def test_equation_7_on_a_worked_example():
    # Equation 5: 0.8 * (0.9 + 0.7 + 0.5) / 3 = 0.56, 0.5 * 0.9 = 0.45 and 0.4 * 0.5 = 0.2.
    soft = [1, 0.5 + (0.45 - 0.2) / (2 * 0.36), 0.5, 0, 0]
    assert worked_terms("full") == pytest.approx(
        {
            "hard": cross_entropy(Y_HAT, [1, 1, 0, 0, 0]),
            "soft": cross_entropy(Y_HAT, soft),
            "alpha": cross_entropy(ALPHA, [1, 1, 1, 0, 0]),
            "beta": cross_entropy([0.9, 0.7, 0.5, 0.4, 0.3, 0.2], [1, 1, 1, 0, 0, 0]),  # Ud is empty
        },
        rel=1e-5,
    )


def test_the_ablations_on_the_same_example():
    without_beta = worked_terms("sentence")
    assert set(without_beta) == {"hard", "soft", "alpha"}
    assert without_beta["soft"] == pytest.approx(cross_entropy(Y_HAT, [1, 0.625, 0.5, 0, 0]))
    fixed = worked_terms("fixed", fixed_weights="1,0.6,0.7,0.9")
    assert fixed["soft"] == pytest.approx(cross_entropy(Y_HAT, [1, 1, 0.7, 0, 0]))
    assert worked_terms("none", label_set="c") == {
        "hard": pytest.approx(cross_entropy(Y_HAT, [1, 0, 1, 0, 0]))
    }


def test_several_label_sets_give_their_mean_as_the_label():
    expected = cross_entropy(Y_HAT, [1, 1 / 3, 1 / 3, 0, 0])
    assert worked_terms("none", label_set="abc") == {"hard": pytest.approx(expected)}


@pytest.mark.parametrize("letters", ["", "e", "a,b", "aa"])
def test_a_label_set_that_does_not_exist_is_refused(letters):
    with pytest.raises(PolysummError, match="--label-set takes"):
        worked_terms("none", label_set=letters)


def test_an_empty_label_set_is_masked():
    assert worked_terms("none", label_set="d") == {"hard": 0}


def test_the_network_stays_finite_in_half_precision(data):
    task, model, criterion = toy.build(data, "--arch", "nlssum_fast", "--encoder-layers", 2)
    dataset = task.dataset("train")
    sample = dataset.collater([dataset[number] for number in range(4)])
    assert not sample["real"].all()
    expected = model.eval()(sample)[1][sample["real"]]
    torch.testing.assert_close(model.half()(sample)[1][sample["real"]].float(), expected, rtol=0, atol=0.05)
    assert criterion(model.train(), sample)[0].isfinite()
    one_sentence = model.network.document(torch.ones(1, 1, 16).half(), torch.zeros(1, 1, 37).half())
    assert one_sentence.isfinite().all()


def test_the_ranking_term_is_cross_entropy_over_the_sentences():
    odds = [p / (1 - p) for p in Y_HAT]
    expected = -sum(0.5 * math.log(own / sum(odds)) for own in odds[:2])
    assert worked_terms("none", ranking_weight=2)["ranking"] == pytest.approx(2 * expected)


def test_each_terms_gradient_reaches_the_encoder_and_its_own_part_only(data):
    task, model, criterion = toy.build(data, "--frozen-layers", 1)
    dataset = task.dataset("train")
    sample = dataset.collater([dataset[number] for number in range(4)])
    terms, _ = criterion.terms(model, sample, *model(sample)[:2])
    parts = ["network.document", "sentence_weigher", "set_weigher", "network.sentences.embeddings"]
    parts += [f"network.sentences.encoder.layer.{number}" for number in (0, 1)]
    reached = {}
    for name, term in terms.items():
        model.zero_grad()
        term.backward(retain_graph=True)
        moved = [
            key for key, weight in model.named_parameters() if weight.grad is not None and weight.grad.any()
        ]
        reached[name] = {next(part for part in parts if key.startswith(part)) for key in moved}
    top = parts[-1]
    assert reached == {
        "hard": {top, "network.document"},
        "soft": {top, "network.document"},
        "alpha": {top, "sentence_weigher"},
        "beta": {top, "set_weigher"},
    }


def test_a_document_without_labels_or_without_negatives_has_a_finite_loss_and_gradient(data):
    task, model, criterion = toy.build(data)
    dataset = task.dataset("train")
    sample = dataset.collater([dataset[0], dataset[1]])
    sample["negatives"][:] = False
    sample["sets"][0] = False
    loss, *_ = criterion(model, sample)
    loss.backward()
    assert all(weight.grad.isfinite().all() for weight in model.parameters() if weight.grad is not None)
    assert loss.isfinite()


def test_negatives_are_three_unlabelled_sentences_for_each_positive_set():
    sets = np.zeros((4, 12), bool)
    sets[0, [0, 1]] = sets[1, 2] = sets[3, 0] = True
    negatives = sample_negatives(sets, random.Random(0))
    assert negatives.sum(1).tolist() == [3, 3, 3, 0]
    assert not negatives[:, :3].any()
    assert len({tuple(row) for row in negatives[:3]}) > 1
