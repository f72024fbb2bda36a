"""One table from a name, a folder or a checkpoint to a model.

Each kind of model imports its own run time when it is opened, and nothing of the others'.
"""

import os
import tempfile
import weakref
from collections.abc import Callable
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, NamedTuple

from polysumm.errors import PolysummError
from polysumm.extractive import BUNDLED_MODEL
from polysumm.request import Model, Runtime
from polysumm.support.manifest import MODEL_MANIFEST, read_manifest

if TYPE_CHECKING:
    from polysumm.abstractive.chat.exchange import Engine
    from polysumm.support.checkpoints import Checkpoint

DEFAULT_MODEL = "default"
FAST_MODEL = "fast"
BUNDLED_NAMES = (DEFAULT_MODEL, FAST_MODEL)
DEVICES = ("cpu", "cuda")
PRECISIONS = ("int8", "fp16", "fp32")


class Loader(NamedTuple):
    accepts: Callable[[str], bool]
    open: Callable[[str, Runtime], Model]


def open_model(name: str, runtime: Runtime) -> Model:
    if runtime.device not in DEVICES or runtime.precision not in PRECISIONS:
        raise PolysummError(f"device must be one of {DEVICES}, and precision one of {PRECISIONS}")
    if runtime.server is not None:
        return _open_chat(name, runtime)
    # Not through Path, which would turn ./owner/name into a hub name.
    name = name.lower() if name.lower() in NAMED_MODELS else os.path.expanduser(name)  # noqa: PTH111
    for loader in LOADERS:
        if loader.accepts(name):
            return loader.open(name, runtime)
    if Path(name).is_dir():
        raise PolysummError(f"{name}: no {MODEL_MANIFEST} there, so Polysumm did not write it")
    raise PolysummError(
        f"{name}: no such model; name a model's folder, a checkpoint, a hub name such as "
        f"facebook/bart-large-cnn, or one of {', '.join(NAMED_MODELS)}"
    )


def absolute_name(name: str) -> str:
    """A name that means the same model from any directory."""
    if name.lower() in NAMED_MODELS:
        return name.lower()
    path = Path(name).expanduser()
    return str(path.resolve()) if path.exists() else name


def is_chat_model(name: str) -> bool:
    if name in NAMED_MODELS:
        return False
    from polysumm.abstractive.chat.published import has_chat_template

    return has_chat_template(name)


def export_model(checkpoint: "Checkpoint", directory: Path, thin: bool = False) -> None:
    exporter = EXPORTERS.get(checkpoint.description.get("format", ""))
    if not exporter:
        raise PolysummError(f"{checkpoint.path}: not a checkpoint of one of Polysumm's tasks")
    resolve_name(exporter)(checkpoint, directory, thin)


def _exported_as(format: str) -> Callable[[str], bool]:
    return lambda name: (
        Path(name, MODEL_MANIFEST).is_file()
        and read_manifest(Path(name, MODEL_MANIFEST)).get("format") == format
    )


def _open_baseline(name: str, runtime: Runtime) -> Model:
    from polysumm.extractive.baselines import BASELINES
    from polysumm.extractive.summarizing import Extractor

    return Extractor(BASELINES[name]())


def _open_bundled(name: str, runtime: Runtime) -> Model:
    from polysumm.encoders.tokenizer import preload_tokenizer

    preload_tokenizer(BUNDLED_MODEL)
    return _open_nlssum(str(BUNDLED_MODEL), runtime, with_encoder=name != FAST_MODEL)


def _open_nlssum(name: str, runtime: Runtime, with_encoder: bool = True) -> Model:
    from polysumm.extractive.stored.opening import open_export

    return _extractor(open_export(Path(name), runtime, with_encoder), runtime, with_encoder)


def _extractor(ranker: Any, runtime: Runtime, with_encoder: bool = True) -> Model:
    from polysumm.encoders.embedding import SentenceEmbedder
    from polysumm.extractive.answers.answering import AnsweringExtractor
    from polysumm.extractive.answers.search import MeaningSearch, WordSearch
    from polysumm.extractive.bundled.joining import JoinedRanker
    from polysumm.extractive.groups.combining import GroupRanker
    from polysumm.extractive.groups.finding import ThemeFinder
    from polysumm.extractive.groups.themes import ThemeModel
    from polysumm.extractive.summarizing import Extractor

    if not ranker.follows_queries:
        return Extractor(ranker)
    analyzer, embedder = ranker.analyzer, SentenceEmbedder(runtime.threads)
    finder = ThemeFinder(embedder, ranker.words if isinstance(ranker, JoinedRanker) else ranker)
    if with_encoder:
        search = MeaningSearch(analyzer, runtime.threads)
        model = AnsweringExtractor(GroupRanker(ranker, finder), search, embedder)
    else:
        model = AnsweringExtractor(GroupRanker(ranker), WordSearch(analyzer))
    return ThemeModel(model, finder, analyzer)


def _open_multisumm(name: str, runtime: Runtime) -> Model:
    from polysumm.abstractive.multisumm.runtime import AbstractiveModel

    options = runtime.device, runtime.precision, runtime.threads
    return AbstractiveModel(name, *options, open_extractor=lambda: _open_extractor(runtime))


def _open_extractor(runtime: Runtime) -> Model:
    """It chooses what a model that writes gets to read."""
    return open_model(DEFAULT_MODEL, Runtime(threads=runtime.threads))


def _is_pretrained(name: str) -> bool:
    from polysumm.seq2seq.published import CONFIG, could_be_hub_name

    return Path(name, CONFIG).is_file() or ("/" in name and could_be_hub_name(name))


def _open_pretrained(name: str, runtime: Runtime) -> Model:
    from polysumm.abstractive.pretrained.model import PretrainedModel

    return PretrainedModel(name, runtime, lambda: _open_extractor(runtime))


def _open_chat(name: str, runtime: Runtime) -> Model:
    from polysumm.abstractive.chat.model import ChatModel

    if runtime.server is None:
        from polysumm.abstractive.chat.local import LocalEngine

        engine: Engine = LocalEngine(name, runtime)
    else:
        from polysumm.abstractive.chat.server.engine import ServerEngine

        engine = ServerEngine(runtime.server, name, runtime.at_once)
    return ChatModel(engine, lambda: _open_extractor(runtime), runtime.threads)


def _open_checkpoint(name: str, runtime: Runtime) -> Model:
    """A checkpoint runs unquantized, so that it gives what it gave in validation."""
    from polysumm.support.checkpoints import read_checkpoint

    checkpoint = read_checkpoint(Path(name))
    if checkpoint.description.get("format") == "polysumm-nlssum-checkpoint":
        from polysumm.extractive.stored.opening import open_checkpoint

        return _extractor(open_checkpoint(checkpoint, runtime), runtime)
    scratch = tempfile.TemporaryDirectory(prefix="polysumm-")
    export_model(checkpoint, Path(scratch.name))
    precision = "fp16" if runtime.device == "cuda" else "fp32"
    model = open_model(scratch.name, Runtime(runtime.device, precision, runtime.threads))
    weakref.finalize(model, scratch.cleanup)
    return model


NAMED_MODELS = {
    **dict.fromkeys(BUNDLED_NAMES, _open_bundled),
    "lead": _open_baseline,
    "oracle": _open_baseline,
}
# The first row that accepts a name opens it.
LOADERS = (
    Loader(NAMED_MODELS.__contains__, lambda name, runtime: NAMED_MODELS[name](name, runtime)),
    Loader(_exported_as("polysumm-nlssum"), _open_nlssum),
    Loader(_exported_as("polysumm-multisumm"), _open_multisumm),
    Loader(lambda name: Path(name).is_file(), _open_checkpoint),
    Loader(is_chat_model, _open_chat),
    Loader(_is_pretrained, _open_pretrained),
)
# By a checkpoint's format, the function that exports it.
EXPORTERS = {
    "polysumm-nlssum-checkpoint": "polysumm.extractive.stored.export:export",
    "polysumm-multisumm-checkpoint": "polysumm.abstractive.multisumm.export:export",
}
