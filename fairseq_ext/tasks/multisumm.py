"""MultiSumm's stage II: summarization in all languages at once."""

from dataclasses import dataclass, field
from statistics import fmean
from typing import Any

import numpy as np
from fairseq.logging import metrics
from fairseq.tasks import register_task

from polysumm import rouge
from polysumm.abstractive.multisumm.binarized import summary_names
from polysumm.abstractive.multisumm.vocabulary import require_language
from polysumm.errors import PolysummError

from ..criterions.logs import total
from ..criterions.multisumm import SUMMARY
from ..data.multisumm_dataset import MixedDataset, Stream, tempered_counts
from .multisumm_base import MultiSummBaseConfig
from .multisumm_generating import GeneratingTask

MEASURES = ("rouge1", "rouge2", "rougeL")


@dataclass
class MultiSummConfig(MultiSummBaseConfig):
    epoch_size: int = field(default=0, metadata={"help": "examples in an epoch (default: as many as exist)"})
    no_valid_rouge: bool = field(default=False, metadata={"help": "validate by the loss alone"})


@register_task("multisumm", dataclass=MultiSummConfig)
class MultiSummTask(GeneratingTask):
    summarizes = True

    def output_files(self) -> dict[str, list[str]]:
        split = self.cfg.train_subset
        languages = self.chosen_languages(self.data.summaries.get(split, []))
        return {language: [summary_names(split, language)[1]] for language in languages}

    def load_dataset(self, split: str, combine: bool = False, task_cfg: Any = None, **kwargs: Any) -> None:
        if task_cfg is None:  # only commands that have loaded a model pass one
            self.refuse_direction()
        available = self.data.summaries.get(split)
        if not available:
            raise PolysummError(f"{self.cfg.data}: no {split} summaries; binarize some with --{split}")
        if task_cfg is not None and (self.cfg.source_lang or len(self.model_languages) == 1):  # generating
            source, target = self.direction()
            require_language(source, available, f"{self.cfg.data}: the {split} set")
            self.datasets[split] = MixedDataset([self._stream(split, source, target)], self.cfg.seed)
        elif split == self.cfg.train_subset:
            self.datasets[split] = self._training_set(split, self.chosen_languages(available))
        else:
            trained = self.chosen_languages(self.data.summaries.get(self.cfg.train_subset) or available)
            streams = [self._stream(split, code, code) for code in available if code in trained]
            if not streams:
                raise PolysummError(f"{self.cfg.data}: no {split} summaries in {', '.join(trained)}")
            self.datasets[split] = MixedDataset(streams, self.cfg.seed)

    def _training_set(self, split: str, languages: list[str]) -> MixedDataset:
        self.model_languages |= set(languages)
        streams = [self._stream(split, language, language, training=True) for language in languages]
        sizes = [len(stream.rows) for stream in streams]
        counts = tempered_counts(sizes, self.cfg.language_temperature, self.cfg.epoch_size or sum(sizes))
        return MixedDataset(streams, self.cfg.seed, [counts])

    def _stream(self, split: str, source: str, target: str, training: bool = False) -> Stream:
        """Outside training, references are whole; across languages there are none."""
        source_name, target_name = summary_names(split, source)
        sources = self.read_texts(source_name, self.network.max_source_positions, self.network.window)
        limit = self.network.max_target_positions if training else None
        targets = self.read_texts(target_name, limit) if source == target else None
        rows = np.arange(len(sources.full_sizes))
        indices = self.language_index(source), self.language_index(target)
        return Stream(SUMMARY, *indices, rows, sources, targets, own_batches=not training)

    def valid_step(self, sample: dict[str, Any], model: Any, criterion: Any) -> tuple[Any, int, dict]:
        loss, size, log = super().valid_step(sample, model, criterion)
        if self.cfg.no_valid_rouge:
            return loss, size, log
        log |= {
            f"{key}_{code}": 0.0 for code in self.vocabulary.languages for key in ("documents", *MEASURES)
        }
        index = int(sample["source_languages"][0])
        language = self.vocabulary.languages[index]
        outputs = map(self.dictionary.string, self.generate_greedily(model, sample, index, index))
        references = map(self.dictionary.string, sample["target"])
        scores = rouge.score_all([(*pair, language) for pair in zip(outputs, references, strict=True)])
        log[f"documents_{language}"] = len(scores)
        for measure in MEASURES:
            log[f"{measure}_{language}"] = float(scores[:, rouge.MEASURES.index(measure), -1].sum())
        return loss, size, log

    def reduce_metrics(self, logging_outputs: list[dict[str, Any]], criterion: Any) -> None:
        super().reduce_metrics(logging_outputs, criterion)
        for language in self.vocabulary.languages:
            if documents := total(logging_outputs, f"documents_{language}"):
                for key in (f"{measure}_{language}" for measure in MEASURES):
                    metrics.log_scalar(key, total(logging_outputs, key) / documents, documents, round=2)
                metrics.log_derived("rouge", _mean_rouge)


def _mean_rouge(meters: Any) -> float:
    """Every measure and every language counts the same, however few its documents."""
    return round(fmean(meter.avg for key, meter in meters.items() if key.startswith(MEASURES)), 2)
