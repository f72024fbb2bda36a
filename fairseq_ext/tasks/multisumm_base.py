"""What MultiSumm's two stages share: the data, the model, and its description in a checkpoint."""

import hashlib
import logging
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from fairseq.data.indexed_dataset import MMapIndexedDataset
from fairseq.models import ARCH_MODEL_REGISTRY
from omegaconf import MISSING

from polysumm.abstractive.multisumm.binarized import BinarizedData
from polysumm.abstractive.multisumm.description import (
    CHECKPOINT_FORMAT,
    Architecture,
    Description,
    TargetStatistics,
)
from polysumm.abstractive.multisumm.vocabulary import as_stored, require_language
from polysumm.errors import PolysummError
from polysumm.support.checkpoints import DESCRIPTION_KEY, Checkpoint

from ..criterions.multisumm import MultiSummCriterion
from ..data.multisumm_dataset import TokenSequences
from ..data.multisumm_dictionary import TextDictionary
from ..data.multisumm_statistics import count_statistics
from ..models.multisumm import MultiSummModel
from ..models.multisumm.base import SharedModel
from .base import PolysummTask, PolysummTaskConfig

logger = logging.getLogger(__name__)


@dataclass
class MultiSummBaseConfig(PolysummTaskConfig):
    data: str = field(default=MISSING, metadata={"help": "the folder that `binarize multisumm` wrote"})
    languages: str = field(default="", metadata={"help": "train on these, as in de,fr (default: all)"})
    language_temperature: float = field(
        default=0.5, metadata={"help": "a language's share is its size to this power; 1 keeps the sizes"}
    )
    fp32: bool = field(default=False, metadata={"help": "do not use bfloat16 on a CPU that has it"})
    source_lang: str = field(default="", metadata={"help": "generating: read this", "argparse_alias": "-s"})
    target_lang: str = field(
        default="", metadata={"help": "generating: write this (default: the same)", "argparse_alias": "-t"}
    )


class MultiSummBaseTask(PolysummTask):
    network: Architecture
    summarizes: bool
    free_options = (*PolysummTask.free_options, "fp32", "no_valid_rouge")

    def __init__(self, cfg: MultiSummBaseConfig, **kwargs: Any) -> None:
        super().__init__(cfg)
        self.data = BinarizedData.read(Path(cfg.data))
        self.vocabulary = self.data.vocabulary
        self.dictionary = TextDictionary(self.vocabulary)
        self.model_languages: set[str] = set()
        self.translates = False
        self.statistics: dict[str, TargetStatistics] = {}
        if not 0 <= cfg.language_temperature <= 1:
            raise PolysummError("--language-temperature must be between 0 and 1")

    @property
    def source_dictionary(self) -> TextDictionary:
        return self.dictionary

    @property
    def target_dictionary(self) -> TextDictionary:
        return self.dictionary

    def has_sharded_data(self, split: str) -> bool:
        return False

    def build_model(self, cfg: Any, from_checkpoint: bool = False) -> SharedModel:
        # A checkpoint names its own architecture, and some of fairseq's evaluate their settings as code.
        if ARCH_MODEL_REGISTRY.get(cfg._name) is not MultiSummModel:
            raise PolysummError(f"this task needs a multisumm_* architecture, not {cfg._name}")
        if from_checkpoint and hasattr(cfg, "vector_cache"):
            cfg.vector_cache = ""  # a checkpoint does not get to name a file for us to write
        model = MultiSummModel.build_model(cfg, self)
        self.network = model.network
        return model

    def build_criterion(self, cfg: Any, from_checkpoint: bool = False) -> MultiSummCriterion:
        if cfg._name not in ("cross_entropy", "label_smoothed_cross_entropy"):
            raise PolysummError("--criterion must be cross_entropy or label_smoothed_cross_entropy")
        return MultiSummCriterion(self, getattr(cfg, "label_smoothing", 0.0))

    def output_files(self) -> dict[str, list[str]]:
        """By language, the files of the text that this stage teaches a model to write."""
        raise NotImplementedError

    def target_statistics(self, most_tokens: int) -> dict[str, TargetStatistics]:
        """Those of the model that is being loaded, or else the training data's."""
        if not self.statistics:
            for language, names in self.output_files().items():
                files = [MMapIndexedDataset(str(self.data.folder / name)) for name in names]
                first = self.vocabulary.first_text_token
                self.statistics[language] = count_statistics(files, most_tokens, first, self.summarizes)
        return self.statistics

    def chosen_languages(self, available: list[str]) -> list[str]:
        """Those of `available` that --languages names."""
        chosen = [as_stored(code, available) for code in self.cfg.languages.split(",") if code.strip()]
        for language in chosen:
            require_language(language, available, f"{self.cfg.data}: this stage's training data")
        return [language for language in available if language in chosen or not chosen]

    def refuse_direction(self) -> None:
        """In fairseq's own tasks -s and -t choose the training data; here they would be ignored."""
        if self.cfg.source_lang or self.cfg.target_lang:
            raise PolysummError(
                "-s and -t are for generating, with --task multisumm; to train, use --languages"
            )

    def language_index(self, language: str) -> int:
        return self.vocabulary.languages.index(language)

    def read_texts(self, name: str, limit: int | None, window: int | None = None) -> TokenSequences:
        sequences = MMapIndexedDataset(str(self.data.folder / name))
        return log_cuts(TokenSequences(sequences, np.array(sequences.sizes), limit, window), name)

    def state_dict(self) -> dict[str, Any]:
        languages = tuple(sorted(self.model_languages))
        description = Description(self.network, self.vocabulary, languages, self.translates, self.statistics)
        return super().state_dict() | {DESCRIPTION_KEY: CHECKPOINT_FORMAT.stamp(description.content())}

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        """fairseq calls this when it loads a model to generate with."""
        self.statistics = self._adopt(state_dict.get(DESCRIPTION_KEY), "the checkpoint").statistics

    def run_facts(self) -> dict[str, Any]:
        return {"data": self._data_digest}

    @cached_property
    def _data_digest(self) -> str:
        digest = hashlib.blake2b(digest_size=16)
        for index in sorted(self.data.folder.glob("*.idx")):
            digest.update(index.read_bytes())
        return digest.hexdigest()

    def resume_from(self, checkpoint: Checkpoint) -> None:
        """The checkpoint may be of either stage."""
        path = checkpoint.path
        saved = self._adopt(checkpoint.description, path)
        theirs, ours = _fixed_settings(saved.network), _fixed_settings(self.network)
        for name, value in theirs.items():
            if value != ours[name]:
                raise PolysummError(
                    f"{path}: its model has {name} = {value}, but this run asks for {ours[name]}"
                )
        for language, statistics in saved.statistics.items():
            self.statistics.setdefault(language, statistics)

    def _adopt(self, stamped: Any, origin: object) -> Description:
        description = Description.from_content(CHECKPOINT_FORMAT.check(stamped, origin))
        if description.vocabulary != self.vocabulary:
            raise PolysummError(f"{self.cfg.data}: binarized with another vocabulary than that of {origin}")
        self.model_languages |= set(description.languages)
        self.translates |= description.translates
        return description


def _fixed_settings(network: Architecture) -> dict[str, Any]:
    """What weights were trained for, and cannot go on without."""
    settings = {name: getattr(network, name) for name in ("sharing", "layers", "heads", "pre_norm")}
    settings["copying"] = bool(network.pointer and network.pointer.copying)
    settings["pretrained_layers"] = network.pointer.pretrained_layers if network.pointer else 0
    return settings


def log_cuts(texts: TokenSequences, name: str) -> TokenSequences:
    if texts.limit and (count := (texts.full_sizes > texts.limit).sum()):
        logger.info(
            "%s: %d of %d texts are cut to %d tokens", name, count, len(texts.full_sizes), texts.limit
        )
    return texts
