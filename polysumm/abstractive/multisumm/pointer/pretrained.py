"""The frozen part of a model with a pretrained start, at run time."""

import hashlib
import logging
from pathlib import Path

import numpy as np

from polysumm.abstractive.multisumm.description import Description
from polysumm.abstractive.multisumm.pointer.exported import LAYERS, LAYERS_INT8, POSITIONS, TokenVectors
from polysumm.abstractive.multisumm.vocabulary import START, EncoderVocabulary
from polysumm.encoders.sessions import open_session
from polysumm.request import Runtime
from polysumm.support.cache import cached_directory
from polysumm.support.parallel import FileVersion

logger = logging.getLogger(__name__)


class PretrainedLayers:
    def __init__(self, folder: Path, vocabulary: EncoderVocabulary, runtime: Runtime) -> None:
        self.table = TokenVectors(folder, vocabulary.encoder_ids)
        self._positions = np.load(folder / POSITIONS)
        in_int8 = runtime.precision == "int8" and runtime.device == "cpu"
        graph = folder / (LAYERS_INT8 if in_int8 else LAYERS)
        self._layers = open_session(graph, runtime.device)

    def read(self, window: np.ndarray) -> np.ndarray:
        """(window, embedding width)"""
        tokens = np.append(START, window)
        embedded = self.table[tokens] + self._positions[: len(tokens)]
        return self._layers.run(None, {"embedded": embedded[None]})[0][0, 1:]


def cached_pretrained(description: Description) -> Path:
    """The folder that a thin export lacks."""
    encoder, settings = description.vocabulary.encoder, description.network.pointer
    assert encoder and settings
    version = encoder.revision or FileVersion.of(encoder.file("model.safetensors")).modified
    facts = encoder.name, version, description.vocabulary.model, settings.pretrained_layers

    def fill(folder: Path) -> None:
        from polysumm.abstractive.multisumm.pointer.preparing import write_pretrained

        logger.info("first use of this model: fetching and preparing its encoder")
        write_pretrained(description, folder)

    return cached_directory(f"multisumm-{hashlib.sha256(repr(facts).encode()).hexdigest()[:16]}", fill)
