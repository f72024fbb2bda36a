"""Transformer layers whose state goes in and out as plain tensors, so that they can be traced."""

from collections.abc import Callable

import torch
from torch import Tensor, nn

from polysumm.abstractive.multisumm.dropout import quick_dropout


class Dropout(nn.Dropout):
    def forward(self, x: Tensor) -> Tensor:
        return quick_dropout(x, self.p) if self.training and self.p else x


class Attention(nn.Module):
    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.heads, self.head_width = heads, width // heads
        self.query = nn.Linear(width, width)
        self.output = nn.Linear(width, width)

    def forward(self, x: Tensor, keys: Tensor, values: Tensor, mask: Tensor) -> Tensor:
        """x: (batch, steps, width); keys and values: (batch or 1, places, width).

        `mask` is added to the scores, (batch, heads, steps, places).
        """
        queries = self._by_head(self.query(x) * self.head_width**-0.5)
        scores = queries @ self._by_head(keys).transpose(2, 3)
        weights = (scores + mask.to(scores.dtype)).softmax(-1)
        return self.output((weights @ self._by_head(values)).transpose(1, 2).flatten(2))

    def _by_head(self, x: Tensor) -> Tensor:
        return x.unflatten(2, (self.heads, self.head_width)).transpose(1, 2)


class Layer(nn.Module):
    """An encoder's layer or, with `reads_source`, a decoder's."""

    def __init__(
        self, width: int, ffn_width: int, heads: int, pre_norm: bool, dropout: float, reads_source: bool
    ) -> None:
        super().__init__()
        self.pre_norm = pre_norm
        self.dropout = Dropout(dropout)
        self.keys_and_values = nn.Linear(width, 2 * width)
        self.attention, self.attention_norm = Attention(width, heads), nn.LayerNorm(width)
        if reads_source:
            self.source_attention, self.source_norm = Attention(width, heads), nn.LayerNorm(width)
        self.feed_forward = nn.Sequential(nn.Linear(width, ffn_width), nn.ReLU(), nn.Linear(ffn_width, width))
        self.feed_forward_norm = nn.LayerNorm(width)

    def forward(
        self,
        x: Tensor,
        mask: Tensor,
        past: Tensor | None = None,
        source: tuple[Tensor, Tensor, Tensor] | None = None,
    ) -> tuple[Tensor, Tensor]:
        """The new `x` (batch, steps, width), and the next call's `past` (batch, all steps, 2 * width).

        `source` is the keys, values and mask for attending to the encoder's output.
        """
        seen = self.attention_norm(x) if self.pre_norm else x
        remembered = self.keys_and_values(seen)
        if past is not None:
            remembered = torch.cat([past, remembered], dim=1)
        x = self._add(x, self.attention(seen, *remembered.chunk(2, dim=2), mask), self.attention_norm)
        if source is not None:
            x = self._sublayer(x, lambda seen: self.source_attention(seen, *source), self.source_norm)
        return self._sublayer(x, self.feed_forward, self.feed_forward_norm), remembered

    def _sublayer(self, x: Tensor, function: Callable[[Tensor], Tensor], norm: nn.Module) -> Tensor:
        return self._add(x, function(norm(x) if self.pre_norm else x), norm)

    def _add(self, x: Tensor, update: Tensor, norm: nn.Module) -> Tensor:
        total = x + self.dropout(update)
        return total if self.pre_norm else norm(total)
