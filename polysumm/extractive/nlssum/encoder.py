"""The sentence-level transformer T_S (equation 1): a pretrained encoder that gives each sentence a vector."""

from collections.abc import Iterator, Sequence
from typing import Any

import torch
import transformers
from torch import Tensor, nn

from polysumm.encoders.pretrained import Pretrained
from polysumm.errors import PolysummError
from polysumm.extractive.nlssum.settings import NetworkSettings
from polysumm.extractive.nlssum.windows import Window, encoder_input, window_length

_TOKENS_AT_ONCE = 2048
_MOST_PADDING = 0.2


class SentenceEncoder(nn.Module):
    def __init__(self, settings: NetworkSettings) -> None:
        super().__init__()
        self.settings = settings
        model = _load_pretrained(settings)
        self.embeddings, self.encoder = model.embeddings, model.encoder
        self.width: int = model.config.hidden_size
        # RoBERTa counts positions from past its padding id; BERT from 0.
        padding = self.embeddings.position_embeddings.padding_idx
        self.first_position = 0 if padding is None else padding + 1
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
        batches = list(_batches_of_like_length(windows))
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


def _batches_of_like_length(windows: Sequence[Window]) -> Iterator[list[int]]:
    lengths = [window_length(window) for window in windows]
    batch: list[int] = []
    for number in sorted(range(len(windows)), key=lengths.__getitem__, reverse=True):
        longest = lengths[batch[0]] if batch else 0
        if len(batch) * longest >= _TOKENS_AT_ONCE or lengths[number] < longest * (1 - _MOST_PADDING):
            yield batch
            batch = []
        batch.append(number)
    yield batch


def _load_pretrained(settings: NetworkSettings) -> Any:
    source = Pretrained(settings.encoder, settings.encoder_revision)
    folder = source.file("config.json").parent
    source.file("model.safetensors")
    config = transformers.AutoConfig.from_pretrained(folder, trust_remote_code=False)
    if config.model_type not in ("bert", "roberta", "xlm-roberta"):
        raise PolysummError(f"{source.name}: a {config.model_type} model, not a BERT- or XLM-R-style one")
    if not 0 <= settings.encoder_layers <= config.num_hidden_layers:
        raise PolysummError(f"--encoder-layers: {source.name} has {config.num_hidden_layers} layers")
    config.num_hidden_layers = settings.encoder_layers or config.num_hidden_layers
    # It would list every weight of the layers and heads that we leave out on purpose.
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    # Eager attention: the fused kernel's backward pass is several times slower in bfloat16 on a CPU.
    config._attn_implementation = "sdpa" if torch.cuda.is_available() else "eager"
    model, report = transformers.AutoModel.from_pretrained(
        folder, config=config, add_pooling_layer=False, dtype=torch.float32, output_loading_info=True
    )
    if report["missing_keys"]:
        raise PolysummError(f"{source.name}: its weights lack {min(report['missing_keys'])}")
    return model
