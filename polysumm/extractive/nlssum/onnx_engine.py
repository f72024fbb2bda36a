"""Scores from an exported model, in ONNX Runtime."""

import hashlib
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

import numpy as np
import onnxruntime
from onnxruntime.capi import onnxruntime_pybind11_state as errors
from safetensors import SafetensorError
from safetensors.numpy import load_file

from polysumm.encoders.sessions import open_session, require_device
from polysumm.encoders.tokenizer import Tokenizer, load_tokenizer
from polysumm.errors import PolysummError
from polysumm.extractive.covering.coverage import WordScores
from polysumm.extractive.covering.signals import PIECE_INPUTS, Signals
from polysumm.extractive.nlssum.exported import (
    EMBEDDINGS,
    ENCODER,
    INT8_COPIES,
    MEANING,
    PIECES,
    SCORER,
    WORDS,
    ModelDescription,
)
from polysumm.extractive.nlssum.sections import Section
from polysumm.extractive.nlssum.windows import Window, encoder_input
from polysumm.request import Runtime
from polysumm.support.cache import cached_directory
from polysumm.support.manifest import MODEL_MANIFEST

logger = logging.getLogger(__name__)


class OnnxWords:
    """The word network. It needs nothing that is not in its folder."""

    def __init__(self, directory: Path) -> None:
        with _naming_damage(directory):
            self._session = open_session(directory / WORDS, keep_memory=False)
            pieces = load_file(directory / PIECES)
            self._table, self._scales = pieces["table"], pieces["scales"]
        self.tokenizer = load_tokenizer(directory)

    def word_scores(self, signals: Signals) -> WordScores:
        inputs = signals._asdict()
        for name in PIECE_INPUTS:
            inputs[name] = self._table[inputs[name]] * self._scales
        return WordScores(*self._session.run(None, inputs))


class OnnxEngine:
    """The encoder, and the scorer above it."""

    def __init__(self, directory: Path, runtime: Runtime, tokenizer: Tokenizer | None = None) -> None:
        require_device(runtime.device)
        description = ModelDescription.read(directory)
        if description.thin:
            directory = _assembled(directory)
        self.settings, self.threads, self._device = description.settings, runtime.threads, runtime.device
        with _naming_damage(directory):
            self._table = np.asarray(np.load(directory / EMBEDDINGS, mmap_mode="r"))
            self._encoder = open_session(_encoder_graph(directory, runtime.precision), runtime.device)
            self._scorer = open_session(directory / SCORER)
        self._directory = directory
        self.tokenizer = tokenizer or load_tokenizer(directory)

    def vectors(self, windows: list[Window]) -> np.ndarray:
        # On a CPU one window a call needs no padding, stays in the cache, and has its own int8 scales.
        batches = [windows] if self._device == "cuda" else [[window] for window in windows]
        return np.concatenate([rows for batch in batches for rows in self._encode(self._encoder, batch)])

    def meanings(self, windows: list[Window]) -> np.ndarray:
        return np.concatenate([self._encode(self._whole_encoder, [window])[0] for window in windows])

    @cached_property
    def _whole_encoder(self) -> onnxruntime.InferenceSession:
        with _naming_damage(self._directory):
            return open_session(self._directory / INT8_COPIES[MEANING])

    def logits(self, section: Section) -> np.ndarray:
        inputs = {"vectors": self.vectors(section.windows)[None], "signals": section.signals[None]}
        return self._scorer.run(None, inputs)[0][0]

    def _encode(self, session: onnxruntime.InferenceSession, windows: list[Window]) -> list[np.ndarray]:
        """For each window, (sentences, width)."""
        inputs = encoder_input(windows, self.settings)._asdict()
        inputs["embedded"] = self._table[inputs.pop("tokens")].astype(np.float32)
        vectors = session.run(None, inputs)[0]
        return [rows[: len(window)] for rows, window in zip(vectors, windows, strict=True)]


@contextmanager
def _naming_damage(directory: Path) -> Iterator[None]:
    try:
        yield
    except PolysummError:
        raise
    except (
        ValueError,
        EOFError,
        SafetensorError,
        errors.Fail,
        errors.InvalidProtobuf,
        errors.NoSuchFile,
    ) as error:
        raise PolysummError(
            f"{directory}: a damaged model ({str(error).splitlines()[0]}); delete it and make it again"
        ) from None


def _encoder_graph(directory: Path, precision: str) -> Path | bytes:
    if precision == "fp16":
        import onnx
        from onnxruntime.transformers.float16 import convert_float_to_float16

        return convert_float_to_float16(
            onnx.load(directory / ENCODER), keep_io_types=True
        ).SerializeToString()
    return directory / (INT8_COPIES[ENCODER] if precision == "int8" else ENCODER)


def _assembled(thin: Path) -> Path:
    digest = hashlib.sha256(onnxruntime.__version__.encode())
    for name in (MODEL_MANIFEST, ENCODER, SCORER, WORDS, MEANING):
        if name not in (WORDS, MEANING) or (thin / name).exists():
            digest.update((thin / name).read_bytes())

    def fill(directory: Path) -> None:
        from polysumm.extractive.nlssum.assemble import assemble

        logger.info("first use of this model: fetching and preparing its encoder")
        assemble(thin, directory)

    return cached_directory(f"nlssum-{digest.hexdigest()[:16]}", fill)
