"""An exported NLSSum model: a folder of JSON, ONNX, NumPy and tokenizer files, with no pickle.

A thin export has only the manifest and the two graphs, and its encoder graph lacks the frozen weights.
`assemble` makes it whole from the pretrained encoder.
"""

from dataclasses import asdict, dataclass
from pathlib import Path

from polysumm.errors import PolysummError
from polysumm.extractive.nlssum.settings import NetworkSettings
from polysumm.manifest import MODEL_MANIFEST, Format

FORMAT = Format("polysumm-nlssum")
ENCODER = "encoder.onnx"
ENCODER_INT8 = "encoder.int8.onnx"
SCORER = "scorer.onnx"
EMBEDDINGS = "embeddings.npy"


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
