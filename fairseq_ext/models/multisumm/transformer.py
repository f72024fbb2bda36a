"""The paper's network: stock fairseq encoders and decoders that share some of their layers."""

from typing import Any

import torch
from fairseq.models.transformer import TransformerConfig, TransformerModelBase
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from polysumm.abstractive.multisumm.vocabulary import PAD, SPECIALS

from ...criterions.multisumm import LM
from .base import SharedModel
from .config import architecture
from .cpu import tune_for_cpu


class LanguagePair(TransformerModelBase):
    """One language's encoder and another's decoder: a stock transformer, for fairseq's generators."""

    def get_normalized_probs(self, net_output: Any, log_probs: bool, sample: Any = None) -> Tensor:
        # Before the softmax, as in CTranslate2, so that an exported model ranks hypotheses alike.
        logits = net_output[0].float()
        logits[..., self.decoder.dictionary.vocabulary.never_written] = -torch.inf
        return logits.log_softmax(-1) if log_probs else logits.softmax(-1)


class TransformerModel(SharedModel):
    """`write` and `fill_masks` take tokens (batch, length) and language indices (batch,).

    They return the logits (predictions, vocabulary) and the right answers (predictions,).
    """

    def __init__(self, cfg: Any, task: Any) -> None:
        super().__init__()
        self.network = architecture(cfg)
        sharing = self.network.sharing
        self.stock_config = _stock_config(cfg)
        count = 1 if sharing == "full" else len(task.vocabulary.languages)
        parts = [TransformerModelBase.build_model(self.stock_config, task) for _ in range(count)]
        if sharing == "partial":
            for part in parts[1:]:
                _share(part, parts[0], cfg.shared_encoder_layers, cfg.shared_decoder_layers)
        self.encoders = nn.ModuleList(part.encoder for part in parts)
        self.decoders = nn.ModuleList(part.decoder for part in parts)
        if not torch.cuda.is_available():
            tune_for_cpu(self)

    def pair(self, source_language: int, target_language: int) -> LanguagePair:
        encoder = self.encoders[source_language % len(self.encoders)]
        return LanguagePair(self.stock_config, encoder, self.decoders[target_language % len(self.decoders)])

    def forward(self, sample: dict[str, Any], smoothing: float) -> tuple[Tensor, int]:
        source, target = sample["net_input"]["src_tokens"], sample["target"]
        if sample["objective"] == LM:
            logits, answers = self.fill_masks(source, sample["source_languages"], target)
        else:
            logits, answers = self.write(
                source, sample["source_languages"], target, sample["target_languages"]
            )
        loss = cross_entropy(logits.float(), answers, reduction="sum", label_smoothing=smoothing)
        return loss, len(answers)

    def write(
        self, source: Tensor, source_languages: Tensor, target: Tensor, target_languages: Tensor
    ) -> tuple[Tensor, Tensor]:
        """Predict each token of `target` from `source` and the tokens before it."""
        groups = list(self.rows_by_part(source_languages))
        memory = torch.cat([self.encoders[part](source[rows])["encoder_out"][0] for part, rows in groups], 1)
        column = torch.cat([rows for _, rows in groups]).argsort()
        previous = _after_language_token(target[:, :-1], target_languages)
        predictions = []
        for part, rows in self.rows_by_part(target_languages):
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
        for part, rows in self.rows_by_part(languages):
            encoded = self.encoders[part](masked[rows])["encoder_out"][0].transpose(0, 1)
            decoded, _ = self.decoders[part].extract_features(marked[rows], None, full_context_alignment=True)
            predictions += [self._predict(part, seen, target[rows]) for seen in (encoded, decoded[:, 1:])]
        return _joined(predictions)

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
