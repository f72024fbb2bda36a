"""The ranker that an exported folder or a checkpoint holds."""

from pathlib import Path
from typing import TYPE_CHECKING

from polysumm.extractive.nlssum.exported import ModelDescription
from polysumm.extractive.nlssum.model import SectionRanker
from polysumm.extractive.nlssum.word_model import WordRanker
from polysumm.extractive.ranking import Ranker
from polysumm.request import Runtime

if TYPE_CHECKING:
    from polysumm.support.checkpoints import Checkpoint


def open_export(directory: Path, runtime: Runtime, with_encoder: bool = True) -> Ranker:
    from polysumm.extractive.nlssum.onnx_engine import OnnxEngine, OnnxWords

    settings = ModelDescription.read(directory).settings
    if settings.selection == "blocking":
        return SectionRanker(OnnxEngine(directory, runtime))
    words = OnnxWords(directory)
    return WordRanker(
        words,
        OnnxEngine(directory, runtime, words.tokenizer) if with_encoder and settings.shortlist else None,
    )


def open_checkpoint(checkpoint: "Checkpoint", runtime: Runtime) -> Ranker:
    from polysumm.extractive.nlssum.torch_engine import TorchEngine

    engine = TorchEngine(checkpoint, runtime.device)
    if engine.settings.selection == "blocking":
        return SectionRanker(engine)
    return WordRanker(engine, engine if engine.settings.shortlist else None)
