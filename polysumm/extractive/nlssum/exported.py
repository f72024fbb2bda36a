"""An exported NLSSum model: a folder of JSON, ONNX, NumPy and tokenizer files, with no pickle.

A thin export has no embedding table, and its encoder graph lacks the frozen weights.
`assemble` makes it whole from the pretrained encoder.
"""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from polysumm.errors import PolysummError
from polysumm.extractive.nlssum.settings import NetworkSettings
from polysumm.support.manifest import MODEL_MANIFEST, Format


def _from_version_1(content: dict[str, Any]) -> dict[str, Any]:
    """Its scorer's graph applies the lead prior itself, so the selection must not."""
    return content | {"settings": content["settings"] | {"lead_prior": 0.0}}


FORMAT = Format("polysumm-nlssum", (_from_version_1,))
ENCODER = "encoder.onnx"
SCORER = "scorer.onnx"
EMBEDDINGS = "embeddings.npy"
# The trained weights under their names in torch, to fine-tune from.
WEIGHTS = "weights.safetensors"
# Only for covering: the word network, and its vector for each piece in 8 bits with each column's scale.
WORDS = "words.onnx"
PIECES = "pieces.safetensors"
# Only with a shortlist: all the layers of the published encoder.
MEANING = "meaning.onnx"
INT8_COPIES = {ENCODER: "encoder.int8.onnx", MEANING: "meaning.int8.onnx"}


@dataclass(frozen=True)
class ModelDescription:
    settings: NetworkSettings
    thin: bool

    def write(self, directory: Path) -> None:
        FORMAT.write(directory / MODEL_MANIFEST, asdict(self))

    @classmethod
    def read(cls, directory: Path) -> "ModelDescription":
        content = FORMAT.read(directory / MODEL_MANIFEST)
        try:
            return cls(NetworkSettings(**content["settings"]), content["thin"])
        except (KeyError, TypeError) as error:
            raise PolysummError(f"{directory / MODEL_MANIFEST}: damaged ({error})") from None
