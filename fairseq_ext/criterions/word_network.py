"""The word network's loss: for the reference's terms and sentences, and for the marked sentences."""

from typing import Any

from fairseq.criterions import FairseqCriterion, register_criterion
from fairseq.dataclass import FairseqDataclass
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, softplus

from polysumm.extractive.words.settings import Weighting
from polysumm.extractive.words.torch_engine import WordOutput

from ..models.word_network import WordNetworkModel, by_document
from ..tasks.nls_validation import word_rankings
from .logs import log_means, summed_terms

# Beside that of the terms.
_SENTENCE_WEIGHT, _INDEPENDENCE_WEIGHT = 5, 0.3
# About one judged sentence in six is dependent. With this weight both kinds count alike.
_DEPENDENT_WEIGHT = 5


@register_criterion("word_network", dataclass=FairseqDataclass)
class WordNetworkCriterion(FairseqCriterion):
    def forward(
        self, model: WordNetworkModel, sample: dict[str, Any], reduce: bool = True
    ) -> tuple[Tensor, int, dict[str, Any]]:
        output, texts, log = model(sample), sample["words"], {}
        if not model.training:
            rankings = word_rankings(
                texts.documents, by_document(output, texts), self.task.analyzer, Weighting()
            )
            log = self.task.score_sums(texts.documents, rankings)
        terms = word_losses(output, sample)
        return summed_terms(terms, len(texts.documents), sample["ntokens"], log)

    @staticmethod
    def reduce_metrics(logging_outputs: list[dict[str, Any]]) -> None:
        log_means(logging_outputs)

    @staticmethod
    def logging_outputs_can_be_summed() -> bool:
        return True


def word_losses(output: WordOutput, sample: dict[str, Any]) -> dict[str, Tensor]:
    """By name, each summed over the batch."""
    return {
        "terms": terms_loss(output.terms, sample["term_counts"], sample["term_weights"]),
        "sentences": _SENTENCE_WEIGHT
        * _cross_entropy(output.sentences, sample["oracle_labels"], sample["oracle_weights"]),
        "key": _cross_entropy(output.key, sample["key_labels"], sample["key_weights"]),
        "independence": independence_loss(output.independence, sample),
    }


def _cross_entropy(logits: Tensor, labels: Tensor, weights: Tensor) -> Tensor:
    return binary_cross_entropy_with_logits(logits.float(), labels.float(), weights.float(), reduction="sum")


def terms_loss(logits: Tensor, counts: Tensor, weights: Tensor) -> Tensor:
    """The negative log-likelihood of how often the reference has each term.

    logits: (terms, 2), that it has a term at all, and that it has it once more after each time.
    """
    once, again = logits.float().unbind(1)
    has = (counts > 0).float()
    further = (counts - has) * softplus(-again) + has * softplus(again)
    return ((binary_cross_entropy_with_logits(once, has, reduction="none") + further) * weights).sum()


def independence_loss(logits: Tensor, sample: dict[str, Any]) -> Tensor:
    """Over the sentences that were judged. logits: (sentences,)."""
    logits = logits.float()
    standing_alone = softplus(-logits)[sample["is_independent"]].sum()
    return _INDEPENDENCE_WEIGHT * (
        standing_alone + _DEPENDENT_WEIGHT * softplus(logits)[sample["is_dependent"]].sum()
    )
