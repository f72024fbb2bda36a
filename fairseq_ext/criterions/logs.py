"""Adding up what the batches of one step logged."""

from typing import Any

import torch
from fairseq.logging import metrics
from torch import Tensor


def total(logging_outputs: list[dict[str, Any]], key: str) -> float:
    return float(sum(log.get(key, 0) for log in logging_outputs))


def summed_terms(
    terms: dict[str, Tensor], documents: int, tokens: int, log: dict[str, Any]
) -> tuple[Tensor, int, dict[str, Any]]:
    """What an extractive criterion returns: the loss, the sample's size, and a log with each term."""
    loss = torch.stack(list(terms.values())).sum()
    log = log | {f"loss_{name}": term.item() for name, term in terms.items()}
    return loss, documents, log | {"loss": loss.item(), "ntokens": tokens, "nsentences": documents}


def log_means(logging_outputs: list[dict[str, Any]]) -> None:
    """An extractive criterion's losses and scores for a document, and each label set's weight."""
    for key in logging_outputs[0]:
        counter = key.replace("beta_", "sets_") if key.startswith("beta_") else "nsentences"
        count = total(logging_outputs, counter)
        if key.startswith(("loss", "spread", "beta_", "rouge", "equal_length", "lead_")) and count:
            metrics.log_scalar(key, total(logging_outputs, key) / count, count, round=3)
