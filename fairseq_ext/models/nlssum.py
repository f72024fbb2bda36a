"""The NLSSum network, with the two weight predictors that only training needs."""

import argparse
from collections.abc import Callable
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import torch
from fairseq.dataclass import FairseqDataclass
from fairseq.dataclass.utils import gen_parser_from_dataclass
from fairseq.models import ARCH_CONFIG_REGISTRY, BaseFairseqModel, register_model, register_model_architecture
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from polysumm.encoders.tokenizer import Tokenizer
from polysumm.errors import PolysummError
from polysumm.extractive.nlssum.network import Classifier, NlsSumNetwork
from polysumm.extractive.nlssum.sections import Section
from polysumm.extractive.nlssum.settings import NetworkSettings, check_choices, option
from polysumm.extractive.nlssum.word_network import STATE_WIDTH

from ..data.nls_vector_cache import VectorCache
from ..precision import mixed_precision
from .nlssum_words import WordOutput, run_word_network, shortlists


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
    freeze_words: bool = option(
        False, "train only what reads the shortlist, and leave the word network as it is"
    )
    fp32_encoder: bool = option(False, "do not use bfloat16 on a CPU that has it")


@register_model("nlssum", dataclass=NlsSumConfig)
class NlsSumModel(BaseFairseqModel):
    def __init__(self, cfg: NlsSumConfig, settings: NetworkSettings, tokenizer: Tokenizer) -> None:
        super().__init__()
        self._tokenizer = tokenizer
        check_choices(NlsSumConfig, cfg)
        self.label_search, self._fp32_encoder = cfg.label_search, cfg.fp32_encoder
        self.network = NlsSumNetwork(settings)
        self.freeze_words = cfg.freeze_words
        if cfg.freeze_words and not settings.shortlist:
            raise PolysummError("--freeze-words needs a --shortlist, or nothing is left to train")
        width = STATE_WIDTH if settings.selection == "covering" else self.network.sentences.width
        shape = width, self.network.document.width, settings
        self.sentence_weigher = Classifier(*shape) if cfg.label_search in ("full", "sentence") else None
        self.set_weigher = Classifier(*shape) if cfg.label_search == "full" else None
        if cfg.vector_cache and not self.network.sentences.is_frozen:
            raise PolysummError("--vector-cache needs --frozen-layers to cover the whole encoder")
        self._cache = (
            VectorCache(Path(cfg.vector_cache), self.network.sentences, cfg.fp32_encoder)
            if cfg.vector_cache
            else None
        )

    @classmethod
    def add_args(cls, parser: argparse.ArgumentParser) -> None:
        gen_parser_from_dataclass(parser, NlsSumConfig(), delete_default=True)  # --arch supplies defaults

    @classmethod
    def build_model(cls, cfg: NlsSumConfig, task: Any) -> "NlsSumModel":
        return cls(cfg, task.adopt(NetworkSettings.from_config(cfg), cfg.label_search), task.tokenizer)

    def train(self, mode: bool = True) -> "NlsSumModel":
        super().train(mode)
        if self.freeze_words:  # dropout there would change the shortlist, and so miss the vector cache
            self.network.words.eval()
        return self

    def forward(self, sample: dict[str, Any]) -> tuple[Tensor, Tensor, WordOutput | None]:
        """The sentence vectors (sections, sentences, width) and the logits of y-hat (sections, sentences).

        With a word network each document is one section, and the vectors are that network's states.
        """
        if self.network.settings.selection == "blocking":
            return *self._score_sections(sample["texts"].sections), None
        with torch.set_grad_enabled(torch.is_grad_enabled() and not self.freeze_words):
            words = run_word_network(self.network, sample)
        logits = words.sentences
        if self.network.settings.shortlist:
            places, sections = shortlists(words, sample["texts"], self._tokenizer, self.network.settings)
            _, corrections = self._score_sections(sections)
            kept = [row[: len(section.signals)] for row, section in zip(corrections, sections, strict=True)]
            logits = logits.index_add(0, places.to(logits.device), torch.cat(kept))
        counts = sample["real"].sum(1).tolist()
        states, padded = (
            pad_sequence(each.split(counts), batch_first=True) for each in (words.states, logits)
        )
        return states, padded, words._replace(sentences=logits)

    def _score_sections(self, sections: list[Section]) -> tuple[Tensor, Tensor]:
        rows = self._cache.vectors(sections, self._encode) if self._cache else self._encode(sections)
        like = self.network.document.classifier.output.weight
        vectors = pad_sequence(rows, batch_first=True).to(like)
        signals = pad_sequence([torch.from_numpy(each.signals) for each in sections], batch_first=True).to(
            like
        )
        real = pad_sequence([torch.ones(len(own), dtype=torch.bool) for own in rows], batch_first=True)
        return vectors, self.network.document(vectors, signals, real.to(like.device))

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


def _preset(**preset: Any) -> Callable[[argparse.Namespace], None]:
    def fill_in(args: argparse.Namespace) -> None:
        for entry in fields(NlsSumConfig):
            if not hasattr(args, entry.name):
                setattr(args, entry.name, preset.get(entry.name, entry.default))

    return fill_in


ARCH_CONFIG_REGISTRY["nlssum"] = _preset()
register_model_architecture("nlssum", "nlssum_paper")(_preset(encoder="FacebookAI/xlm-roberta-large"))
_SMALL = {
    "encoder_layers": 4,
    "frozen_layers": 4,
    "window": 128,
    "context": "sentence",
    "pooling": "mean",
    "document_input": "signals",
    "document_dim": 64,
    "document_heads": 4,
    "candidates": "prose",
}
register_model_architecture("nlssum", "nlssum_fast")(_preset(**_SMALL, section_sentences=80))
register_model_architecture("nlssum", "nlssum_words")(
    _preset(**_SMALL, document_layers=1, selection="covering", shortlist=4)
)
