import pytest
import torch

from polysumm.extractive.nlssum.network import DocumentScorer, spread
from polysumm.extractive.nlssum.settings import NetworkSettings

REAL = torch.tensor([[True, True, True, False]])


def scorer(document_input):
    torch.manual_seed(0)
    return DocumentScorer(8, NetworkSettings(document_heads=2, document_input=document_input), 0, 1).eval()


def test_the_spread_of_vectors_on_a_worked_example():
    vectors = torch.tensor([[[4.0, 3], [4, -3], [0, 0]]])
    assert spread(vectors, torch.tensor([[True, True, False]])).item() == pytest.approx(0.6)


@pytest.mark.parametrize(("document_input", "is_ignored"), [("centred", True), ("vectors", False)])
def test_centring_ignores_what_all_sentences_share(document_input, is_ignored):
    network, vectors = scorer(document_input), torch.randn(1, 4, 8)
    plain, shifted = (network(each, None, REAL)[REAL] for each in (vectors, vectors + 20 * torch.randn(8)))
    assert torch.allclose(plain, shifted, atol=1e-4) == is_ignored


def test_padding_has_no_part_in_the_mean():
    network, vectors = scorer("centred"), torch.randn(1, 4, 8)
    torch.testing.assert_close(network(vectors, None, REAL)[:, :3], network(vectors[:, :3], None))
