"""Scores from an exported model, in ONNX Runtime."""

from pathlib import Path

import numpy as np

from polysumm.encoders.sessions import naming_damage, open_session
from polysumm.encoders.tokenizer import Tokenizer, load_tokenizer
from polysumm.extractive.nlssum.files import EMBEDDINGS, ENCODER, INT8_ENCODER, SCORER
from polysumm.extractive.nlssum.settings import NetworkSettings
from polysumm.extractive.nlssum.windows import Window, encoder_input
from polysumm.request import Runtime


class OnnxEngine:
    def __init__(
        self, directory: Path, settings: NetworkSettings, runtime: Runtime, tokenizer: Tokenizer | None = None
    ) -> None:
        self.settings, self.threads = settings, runtime.threads
        # One window a call needs no padding, stays in a CPU's cache, and has its own int8 scales.
        self.windows_at_once = 8 if runtime.device == "cuda" and runtime.precision != "int8" else 1
        with naming_damage(directory):
            self._table = np.asarray(np.load(directory / EMBEDDINGS, mmap_mode="r"))
            self._encoder = open_session(_encoder_graph(directory, runtime.precision), runtime.device)
            self._scorer = open_session(directory / SCORER)
        self.tokenizer = tokenizer or load_tokenizer(directory)

    def vectors(self, windows: list[Window]) -> np.ndarray:
        arrays = encoder_input(windows, self.settings)._asdict()
        arrays["embedded"] = self._table[arrays["tokens"]].astype(np.float32)
        vectors = self._encoder.run(
            None, {each.name: arrays[each.name] for each in self._encoder.get_inputs()}
        )
        return np.concatenate([rows[: len(own)] for rows, own in zip(vectors[0], windows, strict=True)])

    def logits(self, vectors: np.ndarray, signals: np.ndarray) -> np.ndarray:
        return self._scorer.run(None, {"vectors": vectors[None], "signals": signals[None]})[0][0]


def _encoder_graph(directory: Path, precision: str) -> Path | bytes:
    if precision == "fp16":
        import onnx
        from onnxruntime.transformers.float16 import convert_float_to_float16

        graph = convert_float_to_float16(onnx.load(directory / ENCODER), keep_io_types=True)
        return graph.SerializeToString()
    return directory / (INT8_ENCODER if precision == "int8" else ENCODER)
