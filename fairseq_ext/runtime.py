"""What every task needs and fairseq lacks: processes on CPUs, safe resuming, whole epochs, bfloat16.

fairseq has no hooks for these, so `repair_fairseq` wraps the few functions concerned.
"""

import logging
import os
import pickle
import shutil
import sys
from collections.abc import Callable
from functools import cache, partial, wraps
from pathlib import Path
from typing import Any

import numpy as np
import torch
from fairseq import checkpoint_utils
from fairseq.data import data_utils
from fairseq.distributed import LegacyDistributedDataParallel
from fairseq.distributed import utils as distributed_utils
from fairseq.file_io import PathManager
from fairseq.tasks import TASK_REGISTRY
from fairseq.trainer import Trainer

from polysumm.errors import PolysummError
from polysumm.files import output_file

logger = logging.getLogger(__name__)


@cache
def cpu_has_bf16() -> bool:
    """Without these instructions bfloat16 is emulated, and slower than fp32."""
    return torch.cpu._is_avx512_bf16_supported() or torch.cpu._is_amx_tile_supported()


def mixed_precision(model: torch.nn.Module, enabled: bool = True) -> torch.autocast:
    """A context for a forward pass: bfloat16 on a CPU that has it. GPUs have fairseq's --fp16 and --amp."""
    on_cpu = next(model.parameters()).device.type == "cpu"
    return torch.autocast("cpu", torch.bfloat16, enabled=enabled and on_cpu and cpu_has_bf16())


def repair_fairseq() -> None:
    _wrap(distributed_utils, "call_main", _join_processes)
    _wrap(LegacyDistributedDataParallel, "all_reduce_grads", _leave_unused_layers_alone)
    _wrap(data_utils, "batch_by_size", _keep_last_batch)
    _wrap(checkpoint_utils, "load_checkpoint_to_cpu", _refuse_plainly)
    _wrap(Trainer, "train_step", _count_real_batches)
    _wrap(Trainer, "load_checkpoint", _resume)
    PathManager.copy = staticmethod(_copy_whole)
    sys.excepthook = partial(_report_in_one_line, sys.excepthook)


def _wrap(owner: Any, name: str, wrapper: Callable[..., Any]) -> None:
    original = getattr(owner, name)
    setattr(owner, name, wraps(original)(lambda *args, **kwargs: wrapper(original, *args, **kwargs)))


def _join_processes(call_main: Callable[..., None], cfg: Any, *args: Any, **kwargs: Any) -> None:
    """Take rank and world size from torchrun. fairseq would ignore them, or divide by the GPU count."""
    group = cfg.distributed_training
    on_cpu = cfg.common.cpu or not torch.cuda.is_available()
    if group.distributed_init_method is None and int(os.environ.get("WORLD_SIZE", "1")) > 1:
        group.distributed_init_method = "env://"
        group.distributed_world_size = int(os.environ["WORLD_SIZE"])
        group.distributed_rank = int(os.environ["RANK"])
        group.device_id = int(os.environ.get("LOCAL_RANK", "0"))
        group.distributed_no_spawn = True
    if on_cpu and group.distributed_init_method is None and group.distributed_port <= 0:
        # The default is the number of GPUs, even under --cpu, and we would wait for the others forever.
        if group.distributed_world_size > max(1, torch.cuda.device_count()):
            raise PolysummError("on CPUs, start several processes with torchrun --nproc-per-node N")
        group.distributed_world_size = 1
    if on_cpu:
        group.distributed_backend = "gloo"
        group.distributed_no_spawn = True  # fairseq would start one process for each GPU: none
    ours = TASK_REGISTRY[cfg.task._name].__module__.startswith(f"{__package__}.")
    if group.ddp_backend in ("pytorch_ddp", "c10d") and (on_cpu or ours):
        # fairseq gives torch's wrapper a GPU id, and that wrapper expects every layer in every step.
        group.ddp_backend = "legacy_ddp"
    # Sending a checkpoint from rank 0 needs the unsafe loader.
    cfg.checkpoint.load_checkpoint_on_all_dp_ranks = True
    call_main(cfg, *args, **kwargs)


def _leave_unused_layers_alone(all_reduce_grads: Callable[[Any], None], model: Any) -> None:
    """A layer that no process used gets zeros, and Adam's momentum would move it; one process skips it."""
    all_reduce_grads(model)
    for parameter in model.parameters():
        if parameter.grad is not None and not parameter.grad.any():
            parameter.grad = None


def _count_real_batches(
    step: Callable[..., Any], trainer: Any, samples: list, *args: Any, **kwargs: Any
) -> Any:
    """If a process's batches end in a filler, fairseq keeps the others' gradients but not their size."""
    return step(trainer, [sample for sample in samples if sample] or samples, *args, **kwargs)


def _keep_last_batch(batch_by_size: Callable[..., list], indices: Any, *args: Any, **kwargs: Any) -> list:
    """fairseq drops a last batch that is no multiple of 8, without a word, in validation and testing too."""
    indices = np.asarray(indices if isinstance(indices, np.ndarray) else list(indices), dtype=np.int64)
    batches = batch_by_size(indices, *args, **kwargs) if len(indices) else []
    batched = sum(map(len, batches))
    return [*batches, indices[batched:]] if batched < len(indices) else batches


def _refuse_plainly(load: Callable[..., Any], path: str, *args: Any, **kwargs: Any) -> Any:
    """torch's own message suggests turning its safe loader off."""
    try:
        return load(path, *args, **kwargs)
    except (pickle.UnpicklingError, EOFError):
        raise PolysummError(f"{path}: not a checkpoint, damaged, or holding code to run") from None


def _resume(load: Callable[..., Any], trainer: Any, filename: str, *args: Any, **kwargs: Any) -> Any:
    """Show the checkpoint to a task that has `resume_from(path)`, and add no update to a finished run."""
    if Path(filename).is_file() and hasattr(trainer.task, "resume_from"):
        trainer.task.resume_from(Path(filename))
    extra_state = load(trainer, filename, *args, **kwargs)
    optimization = trainer.cfg.optimization
    if 0 < optimization.max_update <= trainer.get_num_updates():
        logger.info("%s has reached --max-update already", filename)
        optimization.max_epoch = -1  # fairseq looks at --max-update only after an update
    return extra_state


def _copy_whole(src_path: str, dst_path: str, overwrite: bool = False) -> bool:
    """checkpoint_last.pt is written as a copy, and a kill must not leave half of it."""
    with Path(src_path).open("rb") as source, output_file(dst_path) as destination:
        shutil.copyfileobj(source, destination)
    return True


def _report_in_one_line(report: Callable[..., None], kind: type, error: BaseException, trace: Any) -> None:
    if isinstance(error, PolysummError):
        print(f"{Path(sys.argv[0]).name}: error: {error}", file=sys.stderr)
    else:
        report(kind, error, trace)
