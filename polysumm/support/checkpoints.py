"""fairseq checkpoints, read without fairseq and without running code from them."""

import argparse
import pickle
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch

from polysumm.errors import PolysummError

# A task keeps, under this key of its state, a stamped description of all that export needs.
DESCRIPTION_KEY = "polysumm"


@dataclass(frozen=True)
class Checkpoint:
    path: Path
    description: dict[str, Any]
    weights: dict[str, torch.Tensor]
    task_state: dict[str, Any]
    # The task's options, as fairseq stored them.
    task_options: dict[str, Any]


def allow_fairseq_checkpoints() -> None:
    """Let torch's safe loader accept the one class that fairseq stores."""
    torch.serialization.add_safe_globals([argparse.Namespace])


def read_checkpoint(path: Path) -> Checkpoint:
    allow_fairseq_checkpoints()
    try:
        state = torch.load(path, map_location="cpu", weights_only=True, mmap=True)
    except (pickle.UnpicklingError, RuntimeError, EOFError):
        raise PolysummError(f"{path}: not a checkpoint, damaged, or holding code to run") from None
    try:
        task_state = state["task_state"]
        return Checkpoint(path, task_state[DESCRIPTION_KEY], state["model"], task_state, state["cfg"]["task"])
    except (KeyError, TypeError, IndexError):
        raise PolysummError(f"{path}: not a checkpoint of one of Polysumm's tasks") from None
