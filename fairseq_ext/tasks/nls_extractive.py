"""Extractive summarization with multilingual labels."""

from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from fairseq.tasks import register_task
from omegaconf import MISSING
from torch import Tensor

from polysumm import rouge
from polysumm.checkpoints import DESCRIPTION_KEY, Checkpoint
from polysumm.encoders.pretrained import Pretrained
from polysumm.encoders.tokenizer import load_tokenizer, tokenizer_fingerprint
from polysumm.errors import PolysummError
from polysumm.extractive.nlssum.binarized import DataDescription, Split, load_dictionary
from polysumm.extractive.nlssum.settings import CHECKPOINT_FORMAT, NetworkSettings, option
from polysumm.extractive.selection import candidate_indices, rank_sentences
from polysumm.text.languages import normalize_language

from ..data.nls_dataset import Augmentation, NlsDataset
from .base import PolysummTask, PolysummTaskConfig


@dataclass
class NlsExtractiveConfig(PolysummTaskConfig):
    data: str = field(default=MISSING, metadata={"help": "a folder that `binarize nlssum` wrote"})
    target_languages: str = option("", "draw labels and dictionaries only from these, as de,fr; default: all")
    replacement_rate: float = option(0.5, "share of words to replace, where the data has dictionaries")
    replacement_seed: int = option(
        -1, "a seed for the input text alone, so that runs can share a vector cache"
    )
    translated_input: bool = option(False, "train on the machine translations instead (XLMRSum-MT)")
    summary_sentences: int = option(3, "sentences to choose in validation; 0: as many as the reference has")


@register_task("nls_extractive", dataclass=NlsExtractiveConfig)
class NlsExtractiveTask(PolysummTask):
    cfg: NlsExtractiveConfig
    free_options = (*PolysummTask.free_options, "summary_sentences")

    def __init__(self, cfg: NlsExtractiveConfig, **kwargs: Any) -> None:
        super().__init__(cfg)
        self.folder = Path(cfg.data)
        self.data = DataDescription.read(self.folder)
        self.tokenizer = load_tokenizer(self.folder)
        self.augmentation = self._augmentation()

    def _augmentation(self) -> Augmentation:
        cfg = self.cfg
        targets = [normalize_language(code) for code in cfg.target_languages.split(",") if code]
        known = {*self.data.dictionaries, *self.data.translations}
        if unknown := set(targets) - known:
            raise PolysummError(
                f"{self.folder}: no translation or dictionary for {min(unknown)}; "
                f"it has {', '.join(sorted(known)) or 'none'}"
            )
        if not 0 <= cfg.replacement_rate <= 1:
            raise PolysummError("--replacement-rate must be from 0 to 1")
        self._targets = targets or sorted(known)
        if cfg.translated_input:
            self.require_translations("--translated-input")
        replaced = [code for code in self.data.dictionaries if code in self._targets and cfg.replacement_rate]
        return Augmentation(
            seed=cfg.seed,
            targets=targets,
            translate=cfg.translated_input,
            source_language=self.data.source_language,
            dictionaries=[load_dictionary(self.folder, language) for language in replaced],
            replacement_rate=cfg.replacement_rate,
            replacement_seed=cfg.seed if cfg.replacement_seed < 0 else cfg.replacement_seed,
        )

    def require_translations(self, needed_by: str) -> None:
        if not set(self._targets) & set(self.data.translations):
            raise PolysummError(f"{self.folder}: {needed_by} needs data that was labelled with --translation")

    def adopt(self, settings: NetworkSettings, label_search: str) -> NetworkSettings:
        """Pin the model's encoder, check that it fits the data, and describe it for checkpoints."""
        if settings.encoder in ("", self.data.encoder) and not settings.encoder_revision:
            encoder = Pretrained(self.data.encoder, self.data.encoder_revision)
        else:
            encoder = Pretrained(settings.encoder or self.data.encoder, settings.encoder_revision).pinned()
        fingerprint = tokenizer_fingerprint(encoder)
        if fingerprint != tokenizer_fingerprint(self.folder):
            raise PolysummError(
                f"{self.folder}: binarized with the tokenizer of {self.data.encoder}, "
                f"which is not that of {encoder.name}; binarize with --encoder {encoder.name}"
            )
        self.settings = replace(settings, encoder=encoder.name, encoder_revision=encoder.revision)
        self._label_search = label_search
        self._description: dict[str, Any] = {"settings": asdict(self.settings), "tokenizer": fingerprint}
        return self.settings

    def state_dict(self) -> dict[str, Any]:
        return super().state_dict() | {DESCRIPTION_KEY: CHECKPOINT_FORMAT.stamp(self._description)}

    def run_facts(self) -> dict[str, Any]:
        return {"data": self.data.digest, "label_search": self._label_search}

    def resume_from(self, checkpoint: Checkpoint) -> None:
        path = checkpoint.path
        stored = CHECKPOINT_FORMAT.check(checkpoint.description, path)
        if stored["tokenizer"] != self._description["tokenizer"]:
            raise PolysummError(f"{path}: trained with another tokenizer than that of {self.folder}")
        for name, value in stored["settings"].items():
            if name not in ("dropout", "lead_prior") and value != getattr(self.settings, name):
                raise PolysummError(
                    f"{path}: trained with --{name.replace('_', '-')} {value}; repeat that to go on"
                )

    def load_dataset(self, split: str, *args: Any, **kwargs: Any) -> None:
        augmentation = self.augmentation if split == self.cfg.train_subset else Augmentation()
        self.datasets[split] = NlsDataset(
            Split(self.folder, split), self.tokenizer, self.settings, augmentation
        )

    def rouge_sums(self, sample: dict[str, Any], logits: Tensor) -> dict[str, float]:
        """F1 of the summaries that `logits` (sections, sentences) give, summed over the documents."""
        scores = iter(logits[sample["real"]].double().sigmoid().tolist())
        pairs = []
        for document in sample["texts"].documents:
            sentences, language = document.sentences, document.language
            candidates = {index: next(scores) for index in candidate_indices(sentences, self.settings)}
            ranking = rank_sentences(sentences, candidates, language, self.settings)
            count = min(self.cfg.summary_sentences or len(document.summary.splitlines()), ranking.usable)
            summary = "\n".join(sentences[index] for index in sorted(ranking.order[:count]))
            pairs.append((summary, document.summary, language))
        return dict(zip(rouge.MEASURES, rouge.score_all(pairs)[..., 2].sum(0).tolist(), strict=True))
