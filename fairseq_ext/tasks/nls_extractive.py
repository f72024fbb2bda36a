"""Extractive summarization with multilingual labels."""

from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from fairseq.tasks import register_task
from omegaconf import MISSING
from safetensors import SafetensorError
from safetensors.torch import load_file
from torch import Tensor

from polysumm.encoders.pretrained import Pretrained
from polysumm.encoders.tokenizer import load_tokenizer, tokenizer_fingerprint
from polysumm.errors import PolysummError
from polysumm.extractive.covering.terms import Speller
from polysumm.extractive.nlssum.binarized import DataDescription, Split, load_dictionary
from polysumm.extractive.nlssum.exported import WEIGHTS, ModelDescription
from polysumm.extractive.nlssum.settings import CHECKPOINT_FORMAT, NetworkSettings, option
from polysumm.support.checkpoints import DESCRIPTION_KEY, Checkpoint
from polysumm.text.languages import normalize_language

from ..data.nls_dataset import Augmentation, NlsDataset
from ..data.nls_word_dataset import NlsWordDataset
from ..models.nlssum_words import WordOutput
from .base import PolysummTask, PolysummTaskConfig
from .nls_validation import blocking_rankings, covering_rankings, score_sums


@dataclass
class NlsExtractiveConfig(PolysummTaskConfig):
    data: str = field(default=MISSING, metadata={"help": "a folder that `binarize nlssum` wrote"})
    target_languages: str = option("", "draw labels and dictionaries only from these, as de,fr; default: all")
    replacement_rate: float = option(0.5, "share of words to replace, where the data has dictionaries")
    replacement_seed: int = option(
        -1, "a seed for the input text alone, so that runs can share a vector cache"
    )
    translated_input: bool = option(False, "train on the machine translations instead (XLMRSum-MT)")
    piece_dropout: float = option(0.0, "share of documents whose word pieces the word network does not see")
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
        self._speller = Speller(self.tokenizer)
        self.augmentation = self._augmentation()

    def _augmentation(self) -> Augmentation:
        cfg = self.cfg
        known = {*self.data.dictionaries, *self.data.translations}
        # Data may have been stored under a three-letter code.
        stored = {normalize_language(code): code for code in sorted(known)}
        asked = [normalize_language(code) for code in cfg.target_languages.split(",") if code]
        targets = [stored.get(code, code) for code in asked]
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
            piece_dropout=cfg.piece_dropout,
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
        self._require_same_network(NetworkSettings(**stored["settings"]), path)

    def start_from(self, folder: Path, model: Any) -> None:
        stored = ModelDescription.read(folder).settings
        self._require_same_network(stored, folder)
        if not (folder / WEIGHTS).is_file():
            raise PolysummError(f"{folder}: this export keeps no weights to train; fine-tune its checkpoint")
        try:
            model.network.load_state_dict(model.network.frozen_weights() | load_file(folder / WEIGHTS))
        except (SafetensorError, RuntimeError):
            raise PolysummError(f"{folder / WEIGHTS}: damaged, or not this network's") from None

    def _require_same_network(self, stored: NetworkSettings, origin: Path) -> None:
        if stored.selection != self.settings.selection == "blocking":
            raise PolysummError(f"{origin}: trained with --arch nlssum_words; repeat that to go on")
        for name, value in asdict(stored).items():
            if name not in ("dropout", "lead_prior", "shortlist") and value != getattr(self.settings, name):
                raise PolysummError(
                    f"{origin}: trained with --{name.replace('_', '-')} {value}; repeat that to go on"
                )

    def load_dataset(self, split: str, *args: Any, **kwargs: Any) -> None:
        augmentation = self.augmentation if split == self.cfg.train_subset else Augmentation()
        kind = NlsWordDataset if self.settings.selection == "covering" else NlsDataset
        self.datasets[split] = kind(Split(self.folder, split), self.tokenizer, self.settings, augmentation)

    def score_sums(
        self, sample: dict[str, Any], logits: Tensor, words: WordOutput | None
    ) -> dict[str, float]:
        """The scores of the summaries that the model's output gives, summed over the documents."""
        if words:
            rankings = covering_rankings(sample, words.by_document(sample["texts"]), self._speller)
        else:
            rankings = blocking_rankings(sample, logits, self.settings)
        return score_sums(sample["texts"].documents, list(rankings), self.cfg.summary_sentences)
