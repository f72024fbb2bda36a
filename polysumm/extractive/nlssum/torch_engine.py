"""Scores straight from a checkpoint, in torch."""

from dataclasses import replace
from functools import cached_property

import numpy as np
import torch

from polysumm.encoders.pretrained import Pretrained
from polysumm.encoders.tokenizer import load_tokenizer, tokenizer_fingerprint
from polysumm.errors import PolysummError
from polysumm.extractive.covering.coverage import WordScores
from polysumm.extractive.covering.signals import Signals
from polysumm.extractive.nlssum.encoder import SentenceEncoder
from polysumm.extractive.nlssum.network import NlsSumNetwork
from polysumm.extractive.nlssum.sections import Section
from polysumm.extractive.nlssum.settings import CHECKPOINT_FORMAT, NetworkSettings
from polysumm.extractive.nlssum.windows import Window
from polysumm.support.checkpoints import Checkpoint

# The fairseq model holds the network under this name, beside the weight predictors.
_PREFIX = "network."


class TorchEngine:
    threads = 1  # torch has its own

    def __init__(self, checkpoint: Checkpoint, device: str = "cpu") -> None:
        if device == "cuda" and not torch.cuda.is_available():
            raise PolysummError("--device cuda: torch finds no GPU")
        description = CHECKPOINT_FORMAT.check(checkpoint.description, checkpoint.path)
        self.settings = NetworkSettings(**description["settings"])
        encoder = Pretrained(self.settings.encoder, self.settings.encoder_revision)
        if tokenizer_fingerprint(encoder) != description["tokenizer"]:
            raise PolysummError(
                f"{checkpoint.path}: the tokenizer of {encoder.name} has changed since training"
            )
        self.tokenizer = load_tokenizer(encoder)
        self.network = NlsSumNetwork(self.settings)
        trained = {
            name.removeprefix(_PREFIX): weight
            for name, weight in checkpoint.weights.items()
            if name.startswith(_PREFIX)
        }
        self.network.load_state_dict(self.network.frozen_weights() | trained)
        self.network.eval().to(device, torch.float16 if device == "cuda" else torch.float32)

    @torch.inference_mode()
    def word_scores(self, signals: Signals) -> WordScores:
        outputs = self.network.words(**self.network.word_inputs(signals))
        return WordScores(*(output.float().cpu().numpy() for output in outputs))

    @torch.inference_mode()
    def vectors(self, windows: list[Window]) -> np.ndarray:
        return torch.cat(self.network.sentences.encode(windows)).float().cpu().numpy()

    @cached_property
    def whole_encoder(self) -> SentenceEncoder:
        return SentenceEncoder(replace(self.settings, encoder_layers=0)).eval()

    @torch.inference_mode()
    def meanings(self, windows: list[Window]) -> np.ndarray:
        return torch.cat(self.whole_encoder.encode(windows)).numpy()

    @torch.inference_mode()
    def logits(self, section: Section) -> np.ndarray:
        vectors = torch.cat(self.network.sentences.encode(section.windows))
        signals = torch.from_numpy(section.signals).to(vectors)
        return self.network.document(vectors[None], signals[None])[0].float().cpu().numpy()
