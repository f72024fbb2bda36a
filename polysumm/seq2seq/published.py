"""From a model's hub name or folder to a folder that CTranslate2 runs, made once and kept in the cache."""

import hashlib
import logging
import re
import shutil
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from polysumm.errors import PolysummError
from polysumm.seq2seq.folders import CONFIG, WEIGHTS, read_settings
from polysumm.support.cache import cache_path, cached_directory
from polysumm.support.hub import download_folder

logger = logging.getLogger(__name__)

SMALL_FILES = ["*.json", "*.model", "*.spm", "merges.txt", "*vocab*.txt", "*.jinja"]
# The first of these that a hub model has is fetched.
_WEIGHT_FILES = ("model.safetensors", "model*.safetensors", "pytorch_model*.bin", WEIGHTS)
_HUB_NAME = re.compile(r"(\w[\w.-]*/)?\w[\w.-]*(?<!\.pt)", re.ASCII)


def could_be_hub_name(name: str) -> bool:
    """Not if it starts with a folder that exists: that is a mistyped path, which the hub should not see."""
    return bool(_HUB_NAME.fullmatch(name)) and not Path(name.partition("/")[0]).exists()


def is_converted(hub_name: str) -> bool:
    """Whether the cache has it, in any precision."""
    return any(map(Path.is_dir, cache_path().glob(f"seq2seq-{hub_name.replace('/', '--')}-????")))


def converted_folder(model: str, precision: str, check: Callable[[Path], object]) -> Path:
    """`check` gets a folder with the settings and the tokenizer, and may refuse the model by raising.

    That is before any weights are fetched or converted. Once they are, no network is needed.
    """
    folder = Path(model).expanduser()
    if (folder / WEIGHTS).is_file():
        return folder.resolve()
    if not folder.is_dir() and not could_be_hub_name(model):
        raise PolysummError(f"{model}: no such folder")

    def fill(target: Path) -> None:
        source = folder if folder.is_dir() else download_folder(model, SMALL_FILES)
        check(source)
        config = read_settings(source / CONFIG)
        is_whisper = config.get("model_type") == "whisper"
        if "model_type" in config and not is_whisper:
            _require_converter(model, config)
        if not folder.is_dir():
            logger.info("%s is no folder here, so it is fetched from the Hugging Face hub", model)
            source = _fetch_weights(model, source.name)
        if (source / WEIGHTS).is_file():  # published for CTranslate2
            shutil.copytree(source, target, dirs_exist_ok=True)
            return
        if is_whisper:
            from polysumm.seq2seq.whisper import convert
        else:
            from polysumm.seq2seq.conversion import convert

        logger.info("converting %s to %s for CTranslate2; this is done once", model, precision)
        convert(model, source, target, precision)

    return cached_directory(f"seq2seq-{_cache_name(model, folder)}-{precision}", fill)


def _require_converter(model: str, config: dict[str, Any]) -> None:
    if "auto_map" in config:
        raise PolysummError(f"{model}: needs code of its own, and Polysumm runs no code from a model")
    if not (find_spec("torch") and find_spec("transformers")):
        raise PolysummError(
            f"{model}: has to be converted once, by torch and transformers; install Polysumm's convert extra"
        )


def _cache_name(model: str, folder: Path) -> str:
    if not folder.is_dir():
        return model.replace("/", "--")
    files = sorted(filter(Path.is_file, folder.resolve().iterdir()))
    stamps = [(path, path.stat().st_size, path.stat().st_mtime_ns) for path in files]
    return f"{folder.resolve().name[:60]}-{hashlib.sha256(repr(stamps).encode()).hexdigest()[:16]}"


def _fetch_weights(model: str, revision: str) -> Path:
    for pattern in _WEIGHT_FILES:
        folder = download_folder(model, [pattern], revision)
        if any(folder.glob(pattern)):
            return folder
    raise PolysummError(f"{model}: has no weights for PyTorch or CTranslate2")
