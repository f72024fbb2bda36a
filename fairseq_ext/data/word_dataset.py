"""Batches for the word network: each document whole, with its terms and what the reference has of them."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import torch

from polysumm.extractive.labels import LabelledDocument
from polysumm.extractive.nlssum.binarized import Split
from polysumm.extractive.prose import Prose
from polysumm.extractive.ranking import Budget
from polysumm.extractive.terms import WordAnalyzer
from polysumm.extractive.words.inputs import PIECE_INPUTS, WordInput, concatenated, word_input
from polysumm.extractive.words.settings import WordSettings
from polysumm.text.words import words

from .nls_dataset import Augmentation, DocumentDataset

# Features take longer to work out than to learn from, so each loader keeps those of this many terms.
_TERMS_KEPT = 30_000_000
# The label of a sentence that is second best.
_ALSO_LABEL = 0.3


class WordRow(NamedTuple):
    """All of a document that stays the same from epoch to epoch."""

    indices: list[int]  # of the sentences that are prose
    inputs: WordInput
    # Of the losses that need a reference; 0 where there is none.
    weight: float
    term_counts: np.ndarray  # (terms,): how often the reference has each
    oracle_labels: np.ndarray  # (sentences,)
    key_labels: np.ndarray  # (sentences,); all zeros unless the record marked its sentences
    # (sentences,) each; a sentence that nobody judged is neither.
    is_dependent: np.ndarray
    is_independent: np.ndarray


@dataclass(frozen=True)
class WordTexts:
    """The part of a batch that is no tensor."""

    documents: list[LabelledDocument]
    rows: list[WordRow]
    inputs: WordInput


def prose_of(document: LabelledDocument, analyzer: WordAnalyzer) -> Prose:
    """As at run time, when the reference's length is asked for."""
    budget = Budget(words=len(words(document.summary, document.language)))
    return Prose(document.split_text(), analyzer, budget)


class WordRows:
    def __init__(self, analyzer: WordAnalyzer, settings: WordSettings) -> None:
        self._analyzer, self._settings = analyzer, settings
        self._kept: dict[int, WordRow] = {}
        self._kept_terms = 0

    def row(
        self, number: int, document: LabelledDocument, piece_dropout: float, rng: random.Random
    ) -> WordRow:
        row = self._kept.get(number) or self._new_row(number, document)
        if rng.random() >= piece_dropout:
            return row
        blank = {name: np.zeros_like(getattr(row.inputs, name)) for name in PIECE_INPUTS}
        return row._replace(inputs=row.inputs._replace(**blank))

    def _new_row(self, number: int, document: LabelledDocument) -> WordRow:
        prose = prose_of(document, self._analyzer)
        is_key, is_also = np.isin(prose.indices, document.a), np.isin(prose.indices, document.also)
        is_dependent = np.isin(prose.indices, document.dependent or [])
        oracle = document.oracle if document.marked else document.a
        has_reference = bool(oracle) or not document.marked
        row = WordRow(
            indices=prose.indices,
            inputs=WordInput(*map(_compact, word_input(prose, self._settings.feature_names))),
            # A long reference has more terms, and would otherwise drown out the short ones.
            weight=has_reference * max(prose.summary_words, 1) ** -0.5,
            term_counts=_compact(prose.terms.counts_in(document.summary)),
            oracle_labels=np.isin(prose.indices, oracle),
            key_labels=np.maximum(is_key, _ALSO_LABEL * is_also, dtype=np.float32) * document.marked,
            is_dependent=is_dependent,
            is_independent=(is_key | is_also) & ~is_dependent & (document.dependent is not None),
        )
        if self._kept_terms < _TERMS_KEPT:
            self._kept[number] = row
            self._kept_terms += len(row.term_counts)
        return row


class WordDataset(DocumentDataset):
    def __init__(self, split: Split, augmentation: Augmentation, rows: WordRows) -> None:
        super().__init__(split, augmentation)
        self._rows = rows

    def __getitem__(self, number: int) -> tuple[LabelledDocument, WordRow]:
        document = self.split.document(number)
        return document, self._rows.row(
            number, document, self.augmentation.piece_dropout, self.generator(number)
        )

    def collater(self, samples: list[Any]) -> dict[str, Any]:
        return collate_words(*zip(*samples, strict=True)) if samples else {}


def collate_words(documents: Sequence[LabelledDocument], rows: Sequence[WordRow]) -> dict[str, Any]:
    """Each tensor has the values of all the documents in a row."""

    def in_a_row(arrays: list[np.ndarray]) -> torch.Tensor:
        return torch.from_numpy(np.concatenate(arrays))

    inputs = concatenated([row.inputs for row in rows])
    weights = np.array([row.weight for row in rows], np.float32)
    has_labels = np.array([row.oracle_labels.any() for row in rows])
    is_marked = np.array([row.key_labels.any() for row in rows])
    return {
        "words": WordTexts(list(documents), list(rows), inputs),
        "term_counts": in_a_row([row.term_counts for row in rows]).float(),
        "term_weights": torch.from_numpy(weights[inputs.term_document]),
        "oracle_labels": in_a_row([row.oracle_labels for row in rows]),
        "oracle_weights": torch.from_numpy((weights * has_labels)[inputs.sentence_document]),
        "key_labels": in_a_row([row.key_labels for row in rows]),
        "key_weights": torch.from_numpy(is_marked[inputs.sentence_document]),
        "is_dependent": in_a_row([row.is_dependent for row in rows]),
        "is_independent": in_a_row([row.is_independent for row in rows]),
        "ntokens": len(inputs.token_word),
    }


def _compact(array: np.ndarray) -> np.ndarray:
    return array.astype(np.float16 if array.dtype.kind == "f" else np.int32)
