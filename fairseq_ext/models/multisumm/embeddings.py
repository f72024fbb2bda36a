"""A pointer network's token vectors: learned, or a pretrained encoder's with its lower layers."""

import hashlib
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from polysumm.abstractive.multisumm.pointer.candidates import BLOCKED
from polysumm.abstractive.multisumm.vocabulary import PAD, START, EncoderVocabulary
from polysumm.errors import PolysummError

from ...data.vector_store import VectorStore


class LearnedEmbeddings(nn.Embedding):
    def __init__(self, tokens: int, width: int) -> None:
        super().__init__(tokens, width)
        self.width = width
        nn.init.normal_(self.weight, std=width**-0.5)

    def read(self, windows: Tensor, keep: bool) -> Tensor:
        return self(windows)


class FrozenEncoder(nn.Module):
    """It never learns, so it stays out of checkpoints and has no dropout."""

    encoder_ids: Tensor

    def __init__(self, vocabulary: EncoderVocabulary, layers: int, window: int, cache: str) -> None:
        from polysumm.encoders.loading import first_position, load_encoder

        super().__init__()
        self.model = load_encoder(vocabulary.encoder, layers, "--pretrained-layers")
        self.model.requires_grad_(False).eval()
        if self.model.config.hidden_act != "gelu":
            raise PolysummError(
                f"{vocabulary.encoder.name}: its layers do not use GELU, so cannot be exported"
            )
        self.width: int = self.model.config.hidden_size
        self._first_position = first_position(self.model)
        longest = self.model.config.max_position_embeddings - self._first_position - 1
        if window > longest:
            name = vocabulary.encoder.name
            raise PolysummError(f"{name} cannot read {window} tokens; add --window {longest} or less")
        self.register_buffer("encoder_ids", torch.from_numpy(vocabulary.encoder_ids), persistent=False)
        self._cache_path = cache
        self._stores: dict[bool, VectorStore] = {}
        self.register_state_dict_post_hook(_leave_out)
        self.register_load_state_dict_pre_hook(_put_back)

    def __deepcopy__(self, memo: dict[int, Any]) -> "FrozenEncoder":
        return self

    def train(self, mode: bool = True) -> "FrozenEncoder":
        return self

    def forward(self, tokens: Tensor) -> Tensor:
        """(..., width), rounded as in an export, which has the table in half precision."""
        vectors = self.model.embeddings.word_embeddings(self.encoder_ids[tokens])
        return vectors.half().to(vectors.dtype)

    @torch.no_grad()
    def read(self, windows: Tensor, keep: bool) -> Tensor:
        """The top layer's output (batch, window, width). `keep` says that these texts will come again."""
        if not (keep and self._cache_path):
            return self._encode(windows)
        texts = [row[row != PAD] for row in windows.cpu().numpy()]
        rows = self._store().vectors(texts, self._encode_each)
        return pad_sequence(rows, batch_first=True).to(self.model.embeddings.word_embeddings.weight)

    def _encode(self, windows: Tensor) -> Tensor:
        tokens = nn.functional.pad(windows, (1, 0), value=START)
        positions = torch.arange(tokens.shape[1], device=tokens.device).expand_as(tokens)
        hidden = self.model.embeddings(
            inputs_embeds=self(tokens),
            position_ids=positions + self._first_position,
            token_type_ids=torch.zeros_like(tokens),
        )
        if torch.is_autocast_enabled("cpu"):  # or else every layer would convert its input three times
            hidden = hidden.to(torch.get_autocast_dtype("cpu"))
        mask = (tokens == PAD)[:, None, None, :].to(hidden.dtype) * BLOCKED
        for layer in self.model.encoder.layer:
            hidden = layer(hidden, mask)
        return hidden[:, 1:]

    def _encode_each(self, texts: list[np.ndarray]) -> list[Tensor]:
        windows = pad_sequence(list(map(torch.from_numpy, texts)), batch_first=True, padding_value=PAD)
        states = self._encode(windows.to(self.encoder_ids.device))
        return [rows[: len(text)] for rows, text in zip(states, texts, strict=True)]

    def _store(self) -> VectorStore:
        """Vectors from mixed precision are kept apart from exact ones."""
        rounded = torch.is_autocast_enabled(self.encoder_ids.device.type)
        if rounded not in self._stores:
            maker = hashlib.blake2b(bytes([rounded]))
            for tensor in (self.encoder_ids, *self.model.parameters()):
                maker.update(tensor.cpu().view(torch.uint8).numpy().data)
            self._stores[rounded] = VectorStore(Path(self._cache_path), maker.digest(), self.width)
        return self._stores[rounded]


def _leave_out(module: FrozenEncoder, state: dict[str, Tensor], prefix: str, metadata: Any) -> None:
    for name in [name for name in state if name.startswith(prefix)]:
        del state[name]


def _put_back(module: FrozenEncoder, state: dict[str, Tensor], prefix: str, *details: Any) -> None:
    state.update(module.model.state_dict(prefix=f"{prefix}model."))
