"""MultiSumm's three architectures: stock fairseq encoders and decoders that share some of their layers."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import torch
from fairseq.dataclass import FairseqDataclass
from fairseq.models import BaseFairseqModel, register_model, register_model_architecture
from fairseq.models.transformer import TransformerConfig, TransformerModelBase
from torch import Tensor, nn

from polysumm.abstractive.multisumm.description import Network
from polysumm.abstractive.multisumm.vocabulary import PAD, SPECIALS
from polysumm.errors import PolysummError

from .multisumm_cpu import tune_for_cpu


@dataclass
class MultiSummModelConfig(FairseqDataclass):
    """The defaults are the paper's."""

    embed_dim: int = field(default=512, metadata={"help": "the model's width"})
    ffn_embed_dim: int = field(default=2048, metadata={"help": "the feed-forward layers' width"})
    layers: int = field(default=6, metadata={"help": "layers in an encoder, and in a decoder"})
    attention_heads: int = field(default=8, metadata={"help": "heads in each attention layer"})
    shared_encoder_layers: int = field(default=4, metadata={"help": "partial sharing: the bottom N"})
    shared_decoder_layers: int = field(default=4, metadata={"help": "partial sharing: the top N"})
    pre_norm: bool = field(default=False, metadata={"help": "normalize before each sub-layer, not after"})
    dropout: float = field(default=0.2, metadata={"help": "dropout rate"})
    max_source_positions: int = field(default=512, metadata={"help": "longer sources are cut to N tokens"})
    max_target_positions: int = field(default=128, metadata={"help": "the longest output, in tokens"})


SMALL = {
    "embed_dim": 128,
    "ffn_embed_dim": 384,
    "layers": 2,
    "attention_heads": 4,
    "shared_encoder_layers": 1,
    "shared_decoder_layers": 1,
    "pre_norm": True,
    "dropout": 0.1,
    "max_source_positions": 128,
    "max_target_positions": 64,
}
SHARING = ("full", "partial", "unshared")


class LanguagePair(TransformerModelBase):
    """One language's encoder and another's decoder: a stock transformer, for fairseq's generators."""

    def get_normalized_probs(self, net_output: Any, log_probs: bool, sample: Any = None) -> Tensor:
        # Before the softmax, as in CTranslate2, so that an exported model ranks hypotheses alike.
        logits = net_output[0].float()
        logits[..., self.decoder.dictionary.vocabulary.never_written] = -torch.inf
        return logits.log_softmax(-1) if log_probs else logits.softmax(-1)


@register_model("multisumm", dataclass=MultiSummModelConfig)
class MultiSummModel(BaseFairseqModel):
    """Encoder and decoder number i serve the vocabulary's language i; when fully shared, there is one.

    The two losses' methods take tokens (batch, length) and language indices (batch,), and return the logits
    (predictions, vocabulary) and the right answers (predictions,).
    """

    def __init__(self, cfg: Any, task: Any, sharing: str) -> None:
        super().__init__()
        self.network = Network(
            sharing,
            cfg.layers,
            cfg.attention_heads,
            cfg.pre_norm,
            cfg.max_source_positions,
            cfg.max_target_positions,
        )
        self.stock_config = _stock_config(cfg)
        count = 1 if sharing == "full" else len(task.vocabulary.languages)
        parts = [TransformerModelBase.build_model(self.stock_config, task) for _ in range(count)]
        if sharing == "partial":
            for part in parts[1:]:
                _share(part, parts[0], cfg.shared_encoder_layers, cfg.shared_decoder_layers)
        self.encoders: Any = nn.ModuleList(part.encoder for part in parts)
        self.decoders: Any = nn.ModuleList(part.decoder for part in parts)
        if not torch.cuda.is_available():
            tune_for_cpu(self)

    @classmethod
    def build_model(cls, cfg: Any, task: Any) -> "MultiSummModel":
        sharing = next((kind for kind in SHARING if kind in cfg._name), "full")
        if sharing == "partial":
            for shared in (cfg.shared_encoder_layers, cfg.shared_decoder_layers):
                if not 0 <= shared <= cfg.layers:
                    raise PolysummError(f"cannot share {shared} of {cfg.layers} layers")
        return cls(cfg, task, sharing)

    def pair(self, source_language: int, target_language: int) -> LanguagePair:
        encoder = self.encoders[source_language % len(self.encoders)]
        return LanguagePair(self.stock_config, encoder, self.decoders[target_language % len(self.decoders)])

    def max_positions(self) -> tuple[int, int]:
        return self.network.max_source_positions, self.network.max_target_positions

    def forward(
        self, source: Tensor, source_languages: Tensor, target: Tensor, target_languages: Tensor
    ) -> tuple[Tensor, Tensor]:
        """Predict each token of `target` from `source` and the tokens before it."""
        groups = list(self._rows_by_part(source_languages))
        memory = torch.cat([self.encoders[part](source[rows])["encoder_out"][0] for part, rows in groups], 1)
        column = torch.cat([rows for _, rows in groups]).argsort()
        previous = _after_language_token(target[:, :-1], target_languages)
        predictions = []
        for part, rows in self._rows_by_part(target_languages):
            encoded = {
                "encoder_out": [memory.index_select(1, column[rows])],
                "encoder_padding_mask": [source[rows] == PAD],
            }
            features, _ = self.decoders[part].extract_features(previous[rows], encoded)
            predictions.append(self._predict(part, features, target[rows]))
        return _joined(predictions)

    def fill_masks(self, masked: Tensor, languages: Tensor, target: Tensor) -> tuple[Tensor, Tensor]:
        """The encoder and the decoder, each alone and seeing both ways, predict all of `target` but PAD."""
        marked = _after_language_token(masked, languages)
        predictions = []
        for part, rows in self._rows_by_part(languages):
            encoded = self.encoders[part](masked[rows])["encoder_out"][0].transpose(0, 1)
            decoded, _ = self.decoders[part].extract_features(marked[rows], None, full_context_alignment=True)
            predictions += [self._predict(part, seen, target[rows]) for seen in (encoded, decoded[:, 1:])]
        return _joined(predictions)

    def _rows_by_part(self, languages: Tensor) -> Iterator[tuple[int, Tensor]]:
        parts = languages % len(self.encoders)
        for part in parts.unique().tolist():
            yield part, (parts == part).nonzero()[:, 0]

    def _predict(self, part: int, features: Tensor, target: Tensor) -> tuple[Tensor, Tensor]:
        wanted = target != PAD
        return self.decoders[part].output_layer(features[wanted]), target[wanted]


def _after_language_token(tokens: Tensor, languages: Tensor) -> Tensor:
    return torch.cat([len(SPECIALS) + languages[:, None], tokens], dim=1)


def _joined(predictions: list[tuple[Tensor, Tensor]]) -> tuple[Tensor, Tensor]:
    if len(predictions) == 1:
        return predictions[0]
    logits, answers = zip(*predictions, strict=True)
    return torch.cat(logits), torch.cat(answers)


def _stock_config(cfg: Any) -> TransformerConfig:
    stock = TransformerConfig(
        dropout=cfg.dropout,
        share_all_embeddings=True,
        max_source_positions=cfg.max_source_positions,
        max_target_positions=cfg.max_target_positions,
    )
    for side in (stock.encoder, stock.decoder):
        side.embed_dim, side.ffn_embed_dim = cfg.embed_dim, cfg.ffn_embed_dim
        side.layers, side.attention_heads = cfg.layers, cfg.attention_heads
        side.normalize_before = cfg.pre_norm
    stock.decoder.input_dim = stock.decoder.output_dim = cfg.embed_dim
    return stock


def _share(part: Any, first: Any, encoder_layers: int, decoder_layers: int) -> None:
    """Give `part` the embeddings, the bottom encoder layers and the top decoder layers of `first`."""
    part.encoder.embed_tokens = part.decoder.embed_tokens = first.encoder.embed_tokens
    part.decoder.output_projection = first.decoder.output_projection
    for index in range(encoder_layers):
        part.encoder.layers[index] = first.encoder.layers[index]
    for index in range(-decoder_layers, 0):
        part.decoder.layers[index] = first.decoder.layers[index]
    # The final normalization goes with the top layer.
    if encoder_layers == len(first.encoder.layers):
        part.encoder.layer_norm = first.encoder.layer_norm
    if decoder_layers:
        part.decoder.layer_norm = first.decoder.layer_norm


def _set_defaults(defaults: dict[str, Any], args: Any) -> None:
    for name, value in defaults.items():
        setattr(args, name, getattr(args, name, value))


for _sharing in SHARING:
    register_model_architecture("multisumm", f"multisumm_{_sharing}")(partial(_set_defaults, {}))
    register_model_architecture("multisumm", f"multisumm_{_sharing}_small")(partial(_set_defaults, SMALL))
