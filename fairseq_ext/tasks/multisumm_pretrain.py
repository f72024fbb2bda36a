"""MultiSumm's stage I: language modelling, auto-encoding, translation and back-translation."""

import copy
import logging
import math
from collections.abc import Container
from dataclasses import dataclass, field
from functools import cached_property
from itertools import permutations
from typing import Any

import numpy as np
from fairseq.data.data_utils import collate_tokens
from fairseq.tasks import register_task

from polysumm.abstractive.multisumm.binarized import monolingual_name, parallel_name
from polysumm.abstractive.multisumm.vocabulary import PAD
from polysumm.errors import PolysummError
from polysumm.support.checkpoints import Checkpoint

from ..criterions.multisumm import AUTOENCODER, BACK_TRANSLATION, LM, STAGE_ONE, TRANSLATION
from ..data.multisumm_dataset import MixedDataset, Stream, TokenSequences, tempered_counts
from ..data.multisumm_noise import Noise
from .multisumm_base import MultiSummBaseConfig
from .multisumm_generating import GeneratingTask

logger = logging.getLogger(__name__)

# Each file gives a twentieth of its lines to validation, up to this many.
HELD_OUT = 100
TRANSLATOR_KEY = "back_translator"


@dataclass
class MultiSummPretrainConfig(MultiSummBaseConfig):
    objectives: str = field(
        default=",".join(STAGE_ONE),
        metadata={"help": "the objectives to train; NAME=N draws N examples an epoch, not as many as exist"},
    )
    lm_epochs: int = field(default=1, metadata={"help": "epochs before the auto-encoder joins"})
    autoencoder_epochs: int = field(default=1, metadata={"help": "further epochs before translation joins"})
    translation_epochs: int = field(default=1, metadata={"help": "and further, before back-translation"})
    lm_share: float = field(
        default=0.4, metadata={"help": "the monolingual text for the language model; the rest is the others'"}
    )
    mask_rate: float = field(default=0.15, metadata={"help": "the tokens that the language model predicts"})
    shuffle_distance: int = field(default=3, metadata={"help": "how far the auto-encoder's words may move"})


@register_task("multisumm_pretrain", dataclass=MultiSummPretrainConfig)
class MultiSummPretrainTask(GeneratingTask):
    """Objectives join in the order of the paper's algorithm and stay, until all of equation 1 is trained."""

    summarizes = False

    def __init__(self, cfg: MultiSummPretrainConfig, **kwargs: Any) -> None:
        super().__init__(cfg)
        self.epoch_sizes = _objectives(cfg.objectives)
        self.first_epochs = _schedule(cfg, self.epoch_sizes)
        self.noise = Noise(self.vocabulary, cfg.mask_rate, cfg.shuffle_distance)
        # The model as it stood when the epoch began. It stands for that epoch's pseudo-parallel corpus,
        # and translates each batch when its turn comes, in whichever process has it.
        self.translator: Any = None
        self.translator_epoch = 0
        self.resumed_translator: dict[str, Any] | None = None
        if not 0 < cfg.lm_share < 1 or not 0 < cfg.mask_rate <= 1 or cfg.shuffle_distance < 0:
            raise PolysummError("--lm-share and --mask-rate are fractions; --shuffle-distance is 0 or more")

    @cached_property
    def languages(self) -> list[str]:
        in_parallel = {language for sides in self.data.parallel for language in sides}
        return self.chosen_languages(sorted(in_parallel.union(self.data.monolingual)))

    def output_files(self) -> dict[str, list[str]]:
        files: dict[str, list[str]] = {language: [] for language in self.languages}
        for language, names in files.items():
            if language in self.data.monolingual:
                names.append(monolingual_name(language))
            for corpus, sides in enumerate(self.data.parallel):
                if language in sides:
                    names.append(parallel_name(corpus, language))
        return files

    def load_dataset(self, split: str, combine: bool = False, **kwargs: Any) -> None:
        self.refuse_direction()
        training = split == self.cfg.train_subset
        streams = [*self._monolingual_streams(training), *self._parallel_streams(training)]
        streams = [stream for stream in streams if stream.objective in self.first_epochs and len(stream.rows)]
        for objective in self.first_epochs:
            if (training or not streams) and all(stream.objective != objective for stream in streams):
                raise PolysummError(
                    f"{self.cfg.data}: no {split} data for {objective}; add some, or change --objectives"
                )
        if not training:
            self.datasets[split] = MixedDataset(streams, self.cfg.seed)
            return
        used = {index for stream in streams for index in (stream.source_language, stream.target_language)}
        self.model_languages |= {self.vocabulary.languages[index] for index in used}
        epochs = range(1, max(self.first_epochs.values()) + 1)
        counts = [self._counts(streams, epoch) for epoch in epochs]
        self.datasets[split] = MixedDataset(streams, self.cfg.seed, counts)

    def _sentences(self, name: str, training: bool) -> tuple[TokenSequences, np.ndarray]:
        """A file and its rows for training or validation: the same ones in every run and aligned file."""
        limit = min(self.network.window, self.network.max_target_positions)
        texts = self.read_texts(name, limit)
        rows = np.random.default_rng(0).permutation(len(texts.full_sizes))
        held_out = min(HELD_OUT, math.ceil(len(rows) / 20))
        return texts, rows[held_out:] if training else rows[:held_out]

    def _monolingual_streams(self, training: bool) -> list[Stream]:
        streams = []
        for language in sorted(set(self.data.monolingual) & set(self.languages)):
            own = self.language_index(language)
            texts, rows = self._sentences(monolingual_name(language), training)
            lm_rows, other_rows = np.split(rows, [round(self.cfg.lm_share * len(rows))])
            streams.append(Stream(LM, own, own, lm_rows, texts, add_noise=self.noise.mask))
            streams.append(Stream(AUTOENCODER, own, own, other_rows, texts, add_noise=self.noise.shuffle))
            for pivot in map(self.language_index, self.languages):
                if training and pivot != own:
                    streams.append(
                        Stream(BACK_TRANSLATION, pivot, own, other_rows, texts, texts, own_batches=True)
                    )
        return streams

    def _parallel_streams(self, training: bool) -> list[Stream]:
        streams = []
        for corpus, languages in enumerate(self.data.parallel):
            sides = {
                self.language_index(language): self._sentences(parallel_name(corpus, language), training)
                for language in languages
                if language in self.languages
            }
            for source, target in permutations(sides, 2):
                sources, rows = sides[source]
                streams.append(Stream(TRANSLATION, source, target, rows, sources, sides[target][0]))
        return streams

    def _counts(self, streams: list[Stream], epoch: int) -> list[int]:
        counts = np.zeros(len(streams), dtype=int)
        for objective in self._active(epoch):
            own = [number for number, stream in enumerate(streams) if stream.objective == objective]
            sizes = [len(streams[number].rows) for number in own]
            total = self.epoch_sizes[objective] or sum(sizes)
            counts[own] = tempered_counts(sizes, self.cfg.language_temperature, total)
        return counts.tolist()

    def _active(self, epoch: int) -> list[str]:
        return [objective for objective, first in self.first_epochs.items() if first <= epoch]

    def begin_epoch(self, epoch: int, model: Any) -> None:
        logger.info("objectives of epoch %d: %s", epoch, ", ".join(self._active(epoch)))
        resumed, self.resumed_translator = self.resumed_translator, None
        self.translates |= bool({TRANSLATION, BACK_TRANSLATION} & set(self._active(epoch)))
        if BACK_TRANSLATION in self._active(epoch):
            self.translator, self.translator_epoch = copy.deepcopy(model).eval(), epoch
            if resumed and resumed["epoch"] == epoch:
                self.translator.load_state_dict(resumed["weights"])

    def train_step(self, sample: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        if sample["objective"] == BACK_TRANSLATION:
            own, pivot = int(sample["target_languages"][0]), int(sample["source_languages"][0])
            outputs = self.generate_greedily(self.translator, sample, own, pivot, max_len_a=1.3, max_len_b=5)
            sample = sample | {"net_input": {"src_tokens": collate_tokens(outputs, PAD)}}
        return super().train_step(sample, *args, **kwargs)

    def state_dict(self) -> dict[str, Any]:
        state = super().state_dict()
        if self.translator:
            state[TRANSLATOR_KEY] = {"epoch": self.translator_epoch, "weights": self.translator.state_dict()}
        return state

    def resume_from(self, checkpoint: Checkpoint) -> None:
        super().resume_from(checkpoint)
        self.resumed_translator = checkpoint.task_state.get(TRANSLATOR_KEY)


def _objectives(option: str) -> dict[str, int]:
    """The chosen objectives and their examples in an epoch, 0 where that is not given."""
    sizes = {}
    for entry in option.replace(" ", "").split(","):
        name, _, size = entry.partition("=")
        if name not in STAGE_ONE or not (size or "0").isdecimal():
            raise PolysummError(f"--objectives: {entry!r} is not NAME or NAME=N with {', '.join(STAGE_ONE)}")
        sizes[name] = int(size or 0)
    return sizes


def _schedule(cfg: MultiSummPretrainConfig, chosen: Container[str]) -> dict[str, int]:
    """The first epoch of each chosen objective. One that is switched off delays nothing."""
    head_starts = (cfg.lm_epochs, cfg.autoencoder_epochs, cfg.translation_epochs, 0)
    first_epochs, epoch = {}, 1
    for objective, head_start in zip(STAGE_ONE, head_starts, strict=True):
        if objective in chosen:
            first_epochs[objective] = epoch
            epoch += head_start
    return first_epochs
