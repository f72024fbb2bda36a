"""Dropout that is quick on a CPU, where drawing random numbers is the costly part."""

import torch
from torch import Tensor

_INT16_VALUES = 2**16
_INT16_IN_AN_INT64 = 4


def quick_dropout(x: Tensor, rate: float) -> Tensor:
    """torch draws a number for each element. This draws one for every four, and cuts it into four."""
    if x.device.type != "cpu":
        return torch.nn.functional.dropout(x, rate)
    draws = torch.empty(x.numel() // _INT16_IN_AN_INT64 + 1, dtype=torch.int64)
    draws.random_(torch.iinfo(torch.int64).min, None)
    quarters = draws.view(torch.int16)[: x.numel()].view(x.shape)
    lowest_kept = torch.iinfo(torch.int16).min + round(rate * _INT16_VALUES)
    kept = quarters >= lowest_kept
    return x * (kept.to(x.dtype) / (1 - rate))
