import pytest
import torch

from polysumm.extractive.nlssum.label_search import fixed_weights, label_weights, normalize_weights, pool_sets

# Ua = {0, 1}, Ub = {1}, Uc = {1, 2}, Ud = {}
SETS = torch.tensor([[[1, 1, 0, 0], [0, 1, 0, 0], [0, 1, 1, 0], [0, 0, 0, 0]]], dtype=torch.bool)


def test_a_set_is_the_mean_of_its_sentences():
    vectors = torch.tensor([[[2.0, 0], [4, 2], [0, 6], [9, 9]]])
    assert pool_sets(vectors, SETS).tolist() == [[[3, 1], [4, 2], [2, 4], [0, 0]]]


def test_equations_4_and_5():
    weights = label_weights(torch.tensor([[0.5, 0.9, 0.4, 0.7]]), torch.tensor([[0.8, 0.6, 0.1, 0.3]]), SETS)
    assert weights[0].tolist() == pytest.approx([0.5 * 0.8, 0.9 * 0.5, 0.4 * 0.1, 0])


@pytest.mark.parametrize(
    ("weights", "labelled", "expected"),
    [
        ([0.2, 0.6, 0.3, 0.9], [1, 1, 1, 0], [0.5, 1, 0.625, 0]),
        ([0.3, 0.3, 0, 0], [1, 1, 0, 0], [1, 1, 0, 0]),
        ([0, 0.1, 0, 0], [0, 1, 0, 0], [0, 1, 0, 0]),
        ([0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]),
    ],
)
def test_equation_6_for_each_document_alone(weights, labelled, expected):
    batch = torch.tensor([weights, [0.01, 0.99, 0, 0]]), torch.tensor([labelled, [1, 1, 0, 0]]).bool()
    assert normalize_weights(*batch)[0].tolist() == pytest.approx(expected)


def test_a_fixed_weight_is_that_of_the_best_set():
    assert fixed_weights(torch.tensor([1, 0.5, 0.75, 0.9]), SETS).tolist() == [[1, 1, 0.75, 0]]
