"""MultiSumm with copying, a pretrained start, or both: the pointer network's sharing and its losses."""

from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, pad
from torch.nn.utils.rnn import pad_sequence

from polysumm.abstractive.multisumm.description import PointerSettings, TargetStatistics
from polysumm.abstractive.multisumm.pointer.candidates import BLOCKED, OutputVocabulary
from polysumm.abstractive.multisumm.pointer.network import Decoder, Encoded, Encoder
from polysumm.abstractive.multisumm.pointer.signals import STARTS_A_WORD, WordReader, window_of
from polysumm.abstractive.multisumm.vocabulary import PAD, START, UNK
from polysumm.errors import PolysummError

from ...criterions.multisumm import LM, SUMMARY
from .base import SharedModel
from .config import architecture
from .embeddings import FrozenEncoder, LearnedEmbeddings
from .generator import PointerGenerator, PointerPair


class Windows(NamedTuple):
    """The part of a batch's sources that is read."""

    # (batch, window), padded.
    tokens: Tensor
    # (batch, window, signals)
    signals: Tensor


class PointerModel(SharedModel):
    generator_class = PointerGenerator
    output_tokens: Tensor
    priors: Tensor

    def __init__(self, cfg: Any, task: Any) -> None:
        super().__init__()
        _check(cfg)
        self.vocabulary, self.reader = task.vocabulary, WordReader(task.vocabulary)
        window = cfg.window or cfg.max_source_positions
        frozen = None
        if cfg.pretrained_layers:
            frozen = FrozenEncoder(self.vocabulary, cfg.pretrained_layers, window, cfg.vector_cache)
        self.settings = PointerSettings(
            cfg.embed_dim,
            cfg.ffn_embed_dim,
            frozen.width if frozen else cfg.embed_dim,
            cfg.copying,
            cfg.pretrained_layers,
            window,
            cfg.word_bonus,
            cfg.min_length,
        )
        self.network = architecture(cfg, self.settings)
        self._build_parts(cfg, frozen)

        self.statistics: dict[str, TargetStatistics] = task.target_statistics(cfg.shortlist)
        by_language = [self.statistics.get(code, TargetStatistics([])) for code in self.vocabulary.languages]
        outputs = OutputVocabulary.of(by_language)
        self.register_buffer("output_tokens", torch.from_numpy(outputs.tokens), persistent=False)
        self.register_buffer("priors", torch.from_numpy(outputs.priors), persistent=False)

    def _build_parts(self, cfg: Any, frozen: FrozenEncoder | None) -> None:
        """A frozen encoder serves every language, since copies of it would stay the same."""
        sharing, languages = self.network.sharing, len(self.vocabulary.languages)
        parts = range(1 if sharing == "full" else languages)
        tables = parts if sharing == "unshared" and not frozen else range(1)
        self.embeddings: Any = nn.ModuleList(
            frozen or LearnedEmbeddings(len(self.vocabulary.symbols), cfg.embed_dim) for _ in tables
        )
        self.encoders = nn.ModuleList(Encoder(self.network, languages, cfg.dropout) for _ in parts)
        self.decoders = nn.ModuleList(Decoder(self.network, languages, cfg.dropout) for _ in parts)
        if sharing == "partial":
            bottom, top = cfg.shared_encoder_layers, cfg.shared_decoder_layers
            _share(self.encoders, range(bottom), ("narrow", "signals"), ("norm", "memory", "selector"))
            outputs = "norm", "widen", "pointer", "cue_weights"
            _share(self.decoders, range(cfg.layers - top, cfg.layers), ("narrow", "reader"), outputs)

    def table(self, part: int) -> Any:
        return self.embeddings[part % len(self.embeddings)]

    def pair(self, source_language: int, target_language: int) -> PointerPair:
        return PointerPair(self, source_language, target_language)

    def windows(self, source: Tensor) -> Windows:
        texts = [row[row != PAD] for row in source.cpu().numpy()]
        size = self.settings.window
        tokens = [torch.from_numpy(window_of(text, size)) for text in texts]
        signals = [torch.from_numpy(self.reader.signals(text.tolist(), size)) for text in texts]
        return Windows(
            pad_sequence(tokens, batch_first=True, padding_value=PAD).to(source),
            pad_sequence(signals, batch_first=True).to(self.priors),
        )

    def encode(self, windows: Windows, languages: Tensor, keep: bool = False) -> tuple[Tensor, Tensor]:
        """What Encoder returns, with each row from its own language's encoder."""
        groups = list(self.rows_by_part(languages))
        shared = self.table(0).read(windows.tokens, keep) if len(self.embeddings) == 1 else None
        outputs = []
        for part, rows in groups:
            tokens = windows.tokens[rows]
            vectors = self.table(part)(tokens) if shared is None else shared[rows]
            outputs.append(self.encoders[part](vectors, windows.signals[rows], tokens, languages[rows]))
        order = torch.cat([rows for _, rows in groups]).argsort()
        memory, selection = (torch.cat(side).index_select(0, order) for side in zip(*outputs, strict=True))
        return memory, selection

    def forward(self, sample: dict[str, Any], smoothing: float) -> tuple[Tensor, int]:
        windows, target = self.windows(sample["net_input"]["src_tokens"]), sample["target"]
        if sample["objective"] == LM:
            losses = self._fill_masks(windows, sample["source_languages"], target, smoothing)
            return losses.sum(), len(losses)
        summarizing = sample["objective"] == SUMMARY
        memory, selection = self.encode(windows, sample["source_languages"], keep=summarizing)
        losses = self._write(Encoded(windows.tokens, memory), sample["target_languages"], target, smoothing)
        if summarizing and self.training and self.settings.copying:
            return losses.sum() + self._selection_loss(selection, windows, target), len(losses)
        return losses.sum(), len(losses)

    def _write(self, source: Encoded, languages: Tensor, target: Tensor, smoothing: float) -> Tensor:
        """The loss of each of the target's tokens, given those before it."""
        target = target[:, : self.network.max_target_positions]  # a reference for validation is whole
        written = pad(target[:, :-1], (1, 0), value=START)
        losses = []
        for part, rows in self.rows_by_part(languages):
            table, own = self.table(part), Encoded(*(each.index_select(0, rows) for each in source))
            output_vectors, priors = table(self.output_tokens), self.priors[languages[rows]]
            scores, _ = self.decoders[part](
                table(written[rows]), written[rows], languages[rows], own, output_vectors, priors
            )
            candidates = torch.cat([self.output_tokens.expand(len(rows), -1), own.tokens], dim=1)
            losses.append(token_losses(scores, candidates, target[rows], smoothing))
        return torch.cat(losses)

    def _fill_masks(self, masked: Windows, languages: Tensor, target: Tensor, smoothing: float) -> Tensor:
        """The encoder and the decoder, each alone and seeing both ways, predict all of `target` but PAD."""
        losses = []
        for part, rows in self.rows_by_part(languages):
            table, encoder, decoder = self.table(part), self.encoders[part], self.decoders[part]
            tokens, language = masked.tokens[rows], languages[rows]
            encoded = encoder.features(table.read(tokens, False), masked.signals[rows], tokens, language)
            for features in (encoded, decoder.features_both_ways(table(tokens), tokens, language)):
                scores = decoder.vocabulary_scores(features, table(self.output_tokens), self.priors[language])
                candidates = self.output_tokens.expand(len(rows), -1)
                losses.append(
                    token_losses(scores.float().log_softmax(2), candidates, target[rows], smoothing)
                )
        return torch.cat(losses)

    def _selection_loss(self, logits: Tensor, windows: Windows, target: Tensor) -> Tensor:
        """The encoder also learns which words the summary has: a label for every word that it reads."""
        pairs = zip(windows.tokens.tolist(), target.tolist(), strict=True)
        labels = torch.stack([torch.from_numpy(self.reader.selected(*pair)) for pair in pairs])
        starts = windows.signals[..., STARTS_A_WORD].float()
        return binary_cross_entropy_with_logits(logits.float(), labels.to(starts), starts, reduction="sum")


def token_losses(scores: Tensor, candidates: Tensor, target: Tensor, smoothing: float) -> Tensor:
    """Cross-entropy for each token of `target` (batch, steps) but PAD. Every candidate with the token counts.

    scores: log-probabilities (batch, steps, candidates). Where no candidate has the token, UNK is right.
    """
    rows, steps = (target != PAD).nonzero(as_tuple=True)
    scores = scores.flatten(0, 1).index_select(0, rows * target.shape[1] + steps)
    possible = scores > BLOCKED / 2
    right = possible & (candidates[rows] == target[rows, steps, None])
    right[:, UNK] |= ~right.any(1)
    # The floor keeps the logarithm finite, and lies where float32 runs out.
    losses = -(scores.clamp(min=-80).exp() * right).sum(1).log()
    if not smoothing:
        return losses
    return (1 - smoothing) * losses - smoothing * (scores * possible).sum(1) / possible.sum(1)


def _share(stacks: Any, layers: range, inputs: tuple[str, ...], outputs: tuple[str, ...]) -> None:
    """Give every stack these layers of the first. Inputs go with the bottom layer, outputs with the top."""
    first = stacks[0]
    names: list[str] = []
    if 0 in layers:
        names += inputs
    if len(first.layers) - 1 in layers:
        names += outputs
    for stack in stacks[1:]:
        for index in layers:
            stack.layers[index] = first.layers[index]
        for name in names:
            setattr(stack, name, getattr(first, name))


def _check(cfg: Any) -> None:
    if cfg.window and not 2 <= cfg.window <= cfg.max_source_positions:
        raise PolysummError(f"--window must be from 2 to --max-source-positions ({cfg.max_source_positions})")
    if cfg.shortlist < 1 or cfg.min_length < 0 or not 0 <= cfg.word_bonus <= 50:
        raise PolysummError("--shortlist is 1 or more, --min-length 0 or more, and --word-bonus from 0 to 50")
    if cfg.word_bonus and not cfg.copying:
        raise PolysummError("--word-bonus needs --copying")
    if cfg.vector_cache and not cfg.pretrained_layers:
        raise PolysummError("--vector-cache needs --pretrained-layers")
