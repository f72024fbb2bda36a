"""The ranker that an exported folder or a checkpoint holds."""

import hashlib
import logging
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import onnxruntime

from polysumm.encoders.sessions import require_device
from polysumm.extractive.bundled.joining import JoinedRanker
from polysumm.extractive.nlssum.files import ENCODER, SCORER
from polysumm.extractive.nlssum.onnx_engine import OnnxEngine
from polysumm.extractive.nlssum.ranker import SectionRanker, SentenceEngine
from polysumm.extractive.nlssum.settings import NetworkSettings
from polysumm.extractive.ranking import Ranker
from polysumm.extractive.stored.description import ExportDescription
from polysumm.extractive.words.onnx_engine import GRAPH, OnnxWords
from polysumm.extractive.words.ranker import WordEngine, WordRanker
from polysumm.request import Runtime
from polysumm.support.cache import cached_directory
from polysumm.support.manifest import MODEL_MANIFEST

if TYPE_CHECKING:
    from polysumm.support.checkpoints import Checkpoint

logger = logging.getLogger(__name__)


def open_export(directory: Path, runtime: Runtime, with_encoder: bool = True) -> Ranker:
    description = ExportDescription.read(directory)
    nlssum, words = description.networks
    word_engine = OnnxWords(directory, words) if words else None
    if not (nlssum and with_encoder):
        return _ranker(None, word_engine)
    require_device(runtime.device)

    def open_nlssum() -> OnnxEngine:
        whole = _assembled(directory, description, nlssum) if description.thin else directory
        return OnnxEngine(whole, nlssum, runtime, word_engine.tokenizer if word_engine else None)

    return _ranker(open_nlssum, word_engine)


def open_checkpoint(checkpoint: "Checkpoint", runtime: Runtime) -> Ranker:
    from polysumm.extractive.stored.trained import checkpoint_engines

    nlssum, words = checkpoint_engines(checkpoint, runtime.device)
    return _ranker((lambda: nlssum) if nlssum else None, words)


def _ranker(open_nlssum: Callable[[], SentenceEngine] | None, words: WordEngine | None) -> Ranker:
    if open_nlssum and words:
        return JoinedRanker(WordRanker(words), open_nlssum)
    if open_nlssum:
        return SectionRanker(open_nlssum())
    assert words
    return WordRanker(words)


def _assembled(thin: Path, description: ExportDescription, settings: NetworkSettings) -> Path:
    """The cache's whole copy of a thin export."""
    digest = hashlib.sha256(onnxruntime.__version__.encode())
    for name in (MODEL_MANIFEST, ENCODER, SCORER, GRAPH):  # training changes the scorer whatever else it does
        if name != GRAPH or description.networks.words:
            digest.update((thin / name).read_bytes())

    def fill(directory: Path) -> None:
        from polysumm.extractive.nlssum.assemble import assemble

        logger.info("first use of this model: fetching and preparing its encoder")
        assemble(thin, directory, settings)
        ExportDescription(description.networks, thin=False).write(directory)

    return cached_directory(f"nlssum-{digest.hexdigest()[:16]}", fill)
