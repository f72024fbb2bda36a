"""A pretrained encoder's published weights, read without torch."""

import numpy as np
from safetensors import SafetensorError, safe_open

from polysumm.encoders.pretrained import Pretrained
from polysumm.errors import PolysummError

WORD_EMBEDDINGS = "embeddings.word_embeddings.weight"


class PublishedWeights:
    """Weights in float32, by their names in the bare encoder, such as "encoder.layer.0.output.dense.bias"."""

    def __init__(self, source: Pretrained) -> None:
        self._source = source
        path = source.file("model.safetensors")
        try:
            self._file = safe_open(path, "numpy")
        except SafetensorError as error:
            raise PolysummError(f"{path}: damaged ({error}); delete it and fetch it again") from None
        self._names = {_bare_name(name): name for name in self._file.keys()}  # noqa: SIM118

    def __getitem__(self, name: str) -> np.ndarray:
        try:
            return self._file.get_tensor(self._published(name)).astype(np.float32, copy=False)
        except TypeError as error:  # numpy has no bfloat16
            raise PolysummError(f"{self._source.name}: {error}; save its weights in float32") from None

    def rows(self, name: str, indices: list[int]) -> np.ndarray:
        """Some rows of a table, without reading the others."""
        table = self._file.get_slice(self._published(name))
        return np.concatenate([table[index : index + 1] for index in indices], dtype=np.float32)

    def _published(self, name: str) -> str:
        if name not in self._names:
            raise PolysummError(f"{self._source.name}: its weights lack {name}")
        return self._names[name]


def _bare_name(published: str) -> str:
    name = published.removeprefix("bert.").removeprefix("roberta.")
    return name.replace("LayerNorm.gamma", "LayerNorm.weight").replace("LayerNorm.beta", "LayerNorm.bias")
