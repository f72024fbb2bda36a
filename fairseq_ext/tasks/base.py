"""What all our tasks share: how they start, resume and step."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Optional

import torch
from fairseq.dataclass import FairseqDataclass
from fairseq.tasks import FairseqTask
from omegaconf import II

from polysumm.errors import PolysummError
from polysumm.support.checkpoints import Checkpoint

from ..repairs.errors import report_errors_plainly
from ..repairs.starting import PATIENCE_KEY, patience_state
from ..repairs.training import repair_training


@dataclass
class PolysummTaskConfig(FairseqDataclass):
    seed: int = II("common.seed")
    train_subset: str = II("dataset.train_subset")
    # fairseq's parser cannot read `str | None`.
    finetune_from_model: Optional[str] = II("checkpoint.finetune_from_model")  # noqa: UP045


class PolysummTask(FairseqTask):
    # A run resumes only with the task options that it began with, but for these.
    free_options: tuple[str, ...] = ("finetune_from_model",)

    def __init__(self, cfg: PolysummTaskConfig, **kwargs: Any) -> None:
        super().__init__(cfg)
        report_errors_plainly()
        repair_training()

    def run_facts(self) -> dict[str, Any]:
        """What else must not change within a run. Under "data" is a digest, so that the folder may move."""
        raise NotImplementedError

    def resume_from(self, checkpoint: Checkpoint) -> None:
        """Refuse a checkpoint whose weights this run cannot use, be it to resume or to fine-tune."""
        raise NotImplementedError

    def start_from(self, start: Path | Checkpoint, model: Any) -> bool:
        """Put the weights of an export or a checkpoint into `model`, or leave that to fairseq with False."""
        if isinstance(start, Path):
            raise PolysummError(f"{start}: this task fine-tunes a checkpoint (a .pt file), not a folder")
        return False

    def state_dict(self) -> dict[str, Any]:
        return {"run": self.run_facts()}

    def get_checkpoint_dict(self) -> dict[str, Any]:
        return {PATIENCE_KEY: dict(patience_state())}

    def optimizer_step(self, optimizer: Any, model: Any, update_num: int) -> None:
        if torch.distributed.is_initialized():
            # A layer that no process used gets zeros, where Adam would move it. A lone process skips it.
            for parameter in model.parameters():
                if parameter.grad is not None and not parameter.grad.any():
                    parameter.grad = None
        super().optimizer_step(optimizer, model, update_num)
