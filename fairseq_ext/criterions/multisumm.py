"""Cross-entropy for every MultiSumm objective (equations 1 to 6), each logged under its own name."""

import math
from typing import Any

from fairseq.criterions import FairseqCriterion
from fairseq.logging import metrics
from torch import Tensor

from ..precision import mixed_precision
from .logs import total

LM, AUTOENCODER, TRANSLATION, BACK_TRANSLATION = STAGE_ONE = (
    "lm",
    "autoencoder",
    "translation",
    "back_translation",
)
SUMMARY = "summary"
OBJECTIVES = (*STAGE_ONE, SUMMARY)


class MultiSummCriterion(FairseqCriterion):
    """The tasks build it in place of fairseq's two cross-entropy criterions."""

    def __init__(self, task: Any, label_smoothing: float) -> None:
        super().__init__(task)
        self.label_smoothing = label_smoothing

    def forward(self, model: Any, sample: dict[str, Any], reduce: bool = True) -> tuple[Tensor, int, dict]:
        smoothing = self.label_smoothing if self.training else 0.0
        with mixed_precision(model, enabled=not self.task.cfg.fp32):
            loss, tokens = model(sample, smoothing)
        # Processes add their logs up by position, so each must have every key.
        log = {f"{name}_{key}": 0.0 for name in OBJECTIVES for key in ("loss", "tokens")}
        log |= {f"{sample['objective']}_loss": loss.item(), f"{sample['objective']}_tokens": tokens}
        return loss, tokens, log | {"ntokens": tokens, "nsentences": sample["nsentences"]}

    @classmethod
    def reduce_metrics(cls, logging_outputs: list[dict[str, Any]]) -> None:
        """Losses are in bits for each predicted token, as elsewhere in fairseq."""
        for name in OBJECTIVES:
            if tokens := total(logging_outputs, f"{name}_tokens"):
                bits = total(logging_outputs, f"{name}_loss") / tokens / math.log(2)
                metrics.log_scalar("loss", bits, tokens, round=3)
                metrics.log_scalar(f"{name}_loss", bits, tokens, round=3)

    @staticmethod
    def logging_outputs_can_be_summed() -> bool:
        return True
