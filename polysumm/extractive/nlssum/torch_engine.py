"""Scores straight from a checkpoint's network, in torch."""

import numpy as np
import torch

from polysumm.encoders.tokenizer import Tokenizer
from polysumm.extractive.nlssum.network import NlsSumNetwork
from polysumm.extractive.nlssum.windows import Window


class TorchEngine:
    threads = 1  # torch has its own
    windows_at_once = 8

    def __init__(self, network: NlsSumNetwork, tokenizer: Tokenizer) -> None:
        self.network, self.settings, self.tokenizer = network, network.settings, tokenizer

    @torch.inference_mode()
    def vectors(self, windows: list[Window]) -> np.ndarray:
        return torch.cat(self.network.sentences.encode(windows)).float().cpu().numpy()

    @torch.inference_mode()
    def logits(self, vectors: np.ndarray, signals: np.ndarray) -> np.ndarray:
        like = self.network.document.classifier.output.weight
        inputs = (torch.from_numpy(array)[None].to(like) for array in (vectors, signals))
        return self.network.document(*inputs)[0].float().cpu().numpy()
