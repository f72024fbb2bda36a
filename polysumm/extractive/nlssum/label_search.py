"""Neural label search (equations 4 to 6): one soft label for each sentence, from four label sets."""

import torch
from torch import Tensor


def pool_sets(vectors: Tensor, sets: Tensor) -> Tensor:
    """T_beta's input (batch, sets, width): the mean vector of each set, or zeros for an empty one.

    vectors: (batch, sentences, width); sets: (batch, sets, sentences), True for members.
    """
    members = sets.to(vectors.dtype)
    return members @ vectors / members.sum(-1, keepdim=True).clamp(min=1)


def label_weights(alpha: Tensor, beta: Tensor, sets: Tensor) -> Tensor:
    """Equations 4 and 5, (batch, sentences): alpha times the mean beta of the sets that hold the sentence.

    alpha: (batch, sentences); beta: (batch, sets); sets: (batch, sets, sentences).
    """
    return alpha * (beta[..., None] * sets).sum(1) / sets.sum(1).clamp(min=1)


def normalize_weights(weights: Tensor, labelled: Tensor) -> Tensor:
    """Equation 6: each document's labelled sentences span 0.5 to 1, or are all 1 if their weights are equal.

    weights, labelled and the result: (batch, sentences).
    """
    lowest = weights.masked_fill(~labelled, torch.inf).amin(1, keepdim=True)
    highest = weights.masked_fill(~labelled, -torch.inf).amax(1, keepdim=True)
    scaled = torch.where(highest > lowest, (weights - lowest) / (2 * (highest - lowest)) + 0.5, 1.0)
    return torch.where(labelled, scaled, 0.0)


def fixed_weights(set_weights: Tensor, sets: Tensor) -> Tensor:
    """The ablation without search, (batch, sentences): the highest weight among a sentence's sets.

    set_weights: (sets,); sets: (batch, sets, sentences).
    """
    return (set_weights[:, None] * sets).amax(1)
