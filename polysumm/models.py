"""Open a model: the bundled one, a baseline, an exported folder or a checkpoint."""

import tempfile
import weakref
from pathlib import Path
from typing import TYPE_CHECKING

from polysumm.errors import PolysummError
from polysumm.manifest import MODEL_MANIFEST, read_manifest

if TYPE_CHECKING:
    from polysumm.abstractive.runtime import AbstractiveModel
    from polysumm.checkpoints import Checkpoint
    from polysumm.extractive.summarizing import Ranker

DEFAULT_MODEL = Path(__file__).parent / "extractive" / "default"
BASELINES = ("lead", "oracle")
DEVICES = ("cpu", "cuda")
PRECISIONS = ("int8", "fp16", "fp32")


def open_model(name: str, device: str, precision: str | None, threads: int) -> "Ranker | AbstractiveModel":
    # Each kind of model imports its own run time, and nothing of the others'.
    if device not in DEVICES or precision not in (None, *PRECISIONS):
        raise PolysummError(f"device must be one of {DEVICES}, and precision one of {PRECISIONS}")
    if name.lower() in BASELINES:
        from polysumm.extractive.baselines import Lead, Oracle

        return Lead() if name.lower() == "lead" else Oracle()
    path, precision = Path(name).expanduser(), precision or ("fp16" if device == "cuda" else "int8")
    if path.is_dir():
        return _open_export(path, device, precision, threads)
    if path.is_file():
        return _open_checkpoint(path, device, threads)
    raise PolysummError(f"{name}: no such model; name an exported folder, a checkpoint, lead or oracle")


def export_model(checkpoint: "Checkpoint", directory: Path, thin: bool = False) -> None:
    if not _is_abstractive(checkpoint.description):
        from polysumm.extractive.export import export as export_extractive

        export_extractive(checkpoint, directory, thin)
    elif thin:
        raise PolysummError(f"{checkpoint.path}: --thin is for NLSSum; a MultiSumm model has no frozen part")
    else:
        from polysumm.abstractive.export import export

        export(checkpoint, directory)


def _is_abstractive(description: dict[str, object]) -> bool:
    return str(description.get("format")).startswith("polysumm-multisumm")


def _open_export(path: Path, device: str, precision: str, threads: int) -> "Ranker | AbstractiveModel":
    if _is_abstractive(read_manifest(path / MODEL_MANIFEST)):
        from polysumm.abstractive.runtime import AbstractiveModel

        return AbstractiveModel(path, device, precision, threads)
    from polysumm.extractive.model import NlsSum
    from polysumm.extractive.onnx_engine import OnnxEngine

    return NlsSum(OnnxEngine(path, device, precision, threads))


def _open_checkpoint(path: Path, device: str, threads: int) -> "Ranker | AbstractiveModel":
    """A checkpoint runs unquantized, so that it gives what it gave in validation."""
    from polysumm.checkpoints import read_checkpoint

    checkpoint = read_checkpoint(path)
    if not _is_abstractive(checkpoint.description):
        from polysumm.extractive.model import NlsSum
        from polysumm.extractive.torch_engine import TorchEngine

        return NlsSum(TorchEngine(checkpoint, device))
    scratch = tempfile.TemporaryDirectory(prefix="polysumm-")
    export_model(checkpoint, Path(scratch.name))
    model = _open_export(Path(scratch.name), device, "fp16" if device == "cuda" else "fp32", threads)
    weakref.finalize(model, scratch.cleanup)
    return model
