"""The pointer network's sharing, its loss, and its frozen encoder."""

from math import log
from types import SimpleNamespace

import numpy as np
import pytest
import torch

from fairseq_ext.models.multisumm import MultiSummModel, MultiSummModelConfig
from fairseq_ext.models.multisumm.pointer import token_losses
from polysumm.abstractive.multisumm.description import Description, TargetStatistics
from polysumm.abstractive.multisumm.pointer.candidates import BLOCKED
from polysumm.abstractive.multisumm.pointer.preparing import write_pretrained
from polysumm.abstractive.multisumm.pointer.pretrained import PretrainedLayers
from polysumm.abstractive.multisumm.vocabulary import EOS, PAD, UNK, EncoderVocabulary, Vocabulary
from polysumm.encoders.pretrained import Pretrained
from polysumm.request import Runtime
from tests.fairseq_ext.multisumm import toy

VOCABULARY = Vocabulary("subword-nmt", "", ("de", "fr"), tuple("abcdefgh"))
SOURCE = torch.tensor([[265, 266, 267, EOS], [268, EOS, PAD, PAD], [264, 265, EOS, PAD]])
TARGET = torch.tensor([[266, 264, EOS], [269, 268, EOS], [265, EOS, PAD]])


def build(sharing, vocabulary=VOCABULARY, **settings):
    torch.manual_seed(0)
    cfg = MultiSummModelConfig(embed_dim=16, ffn_embed_dim=16, attention_heads=2, copying=True, **settings)
    cfg._name = f"multisumm_{sharing}"
    statistics = {"de": TargetStatistics([264]), "fr": TargetStatistics([265, 269])}
    task = SimpleNamespace(vocabulary=vocabulary, target_statistics=lambda size: statistics)
    return MultiSummModel.build_model(cfg, task).eval()


def loss(model, rows, languages):
    source = SOURCE[rows, : (SOURCE[rows] != PAD).sum(1).max()]
    sample = {"objective": "translation", "net_input": {"src_tokens": source}, "target": TARGET[rows]}
    sources, targets = torch.tensor(languages)[rows].T
    return model(sample | {"source_languages": sources, "target_languages": targets}, 0.1)[0]


def test_bottom_encoder_and_top_decoder_layers_are_shared():
    model = build("partial")
    for (german, french), shared in ((model.encoders, [0, 1, 2, 3]), (model.decoders, [2, 3, 4, 5])):
        assert [number for number in range(6) if german.layers[number] is french.layers[number]] == shared
    assert model.table(0) is model.table(1)


def test_an_unshared_model_trains_only_the_batchs_language():
    model = build("unshared")
    loss(model, [0, 1, 2], [(1, 1)] * 3).backward()
    reached = {name.split(".")[1] for name, weight in model.named_parameters() if weight.grad is not None}
    assert reached == {"1"}


@pytest.mark.parametrize("sharing", ["full", "partial", "unshared"])
def test_a_padded_batch_of_mixed_directions_equals_its_rows_one_by_one(sharing):
    model, languages = build(sharing), [(1, 0), (0, 1), (1, 1)]
    alone = sum(loss(model, [row], languages) for row in range(3))
    torch.testing.assert_close(loss(model, [0, 1, 2], languages), alone)


def test_a_token_gets_all_its_candidates_shares_and_a_missing_one_that_of_unk():
    candidates = torch.tensor([[0, PAD, EOS, UNK, 10, 11, 10, 12]])
    scores = torch.tensor([0, 0, 0.1, 0.2, 0.1, 0, 0.2, 0.4]).log().clamp(min=BLOCKED).expand(1, 4, -1)
    losses = token_losses(scores, candidates, torch.tensor([[10, 11, 99, PAD]]), smoothing=0)
    assert losses.tolist() == pytest.approx([-log(0.1 + 0.2), -log(0.2), -log(0.2)])


@pytest.mark.parametrize("make", [toy.bert, toy.xlm_roberta])
def test_an_exports_frozen_layers_give_what_transformers_does(make, tmp_path):
    vocabulary = EncoderVocabulary.of(Pretrained(str(make(tmp_path / "encoder"))), ["de", "fr"])
    tokens = vocabulary.encode("zwei trois 北 fünf")
    assert UNK in tokens and vocabulary.decode(tokens) == "zwei trois fünf"
    assert "".join(map(vocabulary.spelling, tokens)) == " zwei trois fünf"

    model = build("full", vocabulary, pretrained_layers=2, window=8)
    ids = torch.tensor([[vocabulary.tokenizer.first, *vocabulary.encoder_ids[tokens]]])
    expected = model.table(0).model(ids).last_hidden_state[0, 1:]
    padded = torch.tensor([[*tokens, PAD, PAD]])
    torch.testing.assert_close(model.table(0).read(padded, False)[0, :-2], expected, atol=5e-3, rtol=0)
    write_pretrained(Description(model.network, vocabulary, ("de", "fr")), tmp_path)
    exported = PretrainedLayers(tmp_path, vocabulary, Runtime(precision="fp32")).read(np.array(tokens))
    np.testing.assert_allclose(exported, expected, atol=5e-3)
