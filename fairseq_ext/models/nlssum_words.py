"""NLSSum joined to the word network, which is the default model."""

from dataclasses import dataclass, replace
from typing import Any

import torch
from fairseq.models import ARCH_CONFIG_REGISTRY, register_model

from polysumm.encoders.pretrained import MINILM, RERANKER
from polysumm.extractive.bundled.joining import JOINED_WEIGHTING, joined_sections, joined_shape, word_signals
from polysumm.extractive.nlssum.network import NlsSumNetwork
from polysumm.extractive.nlssum.settings import NetworkSettings, option
from polysumm.extractive.ranking import Ranking
from polysumm.extractive.stored.description import Networks
from polysumm.extractive.words.torch_engine import WordModel

from ..criterions.word_network import independence_loss, word_losses
from ..tasks.nls_validation import word_rankings
from .nlssum import NlsSumConfig, NlsSumModel, NlsSumOutput, preset
from .word_network import by_document


@dataclass
class JoinedConfig(NlsSumConfig):
    freeze_words: bool = option(False, "train NLSSum's part, and leave the word network as it is")


@register_model("nlssum_words", dataclass=JoinedConfig)
class JoinedModel(NlsSumModel):
    config_class = JoinedConfig

    def __init__(self, cfg: JoinedConfig, networks: Networks, task: Any) -> None:
        assert networks.nlssum and networks.words
        super().__init__(cfg, NlsSumNetwork(networks.nlssum, *joined_shape(networks.words)))
        self.word_model = WordModel(networks.words, cfg.dropout)
        self._freeze_words, self._task = cfg.freeze_words, task
        # NLSSum corrects the word network's logits, at first by nothing.
        for weight in self.network.document.classifier.output.parameters():
            torch.nn.init.zeros_(weight)

    @classmethod
    def build_model(cls, cfg: Any, task: Any) -> "JoinedModel":
        settings = NetworkSettings.from_config(cfg)
        if not settings.encoder and task.data.encoder == MINILM:
            # It has the same tokenizer, and learns key points far better.
            settings = replace(settings, encoder=RERANKER)
        return cls(cfg, task.adopt(settings, cfg.label_search, with_words=True), task)

    def forward(self, sample: dict[str, Any]) -> NlsSumOutput:
        texts, task = sample["words"], self._task
        with torch.set_grad_enabled(torch.is_grad_enabled() and not self._freeze_words):
            words = self.word_model(texts.inputs)
        sections = []
        for sentences, row, scores in zip(
            sample["texts"].sentences, texts.rows, by_document(words, texts), strict=True
        ):
            sections += joined_sections(
                sentences, word_signals(row.inputs, scores), task.tokenizer, self.network.settings
            )
        vectors, corrections = self.score_sections(sections)
        # Detached, so that the word network still does its best alone.
        before = torch.stack([words.key, words.independence], 1).detach().to(corrections)
        logits, independence = corrections.index_put((sample["real"],), before, accumulate=True).unbind(2)
        losses = {"joined_independence": independence_loss(independence[sample["real"]], sample)}
        if not self._freeze_words:
            losses |= word_losses(words, sample)

        def rankings() -> list[Ranking]:
            corrected = words._replace(key=logits[sample["real"]], independence=independence[sample["real"]])
            return word_rankings(
                texts.documents, by_document(corrected, texts), task.analyzer, JOINED_WEIGHTING
            )

        return NlsSumOutput(vectors, logits, losses, rankings)


ARCH_CONFIG_REGISTRY["nlssum_words"] = preset(
    JoinedConfig,
    frozen_layers=5,
    window=256,
    pooling="mean",
    document_input="signals",
    document_dim=128,
    document_layers=1,
    document_heads=4,
    candidates="prose",
)
