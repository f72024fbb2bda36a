"""NLSSum's batches: each epoch draws the word replacement, the target language and the negative sets anew."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import torch
from fairseq.data import FairseqDataset, data_utils
from torch.nn.utils.rnn import pad_sequence

from polysumm.encoders.tokenizer import Tokenizer
from polysumm.extractive.labels import LabelledDocument
from polysumm.extractive.nlssum.binarized import Split
from polysumm.extractive.nlssum.blocking import candidate_indices
from polysumm.extractive.nlssum.sections import Section, build_section, section_spans
from polysumm.extractive.nlssum.settings import NetworkSettings
from polysumm.text.dictionary import Dictionary, replace_words

LABEL_SETS = "abcd"
_NEGATIVE_SIZE = 3
# Documents are sorted by length only among this many, so that batches differ from epoch to epoch.
_SORTED_TOGETHER = 1024


@dataclass(frozen=True)
class Augmentation:
    seed: int = 0
    # The languages whose labels and dictionaries may be drawn; all if empty.
    targets: Sequence[str] = ()
    translate: bool = False
    source_language: str = ""
    dictionaries: Sequence[Dictionary] = ()
    replacement_rate: float = 0.0
    replacement_seed: int = 0
    piece_dropout: float = 0.0


class Labels(NamedTuple):
    """Of one section of a document. All but very long documents have only one."""

    sets: np.ndarray  # (4, sentences): Ua, Ub, Uc, Ud
    negatives: np.ndarray  # (4, sentences)
    # (4, sentences): the losses' weight; 0 if the whole document has no member of the set.
    has_set: np.ndarray
    gains: np.ndarray  # (sentences,)


@dataclass(frozen=True)
class SectionTexts:
    """The part of a batch that is no tensor. fairseq would turn a tuple or list inside out."""

    documents: list[LabelledDocument]
    sections: list[Section]


class DocumentDataset(FairseqDataset):
    """The binarized documents, in batches of any size."""

    def __init__(self, split: Split, augmentation: Augmentation) -> None:
        self.split, self.augmentation = split, augmentation
        self.epoch = 1

    @property
    def can_reuse_epoch_itr_across_epochs(self) -> bool:
        return False  # a reused loader's processes would keep the old epoch

    def set_epoch(self, epoch: int) -> None:
        self.epoch = epoch

    def __len__(self) -> int:
        return len(self.split)

    def generator(self, number: int) -> random.Random:
        """Seeded by the document, so that batching, loader processes and resuming change nothing."""
        return random.Random(f"{self.augmentation.seed} {self.epoch} {number}")

    def num_tokens(self, index: int) -> int:
        return int(self.split.token_counts[index])

    def num_tokens_vec(self, indices: np.ndarray) -> np.ndarray:
        return self.split.token_counts[indices]

    def ordered_indices(self) -> np.ndarray:
        return np.random.permutation(len(self))  # fairseq seeds this by the epoch

    def filter_indices_by_size(self, indices: np.ndarray, max_sizes: Any) -> tuple[np.ndarray, list[int]]:
        return indices, []  # no document is too long

    def batch_by_size(self, indices: np.ndarray, max_tokens: int | None = None, **limits: Any) -> Any:
        sizes = np.minimum(self.num_tokens_vec(indices), max_tokens or np.iinfo(np.int64).max)
        # A document above --max-tokens gets a batch to itself. Sentences are packed, so any count will do.
        return data_utils.batch_by_size(indices, self.num_tokens, sizes, max_tokens, limits["max_sentences"])


class NlsDataset(DocumentDataset):
    def __init__(
        self, split: Split, tokenizer: Tokenizer, settings: NetworkSettings, augmentation: Augmentation
    ) -> None:
        super().__init__(split, augmentation)
        self.tokenizer, self.settings = tokenizer, settings

    def drawn(self, number: int) -> tuple[LabelledDocument, list[np.ndarray], np.ndarray, random.Random]:
        """The document, this epoch's token ids and label sets (4, sentences), and its generator."""
        plan, document = self.augmentation, self.split.document(number)
        text_rng = random.Random(f"text {plan.replacement_seed} {self.epoch} {number}")
        languages = [
            language for language in document.targets if not plan.targets or language in plan.targets
        ]
        target = document.targets[text_rng.choice(languages)] if languages else None

        if plan.translate and target:
            sentences = self.tokenizer.encode(target.sentences)
        elif plan.replacement_rate and plan.dictionaries and document.language == plan.source_language:
            sentences = self.tokenizer.encode(
                [
                    replace_words(s, plan.dictionaries, plan.replacement_rate, text_rng)
                    for s in document.sentences
                ]
            )
        else:
            sentences = self.split.sentences(number)

        others = [target.b, target.c, target.d] if target else [document.also, document.oracle, []]
        sets = np.zeros((len(LABEL_SETS), len(sentences)), bool)
        for members, indices in zip(sets, [document.a, *others], strict=True):
            members[indices] = True
        return document, sentences, sets, self.generator(number)

    def __getitem__(self, number: int) -> tuple[LabelledDocument, list[Section], list[Labels]]:
        document, sentences, sets, rng = self.drawn(number)
        # As at run time, the network sees the candidates alone.
        kept = candidate_indices(document.split_text(), self.settings)
        sentences = [sentences[index] for index in kept]
        sets, gains = sets[:, kept], np.array(document.gains)[kept]
        spans = section_spans(len(sentences), self.settings)
        sections = [
            build_section(sentences[span], span.start, self.tokenizer, self.settings) for span in spans
        ]
        return document, sections, [labels_of(sets, gains, span, rng) for span in spans]

    def collater(self, samples: list[Any]) -> dict[str, Any]:
        if not samples:
            return {}
        sections = [section for _, own, _ in samples for section in own]
        return collate_labels([labels for _, _, own in samples for labels in own]) | {
            "texts": SectionTexts([document for document, _, _ in samples], sections),
            "ntokens": sum(len(ids) for section in sections for window in section.windows for ids in window),
        }

    def ordered_indices(self) -> np.ndarray:
        order = super().ordered_indices()
        pools = np.arange(len(order)) // _SORTED_TOGETHER
        return order[np.lexsort((self.split.sentence_counts[order], pools))]


def labels_of(sets: np.ndarray, gains: np.ndarray, span: slice, rng: random.Random) -> Labels:
    """Those of a section, from the whole document's sets (4, sentences) and gains (sentences,)."""
    has_set = np.broadcast_to(sets.any(1, keepdims=True), sets.shape).astype(np.float32)
    return Labels(
        sets[:, span], sample_negatives(sets[:, span], rng), has_set[:, span], gains[span].astype(np.float32)
    )


def collate_labels(rows: Sequence[Labels]) -> dict[str, Any]:
    """real and gains are (sections, sentences); sets, negatives and has_set (sections, 4, sentences)."""
    return {
        "real": _pad([np.ones(len(row.gains), bool) for row in rows]),
        "gains": _pad([row.gains for row in rows]),
        "sets": _pad([row.sets.T for row in rows]).mT,
        "negatives": _pad([row.negatives.T for row in rows]).mT,
        "has_set": _pad([row.has_set.T for row in rows]).mT,
    }


def sample_negatives(sets: np.ndarray, rng: random.Random) -> np.ndarray:
    """For each label set that is not empty, three sentences that are in none. Both are (4, sentences)."""
    unlabelled = np.flatnonzero(~sets.any(0)).tolist()
    negatives = np.zeros_like(sets)
    for members in negatives[: sets.any(1).sum()]:
        members[rng.sample(unlabelled, min(_NEGATIVE_SIZE, len(unlabelled)))] = True
    return negatives


def _pad(arrays: list[np.ndarray]) -> torch.Tensor:
    return pad_sequence([torch.from_numpy(array) for array in arrays], batch_first=True)
