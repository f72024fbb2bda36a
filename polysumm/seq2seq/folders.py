"""The files of a published model, before and after it is converted for CTranslate2."""

import json
from pathlib import Path
from typing import Any

from polysumm.errors import PolysummError

WEIGHTS = "model.bin"
CONFIG = "config.json"
# In a converted folder, where CTranslate2's own settings have taken the name above.
ORIGINAL_CONFIG = "transformers_config.json"
GENERATION_CONFIG = "generation_config.json"
TOKENIZER_CONFIG = "tokenizer_config.json"
JSON_TOKENIZER = "tokenizer.json"
# The SentencePiece models that come with an OPUS-MT model.
OPUS_PIECES = ("source.spm", "target.spm")
T5_PIECES = "spiece.model"


def read_settings(path: Path) -> dict[str, Any]:
    """What a JSON file sets; nothing if there is no such file."""
    try:
        settings = dict(json.loads(path.read_bytes())) if path.exists() else {}
    except (ValueError, TypeError) as error:
        raise PolysummError(f"{path}: damaged ({error})") from None
    return {name: value for name, value in settings.items() if value is not None}


def family_of(folder: Path) -> str | None:
    """transformers' name for it. Of the models that were converted elsewhere, only T5 can be told."""
    config = read_settings(folder / CONFIG) | read_settings(folder / ORIGINAL_CONFIG)
    return config.get("model_type", "t5" if (folder / T5_PIECES).is_file() else None)
