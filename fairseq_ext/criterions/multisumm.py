"""Cross-entropy for every MultiSumm objective (equations 1 to 6), each logged under its own name."""

import math
from typing import Any

from fairseq.criterions import FairseqCriterion
from fairseq.logging import metrics
from torch import Tensor
from torch.nn.functional import cross_entropy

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
        objective, source, target = sample["objective"], sample["net_input"]["src_tokens"], sample["target"]
        with mixed_precision(model, enabled=not self.task.cfg.fp32):
            if objective == LM:
                logits, answers = model.fill_masks(source, sample["source_languages"], target)
            else:
                logits, answers = model(
                    source, sample["source_languages"], target, sample["target_languages"]
                )
        smoothing = self.label_smoothing if self.training else 0.0
        loss = cross_entropy(logits.float(), answers, reduction="sum", label_smoothing=smoothing)
        # Processes add their logs up by position, so each must have every key.
        log = {f"{name}_{key}": 0.0 for name in OBJECTIVES for key in ("loss", "tokens")}
        log |= {f"{objective}_loss": loss.item(), f"{objective}_tokens": len(answers)}
        return loss, len(answers), log | {"ntokens": len(answers), "nsentences": len(source)}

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
