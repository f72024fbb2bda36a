"""Scores from an exported model, in ONNX Runtime."""

import hashlib
import logging
from pathlib import Path

import numpy as np
import onnxruntime
from onnxruntime.capi import onnxruntime_pybind11_state as errors

from polysumm.cache import cached_directory
from polysumm.encoders.sessions import open_session, require_device
from polysumm.encoders.tokenizer import load_tokenizer
from polysumm.errors import PolysummError
from polysumm.extractive.nlssum.exported import EMBEDDINGS, ENCODER, ENCODER_INT8, SCORER, ModelDescription
from polysumm.extractive.nlssum.sections import Section
from polysumm.extractive.nlssum.windows import Window, encoder_input
from polysumm.manifest import MODEL_MANIFEST

logger = logging.getLogger(__name__)


class OnnxEngine:
    def __init__(self, directory: Path, device: str, precision: str, threads: int) -> None:
        require_device(device)
        description = ModelDescription.read(directory)
        if description.thin:
            directory = _assembled(directory)
        self.settings, self.threads, self._device = description.settings, threads, device
        try:
            self._table = np.asarray(np.load(directory / EMBEDDINGS, mmap_mode="r"))
            self._encoder = open_session(_encoder_graph(directory, precision), device)
            self._scorer = open_session(directory / SCORER)
        except PolysummError:
            raise
        except (ValueError, EOFError, errors.Fail, errors.InvalidProtobuf, errors.NoSuchFile) as error:
            raise PolysummError(f"{directory}: a damaged model ({str(error).splitlines()[0]})") from None
        self.tokenizer = load_tokenizer(directory)

    def logits(self, section: Section) -> np.ndarray:
        # On a CPU one window a call needs no padding, stays in the cache, and has its own int8 scales.
        batches = [section.windows] if self._device == "cuda" else [[window] for window in section.windows]
        vectors = np.concatenate([rows for batch in batches for rows in self._encode(batch)])
        return self._scorer.run(None, {"vectors": vectors[None], "signals": section.signals[None]})[0][0]

    def _encode(self, windows: list[Window]) -> list[np.ndarray]:
        """For each window, (sentences, width)."""
        inputs = encoder_input(windows, self.settings)._asdict()
        inputs["embedded"] = self._table[inputs.pop("tokens")].astype(np.float32)
        vectors = self._encoder.run(None, inputs)[0]
        return [rows[: len(window)] for rows, window in zip(vectors, windows, strict=True)]


def _encoder_graph(directory: Path, precision: str) -> Path | bytes:
    if precision == "fp16":
        import onnx
        from onnxruntime.transformers.float16 import convert_float_to_float16

        return convert_float_to_float16(
            onnx.load(directory / ENCODER), keep_io_types=True
        ).SerializeToString()
    return directory / (ENCODER_INT8 if precision == "int8" else ENCODER)


def _assembled(thin: Path) -> Path:
    digest = hashlib.sha256(onnxruntime.__version__.encode())
    for name in (MODEL_MANIFEST, ENCODER, SCORER):
        digest.update((thin / name).read_bytes())

    def fill(directory: Path) -> None:
        from polysumm.extractive.nlssum.assemble import assemble

        logger.info("first use of this model: fetching and preparing its encoder")
        assemble(thin, directory)

    return cached_directory(f"nlssum-{digest.hexdigest()[:16]}", fill)
