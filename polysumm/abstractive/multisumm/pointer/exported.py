"""The files of an exported pointer network: JSON, ONNX, NumPy and a tokenizer's, with no pickle."""

from pathlib import Path

import numpy as np

# In the folder of each language, or in the shared one. A pretrained start has no embeddings there.
ENCODER = "encoder.onnx"
DECODER = "decoder.onnx"
EMBEDDINGS = "embeddings.npy"
# The decoder's input with the output vocabulary's vectors.
OUTPUT_VECTORS = "shortlist"

# The folder of the pretrained encoder: its tokenizer, its EMBEDDINGS and these. A thin export lacks it.
PRETRAINED = "pretrained"
LAYERS = "layers.onnx"
LAYERS_INT8 = "layers.int8.onnx"
POSITIONS = "positions.npy"


class TokenVectors:
    """A folder's EMBEDDINGS, which stay on disk. `rows` gives each token's row, if that is not its number."""

    def __init__(self, folder: Path, rows: np.ndarray | None = None) -> None:
        self._vectors, self._rows = np.asarray(np.load(folder / EMBEDDINGS, mmap_mode="r")), rows

    def __getitem__(self, tokens: np.ndarray) -> np.ndarray:
        return self._vectors[tokens if self._rows is None else self._rows[tokens]].astype(np.float32)
