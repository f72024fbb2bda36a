"""Extractive summarization with multilingual labels."""

from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from fairseq.tasks import register_task
from omegaconf import MISSING

from polysumm.encoders.pretrained import Pretrained
from polysumm.encoders.tokenizer import load_tokenizer, tokenizer_fingerprint
from polysumm.errors import PolysummError
from polysumm.extractive.labels import LabelledDocument
from polysumm.extractive.nlssum.binarized import DataDescription, Split, load_dictionary
from polysumm.extractive.nlssum.settings import NetworkSettings, option
from polysumm.extractive.ranking import Ranking
from polysumm.extractive.stored.description import CHECKPOINT_FORMAT, Networks
from polysumm.extractive.stored.trained import Trained
from polysumm.extractive.terms import WordAnalyzer
from polysumm.extractive.words.settings import WordSettings
from polysumm.support.checkpoints import DESCRIPTION_KEY, Checkpoint
from polysumm.text.languages import normalize_language

from ..data.joined_dataset import JoinedDataset
from ..data.nls_dataset import Augmentation, NlsDataset
from ..data.word_dataset import WordDataset, WordRows
from .base import PolysummTask, PolysummTaskConfig
from .nls_validation import score_sums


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
        self.analyzer = WordAnalyzer(self.tokenizer)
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

    def adopt(
        self, settings: NetworkSettings | None, label_search: str = "none", with_words: bool = False
    ) -> Networks:
        """Pin the model's encoder, check that it fits the data, and describe it for checkpoints."""
        encoder = Pretrained(self.data.encoder, self.data.encoder_revision)
        if settings and (settings.encoder not in ("", encoder.name) or settings.encoder_revision):
            encoder = Pretrained(settings.encoder or encoder.name, settings.encoder_revision).pinned()
        self._fingerprint = tokenizer_fingerprint(encoder)
        if self._fingerprint != tokenizer_fingerprint(self.folder):
            raise PolysummError(
                f"{self.folder}: binarized with the tokenizer of {self.data.encoder}, "
                f"which is not that of {encoder.name}; binarize with --encoder {encoder.name}"
            )
        self.networks = Networks(
            settings and replace(settings, encoder=encoder.name, encoder_revision=encoder.revision),
            WordSettings(self.data.encoder, self.data.encoder_revision) if with_words else None,
        )
        self._label_search = label_search
        return self.networks

    def build_criterion(self, cfg: Any, *args: Any, **kwargs: Any) -> Any:
        wanted = "nlssum" if self.networks.nlssum else "word_network"
        if cfg._name != wanted:
            raise PolysummError(f"this --arch needs --criterion {wanted}")
        return super().build_criterion(cfg, *args, **kwargs)

    def state_dict(self) -> dict[str, Any]:
        description = self.networks.fields() | {"tokenizer": self._fingerprint}
        return super().state_dict() | {DESCRIPTION_KEY: CHECKPOINT_FORMAT.stamp(description)}

    def run_facts(self) -> dict[str, Any]:
        return {"data": self.data.digest, "label_search": self._label_search}

    def resume_from(self, checkpoint: Checkpoint) -> None:
        self._require_same_networks(Trained.from_checkpoint(checkpoint))
        if checkpoint.description["tokenizer"] != self._fingerprint:
            raise PolysummError(
                f"{checkpoint.path}: trained with another tokenizer than that of {self.folder}"
            )

    def start_from(self, start: Path | Checkpoint, model: Any) -> bool:
        """A word network alone is a start for both networks, and the other way round."""
        trained = Trained.from_export(start) if isinstance(start, Path) else Trained.from_checkpoint(start)
        self._require_same_networks(trained)
        if isinstance(start, Checkpoint) and trained.networks.nlssum and self.networks.nlssum:
            return False  # fairseq loads the weight predictors too
        if self.networks.words:
            trained.load_into(model.word_model)
        if self.networks.nlssum and trained.networks.nlssum:
            trained.load_into(model.network)
        return True

    def _require_same_networks(self, trained: Trained) -> None:
        stored, own = trained.networks, self.networks
        if bool(stored.words) != bool(own.words):
            has = "has a" if stored.words else "has no"
            raise PolysummError(f"{trained.origin}: it {has} word network; repeat its --arch to go on")
        if stored.words and own.words and stored.words.encoder != own.words.encoder:
            raise PolysummError(
                f"{trained.origin}: it needs data that was binarized with --encoder {stored.words.encoder}"
            )
        if not (stored.nlssum and own.nlssum):
            return
        for name, value in asdict(stored.nlssum).items():
            if name not in ("dropout", "lead_prior") and value != getattr(own.nlssum, name):
                option_name = name.replace("_", "-")
                raise PolysummError(
                    f"{trained.origin}: trained with --{option_name} {value}; repeat that to go on"
                )

    def load_dataset(self, split: str, *args: Any, **kwargs: Any) -> None:
        augmentation = self.augmentation if split == self.cfg.train_subset else Augmentation()
        documents, (nlssum, words) = Split(self.folder, split), self.networks
        rows = words and WordRows(self.analyzer, words)
        if nlssum and rows:
            self.datasets[split] = JoinedDataset(documents, self.tokenizer, nlssum, augmentation, rows)
        elif nlssum:
            self.datasets[split] = NlsDataset(documents, self.tokenizer, nlssum, augmentation)
        elif rows:
            self.datasets[split] = WordDataset(documents, augmentation, rows)

    def score_sums(self, documents: list[LabelledDocument], rankings: list[Ranking]) -> dict[str, float]:
        return score_sums(documents, rankings, self.cfg.summary_sentences)
