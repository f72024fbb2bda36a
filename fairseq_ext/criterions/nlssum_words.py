"""The word network's two losses, which join those of equation 7."""

from typing import Any

from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, softplus

_OPENER_WEIGHT = 0.5


def terms_loss(logits: Tensor, counts: Tensor, weights: Tensor) -> Tensor:
    """The negative log-likelihood of how often the reference has each term.

    logits: (terms, 2), that it has a term at all, and that it has it once more after each time.
    """
    once, again = logits.float().unbind(1)
    has = (counts > 0).float()
    further = (counts - has) * softplus(-again) + has * softplus(again)
    return ((binary_cross_entropy_with_logits(once, has, reduction="none") + further) * weights).sum()


def openers_loss(logits: Tensor, summary_logits: Tensor, sample: dict[str, Any]) -> Tensor:
    """Tell by their first words the sentences that open a reference or a paragraph from all the others.

    In each document both sides weigh the same, so a logit is the log of a ratio of frequencies.
    logits: (sentences,); summary_logits: (documents,).
    """
    logits, summary_logits, owners = logits.float(), summary_logits.float(), sample["real"].nonzero()[:, 0]
    weights, summary_weights = sample["opener_weights"].float(), sample["summary_weights"].float()
    openings = softplus(-logits) @ weights + softplus(-summary_logits) @ summary_weights
    shares = summary_weights.index_add(0, owners, weights) / sample["real"].sum(1)
    return _OPENER_WEIGHT * (openings + softplus(logits) @ shares[owners])
