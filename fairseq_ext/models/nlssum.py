"""The NLSSum network, with the two weight predictors that only training needs."""

import argparse
from collections.abc import Callable
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, NamedTuple

import torch
from fairseq.dataclass import FairseqDataclass
from fairseq.dataclass.utils import gen_parser_from_dataclass
from fairseq.models import ARCH_CONFIG_REGISTRY, BaseFairseqModel, register_model, register_model_architecture
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from polysumm.errors import PolysummError
from polysumm.extractive.nlssum.network import Classifier, NlsSumNetwork
from polysumm.extractive.nlssum.sections import Section
from polysumm.extractive.nlssum.settings import NetworkSettings, check_choices, option
from polysumm.extractive.ranking import Ranking

from ..data.nls_vector_cache import VectorCache
from ..precision import mixed_precision
from ..tasks.nls_validation import blocking_rankings


@dataclass
class NlsSumConfig(FairseqDataclass, NetworkSettings):
    label_search: str = option(
        "full",
        "weigh the label sets by both predictors, by T_alpha alone, by --fixed-weights, or use one set only",
        *("full", "sentence", "fixed", "none"),
    )
    vector_cache: str = option(
        "", "a file that keeps a wholly frozen encoder's output across epochs and runs"
    )
    fp32_encoder: bool = option(False, "do not use bfloat16 on a CPU that has it")


class NlsSumOutput(NamedTuple):
    vectors: Tensor  # (sections, sentences, width)
    logits: Tensor  # (sections, sentences): of y-hat
    # The terms that a larger model adds to equation 7, by name.
    losses: dict[str, Tensor]
    # Gives each document's ranking, as at run time.
    rankings: Callable[[], list[Ranking]]


@register_model("nlssum", dataclass=NlsSumConfig)
class NlsSumModel(BaseFairseqModel):
    config_class = NlsSumConfig

    def __init__(self, cfg: NlsSumConfig, network: NlsSumNetwork) -> None:
        super().__init__()
        check_choices(NlsSumConfig, cfg)
        self.label_search, self._fp32_encoder = cfg.label_search, cfg.fp32_encoder
        self.network = network
        shape = network.sentences.width, network.document.width, network.settings
        self.sentence_weigher = Classifier(*shape) if cfg.label_search in ("full", "sentence") else None
        self.set_weigher = Classifier(*shape) if cfg.label_search == "full" else None
        if cfg.vector_cache and not self.network.sentences.is_frozen:
            raise PolysummError("--vector-cache needs --frozen-layers to cover the whole encoder")
        self._cache = None
        if cfg.vector_cache:
            self._cache = VectorCache(Path(cfg.vector_cache), self.network.sentences, cfg.fp32_encoder)

    @classmethod
    def add_args(cls, parser: argparse.ArgumentParser) -> None:
        gen_parser_from_dataclass(parser, cls.config_class(), delete_default=True)  # --arch supplies defaults

    @classmethod
    def build_model(cls, cfg: Any, task: Any) -> "NlsSumModel":
        networks = task.adopt(NetworkSettings.from_config(cfg), cfg.label_search)
        return cls(cfg, NlsSumNetwork(networks.nlssum))

    def forward(self, sample: dict[str, Any]) -> NlsSumOutput:
        vectors, logits = self.score_sections(sample["texts"].sections)
        return NlsSumOutput(
            vectors, logits, {}, lambda: blocking_rankings(sample, logits, self.network.settings)
        )

    def score_sections(self, sections: list[Section]) -> tuple[Tensor, Tensor]:
        """The sentence vectors (sections, sentences, width) and their logits (sections, sentences)."""
        rows = self._cache.vectors(sections, self._encode) if self._cache else self._encode(sections)
        like = self.network.document.classifier.output.weight
        vectors = pad_sequence(rows, batch_first=True).to(like)
        signals = pad_sequence([torch.from_numpy(each.signals) for each in sections], batch_first=True)
        real = pad_sequence([torch.ones(len(own), dtype=torch.bool) for own in rows], batch_first=True)
        return vectors, self.network.document(vectors, signals.to(like), real.to(like.device))

    def _encode(self, sections: list[Section]) -> list[Tensor]:
        with mixed_precision(self, not self._fp32_encoder):
            rows = self.network.sentences.encode(
                [window for section in sections for window in section.windows]
            )
        return list(torch.cat(rows).split([len(section.signals) for section in sections]))

    def _frozen_weights(self) -> dict[str, Tensor]:
        return {f"network.{name}": weight for name, weight in self.network.frozen_weights().items()}

    def state_dict(self, *args: Any, **kwargs: Any) -> dict[str, Tensor]:
        state = super().state_dict(*args, **kwargs)
        for name in self._frozen_weights():
            del state[kwargs.get("prefix", "") + name]
        return state

    def load_state_dict(self, state_dict: dict[str, Tensor], *args: Any, **kwargs: Any) -> Any:
        return super().load_state_dict(self._frozen_weights() | state_dict, *args, **kwargs)


def preset(config_class: Any = NlsSumConfig, **values: Any) -> Callable[[argparse.Namespace], None]:
    def fill_in(args: argparse.Namespace) -> None:
        for entry in fields(config_class):
            if not hasattr(args, entry.name):
                setattr(args, entry.name, values.get(entry.name, entry.default))

    return fill_in


ARCH_CONFIG_REGISTRY["nlssum"] = preset()
register_model_architecture("nlssum", "nlssum_paper")(preset(encoder="FacebookAI/xlm-roberta-large"))
_SMALL = {
    "encoder_layers": 4,
    "frozen_layers": 4,
    "window": 128,
    "context": "sentence",
    "pooling": "mean",
    "document_input": "signals",
    "document_dim": 64,
    "document_heads": 4,
    "section_sentences": 80,
    "candidates": "prose",
}
for name in ("nlssum_small", "nlssum_fast"):  # stored checkpoints have the second name
    register_model_architecture("nlssum", name)(preset(**_SMALL))
