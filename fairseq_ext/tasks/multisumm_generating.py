"""Generating with a MultiSumm model: for fairseq's commands, for validation and for back-translation."""

from typing import Any

import numpy as np
import torch
from fairseq.sequence_generator import SequenceGenerator
from torch import Tensor

from polysumm.abstractive.multisumm.vocabulary import as_stored, require_language
from polysumm.errors import PolysummError

from ..criterions.multisumm import SUMMARY
from ..data.multisumm_dataset import MixedDataset, Stream, TokenSequences
from ..models.multisumm.base import SharedModel
from .multisumm_base import MultiSummBaseTask, log_cuts


class GeneratingTask(MultiSummBaseTask):
    def direction(self) -> tuple[str, str]:
        """The languages to generate from and into."""
        known = sorted(self.model_languages)
        if not self.cfg.source_lang and len(known) > 1:
            raise PolysummError(f"name the source language with -s: one of {', '.join(known)}")
        source = as_stored(self.cfg.source_lang or known[0], known)
        target = as_stored(self.cfg.target_lang or source, known)
        for language in (source, target):
            require_language(language, known)
        return source, target

    def build_generator(self, models: list[SharedModel], args: Any, **kwargs: Any) -> Any:
        if getattr(args, "score_reference", False):
            raise PolysummError("--score-reference does not work with MultiSumm; use fairseq-validate")
        source, target = map(self.language_index, self.direction())
        kinds = {model.generator_class for model in models}
        if len(kinds) > 1:
            raise PolysummError("in an ensemble, all models or none must be the paper's transformer")
        pairs = [model.pair(source, target) for model in models]
        return super().build_generator(pairs, args, seq_gen_cls=kinds.pop(), **kwargs)

    def inference_step(self, generator: Any, models: Any, sample: dict[str, Any], **kwargs: Any) -> Any:
        first_token = self.vocabulary.language_token(self.direction()[1])
        return generator.generate(models, sample, bos_token=first_token, **kwargs)

    def generate_greedily(
        self, model: SharedModel, sample: dict[str, Any], source: int, target: int, **limits: Any
    ) -> list[Tensor]:
        """Each source's output, with its EOS. `limits` are those of fairseq's SequenceGenerator."""
        generator_class = model.generator_class or SequenceGenerator
        generator = generator_class([model.pair(source, target)], self.dictionary, beam_size=1, **limits)
        first_token = self.vocabulary.language_token(self.vocabulary.languages[target])
        return [best["tokens"] for best, *_ in generator.generate(None, sample, bos_token=first_token)]

    def get_interactive_tokens_and_lengths(self, lines: list[str], encode_fn: Any) -> tuple[list, list[int]]:
        tokens = [torch.tensor(self.vocabulary.encode(line)) for line in lines]
        return tokens, [len(sequence) for sequence in tokens]

    def build_dataset_for_inference(
        self, src_tokens: list[Tensor], src_lengths: list[int], constraints: Tensor | None = None
    ) -> MixedDataset:
        if constraints is not None:
            raise PolysummError("--constraints does not work with MultiSumm")
        sources = log_cuts(
            TokenSequences(src_tokens, np.array(src_lengths), self.network.max_source_positions), "input"
        )
        source, target = map(self.language_index, self.direction())
        return MixedDataset([Stream(SUMMARY, source, target, np.arange(len(src_tokens)), sources)], seed=0)
