"""The vectors that tell a transformer where each token stands."""

import numpy as np

from polysumm.abstractive.multisumm.vocabulary import PAD


def sinusoids(length: int, width: int) -> np.ndarray:
    """fairseq's position vectors (length, width), which it numbers from just above the padding token."""
    half = width // 2
    angles = np.outer(np.arange(length) + PAD + 1, 10_000 ** -(np.arange(half) / (half - 1)))
    return np.concatenate([np.sin(angles), np.cos(angles)], axis=1).astype(np.float32)
