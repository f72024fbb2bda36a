"""Whole sentences, packed into the windows that the encoder reads."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from polysumm.encoders.tokenizer import Tokenizer
from polysumm.extractive.nlssum.settings import NetworkSettings

# A window is its sentences' ids, each between the tokenizer's first and last.
Window = list[np.ndarray]


class EncoderInput(NamedTuple):
    tokens: np.ndarray  # (windows, tokens)
    positions: np.ndarray  # (windows, tokens)
    groups: np.ndarray  # (windows, tokens): tokens attend within their group; padding is group -1
    pooling: np.ndarray  # (windows, sentences, tokens): each token's share in a sentence's vector


def pack_windows(sentences: Sequence[np.ndarray], tokenizer: Tokenizer, size: int) -> list[Window]:
    """Every sentence gets a place. One that is longer than a window is cut to fit."""
    windows: list[Window] = []
    room = 0
    for ids in sentences:
        marked = np.concatenate(([tokenizer.first], ids[: size - 2], [tokenizer.last]))
        if len(marked) > room:
            windows.append([])
            room = size
        windows[-1].append(marked)
        room -= len(marked)
    return windows


def window_length(window: Window) -> int:
    return sum(map(len, window))


def encoder_input(windows: Sequence[Window], settings: NetworkSettings) -> EncoderInput:
    shape = (len(windows), max(map(window_length, windows)))
    tokens, positions = np.zeros(shape, np.int64), np.zeros(shape, np.int64)
    groups = np.full(shape, -1, np.int64)
    pooling = np.zeros((shape[0], max(map(len, windows)), shape[1]), np.float32)
    alone = settings.context == "sentence"
    for row, window in enumerate(windows):
        start = 0
        for number, ids in enumerate(window):
            end = start + len(ids)
            tokens[row, start:end] = ids
            positions[row, start:end] = np.arange(len(ids)) if alone else np.arange(start, end)
            groups[row, start:end] = number if alone else 0
            pooled = len(ids) if settings.pooling == "mean" else 1
            pooling[row, number, start : start + pooled] = 1 / pooled
            start = end
    return EncoderInput(tokens, positions, groups, pooling)
