"""Multilingual summarization and its evaluation."""

import os
import sys
from importlib import import_module
from typing import TYPE_CHECKING, Any

from polysumm.errors import PolysummError

if TYPE_CHECKING:
    from polysumm import rouge
    from polysumm.summarizer import Summarizer

# The libraries read these as they are imported. Every process of ours, a worker too, comes here first.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
if _imported_earlier := sys.modules.get("onnxruntime"):
    _imported_earlier.disable_telemetry_events()

__version__ = "0.2.0"
__all__ = ["PolysummError", "Summarizer", "rouge"]


def __getattr__(name: str) -> Any:
    # Imported on first use, so that each command pays only for what it needs.
    if name == "Summarizer":
        return import_module("polysumm.summarizer").Summarizer
    if name == "rouge":
        return import_module("polysumm.rouge")
    raise AttributeError(f"module 'polysumm' has no attribute {name!r}")
