"""The word network's two losses, which join those of equation 7."""

from typing import Any

import torch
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
    """Among a document's sentences and its reference's first, tell the openings by their first words.

    Since each is compared within its document, neither the language nor the genre helps.
    logits: (sentences,); summary_logits: (documents,).
    """
    logits, summary_logits = logits.float(), summary_logits.float()
    owners = sample["real"].nonzero()[:, 0]
    totals = torch.log(summary_logits.exp().index_add(0, owners, logits.exp()))
    sentences = (totals[owners] - logits) @ sample["opener_weights"].float()
    return _OPENER_WEIGHT * (sentences + (totals - summary_logits) @ sample["summary_weights"].float())
