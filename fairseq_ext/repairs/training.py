"""Steps of the right size, and checkpoints that a kill cannot tear."""

import shutil
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from fairseq import checkpoint_utils
from fairseq.file_io import PathManager
from fairseq.trainer import Trainer

from polysumm.support.files import output_file

from .starting import start_or_resume
from .wrapping import is_ours, wrap


@cache
def repair_training() -> None:
    wrap(Trainer, "train_step", _count_real_batches, lambda trainer, *_, **__: is_ours(type(trainer.task)))
    wrap(checkpoint_utils, "load_checkpoint", start_or_resume, _trains_our_task)
    wrap(checkpoint_utils, "save_checkpoint", _save_whole, _trains_our_task)


def _trains_our_task(cfg: Any, trainer: Any, *_: Any, **__: Any) -> bool:
    return is_ours(type(trainer.task))


def _count_real_batches(
    step: Callable[..., Any], trainer: Any, samples: list, *args: Any, **kwargs: Any
) -> Any:
    """If a process's batches end in a filler, fairseq keeps the others' gradients but not their size."""
    return step(trainer, [sample for sample in samples if sample] or samples, *args, **kwargs)


def _save_whole(save: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
    """checkpoint_last.pt is written as a copy, and a kill must not leave half of it."""
    copy = vars(PathManager)["copy"]
    PathManager.copy = staticmethod(_copy_whole)
    try:
        return save(*args, **kwargs)
    finally:
        PathManager.copy = copy


def _copy_whole(src_path: str, dst_path: str, overwrite: bool = False) -> bool:
    with Path(src_path).open("rb") as source, output_file(dst_path) as destination:
        shutil.copyfileobj(source, destination)
    return True
