"""NLSSum joined to the word network, which is the default model."""

from dataclasses import dataclass
from typing import Any

import torch
from fairseq.models import ARCH_CONFIG_REGISTRY, register_model

from polysumm.extractive.bundled.joining import WORD_SIGNALS, joined_sections
from polysumm.extractive.nlssum.settings import NetworkSettings, option
from polysumm.extractive.ranking import Ranking
from polysumm.extractive.stored.description import Networks
from polysumm.extractive.words.torch_engine import WordModel

from ..criterions.word_network import word_losses
from ..tasks.nls_validation import word_rankings
from .nlssum import SMALL, NlsSumConfig, NlsSumModel, NlsSumOutput, preset
from .word_network import by_document


@dataclass
class JoinedConfig(NlsSumConfig):
    freeze_words: bool = option(False, "train NLSSum's part, and leave the word network as it is")


@register_model("nlssum_words", dataclass=JoinedConfig)
class JoinedModel(NlsSumModel):
    config_class = JoinedConfig

    def __init__(self, cfg: JoinedConfig, networks: Networks, task: Any) -> None:
        assert networks.nlssum and networks.words
        super().__init__(cfg, networks.nlssum, WORD_SIGNALS)
        self.word_model = WordModel(networks.words, cfg.dropout)
        self._freeze_words, self._task = cfg.freeze_words, task
        # NLSSum corrects the word network's logits, at first by nothing.
        for weight in self.network.document.classifier.output.parameters():
            torch.nn.init.zeros_(weight)

    @classmethod
    def build_model(cls, cfg: Any, task: Any) -> "JoinedModel":
        return cls(cfg, task.adopt(NetworkSettings.from_config(cfg), cfg.label_search, with_words=True), task)

    def forward(self, sample: dict[str, Any]) -> NlsSumOutput:
        with torch.set_grad_enabled(torch.is_grad_enabled() and not self._freeze_words):
            words = self.word_model(sample["words"].inputs)
        scores = by_document(words, sample["words"])
        sections = []
        for sentences, own in zip(sample["texts"].sentences, scores, strict=True):
            sections += joined_sections(sentences, own, self._task.tokenizer, self.network.settings)
        vectors, corrections = self.score_sections(sections)
        logits = corrections.index_put((sample["real"],), words.sentences.detach(), accumulate=True)
        losses = {} if self._freeze_words else word_losses(self.word_model, words, sample)

        def rankings() -> list[Ranking]:
            corrected = by_document(words._replace(sentences=logits[sample["real"]]), sample["words"])
            return word_rankings(sample["words"].documents, corrected, self._task.analyzer)

        return NlsSumOutput(vectors, logits, losses, rankings)


ARCH_CONFIG_REGISTRY["nlssum_words"] = preset(JoinedConfig, **SMALL, document_layers=1)
