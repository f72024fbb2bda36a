"""The sentence-level transformer T_S (equation 1): a pretrained encoder that gives each sentence a vector."""

from collections.abc import Iterator, Sequence

import torch
from torch import Tensor, nn

from polysumm.encoders.loading import first_position, load_encoder
from polysumm.encoders.pretrained import Pretrained
from polysumm.errors import PolysummError
from polysumm.extractive.nlssum.settings import NetworkSettings
from polysumm.extractive.nlssum.windows import Window, encoder_input, window_length

# The tokens in a batch and its greatest share of padding. On a GPU, padding costs less than another call.
_BATCHING = {False: (2048, 0.2), True: (32768, 1.0)}


class SentenceEncoder(nn.Module):
    def __init__(self, settings: NetworkSettings) -> None:
        super().__init__()
        self.settings = settings
        model = load_encoder(Pretrained(settings.encoder, settings.encoder_revision), settings.encoder_layers)
        self.embeddings, self.encoder = model.embeddings, model.encoder
        self.width: int = model.config.hidden_size
        self.first_position = first_position(model)
        longest = model.config.max_position_embeddings - self.first_position
        if not 3 <= settings.window <= longest:
            raise PolysummError(f"--window must be from 3 to {longest} for {settings.encoder}")
        frozen = settings.frozen_layers
        self._frozen = [self.embeddings, *self.encoder.layer[:frozen]] if frozen >= 0 else []
        for module in self._frozen:
            module.requires_grad_(False)
        self.is_frozen = frozen >= len(self.encoder.layer)

    def train(self, mode: bool = True) -> "SentenceEncoder":
        super().train(mode)
        for module in self._frozen:  # no dropout in what does not learn
            module.eval()
        return self

    def forward(self, embedded: Tensor, positions: Tensor, groups: Tensor, pooling: Tensor) -> Tensor:
        """(windows, sentences, width), from word embeddings (windows, tokens, width) and an EncoderInput.

        The table lookup is left out, so that the run time can keep the table on disk.
        """
        hidden = self.embeddings(
            inputs_embeds=embedded,
            position_ids=positions + self.first_position,
            token_type_ids=torch.zeros_like(positions),
        )
        apart = groups[:, None, :, None] != groups[:, None, None, :]
        mask = apart.to(hidden.dtype) * -1e4
        for layer in self.encoder.layer:
            hidden = layer(hidden, mask)
        return pooling.to(hidden.dtype) @ hidden

    def encode(self, windows: Sequence[Window]) -> list[Tensor]:
        """For each window, (sentences, width)."""
        table = self.embeddings.word_embeddings
        batches = list(_batches_of_like_length(windows, *_BATCHING[table.weight.is_cuda]))
        inputs = [encoder_input([windows[number] for number in batch], self.settings) for batch in batches]
        tensors = [[torch.from_numpy(array).to(table.weight.device) for array in part] for part in inputs]
        # One lookup for all, since each would make a gradient as large as the table.
        flat = [tokens.flatten() for tokens, *_ in tensors]
        embedded = table(torch.cat(flat)).split([len(tokens) for tokens in flat])
        vectors = {}
        for batch, words, (tokens, *layout) in zip(batches, embedded, tensors, strict=True):
            for number, rows in zip(batch, self(words.view(*tokens.shape, -1), *layout), strict=True):
                vectors[number] = rows[: len(windows[number])]
        return [vectors[number] for number in range(len(windows))]


def _batches_of_like_length(windows: Sequence[Window], tokens: int, padding: float) -> Iterator[list[int]]:
    lengths = [window_length(window) for window in windows]
    batch: list[int] = []
    for number in sorted(range(len(windows)), key=lengths.__getitem__, reverse=True):
        longest = lengths[batch[0]] if batch else 0
        if len(batch) * longest >= tokens or lengths[number] < longest * (1 - padding):
            yield batch
            batch = []
        batch.append(number)
    yield batch
