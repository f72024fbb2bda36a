"""Starting our tasks in several processes, on CPUs as on GPUs."""

import os
from collections.abc import Callable
from typing import Any

import torch
from fairseq.distributed import utils as distributed_utils
from fairseq.tasks import TASK_REGISTRY

from polysumm.errors import PolysummError

from .errors import report_errors_plainly
from .wrapping import is_ours, wrap


def repair_launching() -> None:
    """Processes start before any task exists, so this one repair is made on import."""
    wrap(distributed_utils, "call_main", _launch, _names_our_task)


def _names_our_task(cfg: Any, *_: Any, **__: Any) -> bool:
    return is_ours(TASK_REGISTRY.get(getattr(cfg.task, "_name", None)))


def _launch(call_main: Callable[..., None], cfg: Any, *args: Any, **kwargs: Any) -> None:
    report_errors_plainly()
    if cfg.common.bf16:
        raise PolysummError(
            "fairseq's --bf16 is for TPUs; on a GPU use --fp16 or --amp. A CPU with bfloat16 uses it unasked"
        )
    _join_processes(cfg.distributed_training, on_cpu=cfg.common.cpu or not torch.cuda.is_available())
    # Sending a checkpoint from rank 0 needs the unsafe loader.
    cfg.checkpoint.load_checkpoint_on_all_dp_ranks = True
    call_main(cfg, *args, **kwargs)


def _join_processes(group: Any, on_cpu: bool) -> None:
    """Take rank and world size from torchrun. fairseq would ignore them, or divide by the GPU count."""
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
    if group.ddp_backend in ("pytorch_ddp", "c10d"):
        # fairseq gives torch's wrapper a GPU id, and that wrapper expects every layer in every step.
        group.ddp_backend = "legacy_ddp"
