"""Equation 7 of NLSSum, and the losses of the paper's baselines and ablations."""

from dataclasses import dataclass
from typing import Any

import torch
from fairseq.criterions import FairseqCriterion, register_criterion
from fairseq.dataclass import FairseqDataclass
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from polysumm.errors import PolysummError
from polysumm.extractive.nlssum.label_search import fixed_weights, label_weights, normalize_weights, pool_sets
from polysumm.extractive.nlssum.network import spread
from polysumm.extractive.nlssum.settings import option

from ..data.nls_dataset import LABEL_SETS
from ..models.nlssum import NlsSumModel
from .logs import log_means, summed_terms

# A sentence whose ROUGE is this much lower counts 1/e as much in the ranking loss.
_RANKING_TEMPERATURE = 0.05


@dataclass
class NlsSumCriterionConfig(FairseqDataclass):
    label_set: str = option("a", "the first term's labels: a, b, c or d, or the mean of several, as abcd")
    fixed_weights: str = option("1,0.8,0.8,0.8", "for --label-search fixed: the weights of Ua, Ub, Uc and Ud")
    ranking_weight: float = option(0.0, "weight of a fifth term that ranks sentences by their own ROUGE")


@register_criterion("nlssum", dataclass=NlsSumCriterionConfig)
class NlsSumCriterion(FairseqCriterion):
    def __init__(self, cfg: NlsSumCriterionConfig, task: Any) -> None:
        super().__init__(task)
        self.hard_sets = [number for number, name in enumerate(LABEL_SETS) if name in cfg.label_set]
        if not self.hard_sets or len(self.hard_sets) != len(cfg.label_set):
            raise PolysummError("--label-set takes one or more of a, b, c and d, such as b or abcd")
        self.ranking_weight = cfg.ranking_weight
        try:
            self.set_weights = [float(weight) for weight in cfg.fixed_weights.split(",")]
        except ValueError:
            self.set_weights = []
        if len(self.set_weights) != len(LABEL_SETS) or not all(0 <= w <= 1 for w in self.set_weights):
            raise PolysummError("--fixed-weights takes four numbers from 0 to 1, such as 1,0.8,0.8,0.8")
        if cfg.label_set != "a":
            task.require_translations(f"--label-set {cfg.label_set}")

    def forward(
        self, model: NlsSumModel, sample: dict[str, Any], reduce: bool = True
    ) -> tuple[Tensor, int, dict[str, Any]]:
        output = model(sample)
        vectors = model.network.document.prepared(output.vectors, sample["real"])
        terms, log = self.terms(model, sample, vectors, output.logits)
        documents = sample["texts"].documents
        if not model.training:
            log |= self.task.score_sums(documents, output.rankings())
            # In training, the encoder's dropout would pass for spread.
            log["spread"] = 100 * len(documents) * spread(output.vectors, sample["real"]).mean().item()
        return summed_terms(terms | output.losses, len(documents), sample["ntokens"], log)

    def terms(
        self, model: NlsSumModel, sample: dict[str, Any], vectors: Tensor, logits: Tensor
    ) -> tuple[dict[str, Tensor], dict[str, Any]]:
        """The loss's terms by name, each summed over the batch, and sums of beta for the log."""
        real, sets = sample["real"], sample["sets"]
        labelled, filled = sets.any(1), sets.any(2)
        # Validation data needs no translations, so it is judged by Ua. An empty set teaches nothing.
        hard_sets = self.hard_sets if model.training else [0]
        hard = [_cross_entropy(logits, sets[:, number], sample["has_set"][:, number]) for number in hard_sets]
        terms = {"hard": torch.stack(hard).mean()}
        counted = sample["has_set"].amax(1)
        log = {}
        if model.label_search == "fixed":
            weights = fixed_weights(torch.tensor(self.set_weights, device=sets.device), sets)
            terms["soft"] = _cross_entropy(logits, weights, counted)
        elif model.sentence_weigher is not None:
            alpha_logits = model.sentence_weigher(vectors, real)
            # On every sentence: after equation 4's mask there would be no negative to learn from.
            terms["alpha"] = _cross_entropy(alpha_logits, labelled, counted)
            beta = torch.ones_like(filled, dtype=torch.float)
            if model.set_weigher is not None:
                beta, terms["beta"] = _weigh_sets(model, vectors, sets, sample["negatives"])
                for number, name in enumerate(LABEL_SETS):
                    log[f"beta_{name}"] = (beta * filled)[:, number].sum().item()
                    log[f"sets_{name}"] = filled[:, number].sum().item()
            # Detached, or the model would lower its loss by lowering its labels.
            weights = label_weights(alpha_logits.detach().float().sigmoid(), beta, sets)
            terms["soft"] = _cross_entropy(logits, normalize_weights(weights, labelled), counted)
        if self.ranking_weight:
            terms["ranking"] = self.ranking_weight * _ranking_loss(logits, sample["gains"], real)
        return terms, log

    @staticmethod
    def reduce_metrics(logging_outputs: list[dict[str, Any]]) -> None:
        log_means(logging_outputs)

    @staticmethod
    def logging_outputs_can_be_summed() -> bool:
        return True


def _cross_entropy(logits: Tensor, targets: Tensor, weights: Tensor) -> Tensor:
    counted = weights > 0
    return binary_cross_entropy_with_logits(
        logits[counted].float(), targets[counted].float(), weights[counted].float(), reduction="sum"
    )


def _weigh_sets(model: Any, vectors: Tensor, sets: Tensor, negatives: Tensor) -> tuple[Tensor, Tensor]:
    """Detached beta (sections, 4), and T_beta's loss. It sees no positions: they would tell the label."""
    examples = torch.cat([sets, negatives], 1)
    filled = examples.any(2)
    # Attention needs something to attend to, even where every set is empty.
    logits = model.set_weigher(pool_sets(vectors, examples), filled | ~filled.any(1, keepdim=True))
    positive = (torch.arange(examples.shape[1], device=sets.device) < sets.shape[1]).expand_as(filled)
    return logits[:, : sets.shape[1]].detach().float().sigmoid(), _cross_entropy(logits, positive, filled)


def _ranking_loss(logits: Tensor, gains: Tensor, real: Tensor) -> Tensor:
    """The oracle's sets have no order, so alone they do not teach which sentence to put first."""
    targets = (gains.float() / _RANKING_TEMPERATURE).masked_fill(~real, -torch.inf).softmax(1)
    return -(targets * logits.float().masked_fill(~real, -1e4).log_softmax(1)).sum()
