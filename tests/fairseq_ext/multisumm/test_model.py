from types import SimpleNamespace

import pytest
import torch
from torch.nn.functional import cross_entropy

from fairseq_ext.data.multisumm_dictionary import TextDictionary
from fairseq_ext.models.multisumm import MultiSummModel, MultiSummModelConfig
from fairseq_ext.models.multisumm.cpu import QuickDropout
from polysumm.abstractive.multisumm.vocabulary import EOS, PAD, Vocabulary
from polysumm.errors import PolysummError

VOCABULARY = Vocabulary("subword-nmt", "", ("de", "fr"), tuple("abcdefgh"))
DE, FR = 0, 1
SOURCE = torch.tensor([[265, 266, 267, EOS], [268, EOS, PAD, PAD], [264, 265, EOS, PAD]])
TARGET = torch.tensor([[266, 264, EOS], [269, 268, EOS], [265, EOS, PAD]])
EVERY_ARCHITECTURE = pytest.mark.parametrize("sharing", ["full", "partial", "unshared"])


def build(sharing, **settings):
    """The paper's depth and sharing, but narrow."""
    torch.manual_seed(0)
    cfg = MultiSummModelConfig(embed_dim=16, ffn_embed_dim=16, attention_heads=2, **settings)
    cfg._name = f"multisumm_{sharing}"
    dictionary = TextDictionary(VOCABULARY)
    task = SimpleNamespace(vocabulary=VOCABULARY, source_dictionary=dictionary, target_dictionary=dictionary)
    return MultiSummModel.build_model(cfg, task).eval()


def identities(module):
    return {id(parameter) for parameter in module.parameters()}


def shared_layers(model, side):
    german, french = (getattr(model.pair(language, language), side).layers for language in (DE, FR))
    return [number for number in range(6) if identities(german[number]) & identities(french[number])]


@pytest.mark.parametrize(
    ("sharing", "settings", "encoder", "decoder"),
    [
        ("full", {}, [0, 1, 2, 3, 4, 5], [0, 1, 2, 3, 4, 5]),
        ("partial", {}, [0, 1, 2, 3], [2, 3, 4, 5]),
        ("partial", {"shared_encoder_layers": 1, "shared_decoder_layers": 0}, [0], []),
    ],
)
def test_bottom_encoder_and_top_decoder_layers_are_shared(sharing, settings, encoder, decoder):
    model = build(sharing, **settings)
    assert (shared_layers(model, "encoder"), shared_layers(model, "decoder")) == (encoder, decoder)


def test_unshared_languages_have_no_parameter_in_common():
    model = build("unshared")
    assert not identities(model.pair(DE, DE)) & identities(model.pair(FR, FR))


def test_more_shared_layers_than_layers_are_refused():
    with pytest.raises(PolysummError, match="cannot share 4 of 3 layers"):
        build("partial", layers=3)


@EVERY_ARCHITECTURE
@pytest.mark.parametrize("target_language", [DE, FR])
def test_a_batch_reaches_its_own_encoder_and_decoder_and_nothing_else(sharing, target_language):
    model = build(sharing)
    cross_entropy(
        *model.write(SOURCE, torch.tensor([DE] * 3), TARGET, torch.tensor([target_language] * 3))
    ).backward()
    reached = {id(parameter) for parameter in model.parameters() if parameter.grad is not None}
    assert reached == identities(model.pair(DE, target_language))


def test_the_language_model_trains_encoder_and_decoder_and_sees_both_ways():
    model = build("full")
    target = torch.tensor([[264, PAD, PAD, PAD]])
    logits, answers = model.fill_masks(SOURCE[:1], torch.tensor([DE]), target)
    changed, _ = model.fill_masks(torch.tensor([[265, 266, 269, EOS]]), torch.tensor([DE]), target)
    assert answers.tolist() == [264, 264]
    assert (logits - changed).abs().amax(dim=1).min() > 1e-4
    cross_entropy(logits, answers).backward()
    untrained = {name for name, parameter in model.named_parameters() if parameter.grad is None}
    assert untrained == {name for name, _ in model.named_parameters() if "encoder_attn" in name}


@EVERY_ARCHITECTURE
def test_a_batch_of_mixed_directions_equals_its_rows_one_by_one(sharing):
    model = build(sharing)
    sources, targets = torch.tensor([FR, DE, FR]), torch.tensor([DE, FR, FR])
    together = cross_entropy(*model.write(SOURCE, sources, TARGET, targets), reduction="sum")
    alone = sum(
        cross_entropy(*model.write(text[text != PAD][None], s[None], summary[None], t[None]), reduction="sum")
        for text, s, summary, t in zip(SOURCE, sources, TARGET, targets, strict=True)
    )
    torch.testing.assert_close(together, alone)


@EVERY_ARCHITECTURE
def test_cached_decoding_equals_a_full_forward_pass(sharing):
    model = build(sharing)
    whole, _ = model.write(SOURCE[:2], torch.tensor([DE, DE]), TARGET[:2], torch.tensor([FR, FR]))
    pair, cache = model.pair(DE, FR), {}
    encoded = pair.encoder(SOURCE[:2])
    previous = torch.cat([torch.full((2, 1), VOCABULARY.language_token("fr")), TARGET[:2]], dim=1)
    steps = [pair.decoder(previous[:, :length], encoded, cache)[0] for length in (1, 2, 3)]
    torch.testing.assert_close(torch.cat(steps, dim=1).flatten(0, 1), whole)


def test_dropout_drops_its_share_independently_and_keeps_the_mean():
    torch.manual_seed(0)
    ones = torch.ones(333, 301)
    output = QuickDropout(0.2)(ones)
    dropped = (output == 0).flatten().float()
    assert output.unique().tolist() == [0, 1.25]
    assert dropped.mean() == pytest.approx(0.2, abs=0.005)
    assert (dropped[1:] * dropped[:-1]).mean() == pytest.approx(0.04, abs=0.003)
    assert QuickDropout(0.2).eval()(ones).equal(ones)


def test_no_language_token_can_be_generated():
    logits = torch.zeros(1, 1, len(VOCABULARY.symbols))
    probabilities = build("full").pair(DE, DE).get_normalized_probs((logits, None), log_probs=False)[0, 0]
    impossible = [symbol for symbol, p in zip(VOCABULARY.symbols, probabilities, strict=True) if p == 0]
    assert impossible == ["<s>", "<pad>", "<unk>", "<mask>", "<to:de>", "<to:fr>"]
