"""The word network's loss: for the reference's terms, for its sentences, and for first words."""

from typing import Any

from fairseq.criterions import FairseqCriterion, register_criterion
from fairseq.dataclass import FairseqDataclass
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, softplus

from polysumm.extractive.words.network import opener_logits
from polysumm.extractive.words.torch_engine import WordModel, WordOutput

from ..models.word_network import WordNetworkModel, by_document
from ..tasks.nls_validation import word_rankings
from .logs import log_means, summed_terms

# Beside that of the terms.
_SENTENCE_WEIGHT, _OPENER_WEIGHT = 5, 0.5


@register_criterion("word_network", dataclass=FairseqDataclass)
class WordNetworkCriterion(FairseqCriterion):
    def forward(
        self, model: WordNetworkModel, sample: dict[str, Any], reduce: bool = True
    ) -> tuple[Tensor, int, dict[str, Any]]:
        output, texts, log = model(sample), sample["words"], {}
        if not model.training:
            rankings = word_rankings(texts.documents, by_document(output, texts), self.task.analyzer)
            log = self.task.score_sums(texts.documents, rankings)
        terms = word_losses(model.word_model, output, sample)
        return summed_terms(terms, len(texts.documents), sample["ntokens"], log)

    @staticmethod
    def reduce_metrics(logging_outputs: list[dict[str, Any]]) -> None:
        log_means(logging_outputs)

    @staticmethod
    def logging_outputs_can_be_summed() -> bool:
        return True


def word_losses(model: WordModel, output: WordOutput, sample: dict[str, Any]) -> dict[str, Tensor]:
    """By name, each summed over the batch."""
    summary_openers = opener_logits(model.piece_vectors(sample["summary_pieces"]))
    sentences = binary_cross_entropy_with_logits(
        output.sentences.float(), sample["sentence_labels"].float(), reduction="none"
    )
    return {
        "terms": terms_loss(output.terms, sample["term_counts"], sample["term_weights"]),
        "sentences": _SENTENCE_WEIGHT * sentences @ sample["sentence_weights"].float(),
        "openers": openers_loss(output.openers, summary_openers, sample),
    }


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
    logits, summary_logits, owners = logits.float(), summary_logits.float(), sample["sentence_document"]
    weights, summary_weights = sample["opener_weights"].float(), sample["summary_weights"].float()
    openings = softplus(-logits) @ weights + softplus(-summary_logits) @ summary_weights
    shares = summary_weights.index_add(0, owners, weights) / owners.bincount()
    return _OPENER_WEIGHT * (openings + softplus(logits) @ shares[owners])
