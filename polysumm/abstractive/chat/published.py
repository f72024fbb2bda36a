"""A chat model's files, in a folder or on the Hugging Face hub."""

import logging
from pathlib import Path

from polysumm.errors import PolysummError
from polysumm.seq2seq.folders import CONFIG, TOKENIZER_CONFIG, read_settings
from polysumm.seq2seq.published import SMALL_FILES, could_be_hub_name, is_converted
from polysumm.support.hub import download_folder

logger = logging.getLogger(__name__)

_WEIGHTS, _WEIGHT_INDEX = "model.safetensors", "model.safetensors.index.json"


def has_chat_template(name: str) -> bool:
    """No weights are fetched to find out."""
    folder = Path(name)
    if not folder.is_dir():
        if "/" not in name or not could_be_hub_name(name) or is_converted(name):
            return False
        folder = _downloaded(name) or download_folder(name, SMALL_FILES)
    return "chat_template" in read_settings(folder / TOKENIZER_CONFIG) or any(folder.glob("chat_template.*"))


def chat_folder(name: str) -> Path:
    """Once the weights are there, no network is needed."""
    folder = Path(name) if Path(name).is_dir() else _downloaded(name)
    if not folder:
        logger.info("%s is no folder here, so it is fetched from the Hugging Face hub", name)
        folder = download_folder(name, [*SMALL_FILES, "model*.safetensors"])
    if not _has_weights(folder):
        raise PolysummError(f"{name}: has no weights in the safetensors format, or only some of them")
    return folder


def _downloaded(name: str) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    config = try_to_load_from_cache(name, CONFIG)
    return Path(config).parent if isinstance(config, str) and _has_weights(Path(config).parent) else None


def _has_weights(folder: Path) -> bool:
    files = read_settings(folder / _WEIGHT_INDEX).get("weight_map", {}).values() or [_WEIGHTS]
    return all((folder / file).is_file() for file in set(files))
