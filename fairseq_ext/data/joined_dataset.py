"""Batches for both networks: the word network's input, and the tokens and labels of the same prose."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from polysumm.encoders.tokenizer import Tokenizer
from polysumm.extractive.labels import LabelledDocument
from polysumm.extractive.nlssum.binarized import Split
from polysumm.extractive.nlssum.sections import section_spans
from polysumm.extractive.nlssum.settings import NetworkSettings

from .nls_dataset import Augmentation, DocumentDataset, NlsDataset, collate_labels, labels_of
from .word_dataset import WordRows, collate_words


@dataclass(frozen=True)
class JoinedTexts:
    """The part of a batch that is no tensor."""

    documents: list[LabelledDocument]
    # For each document, the token ids of its prose.
    sentences: list[list[np.ndarray]]


class JoinedDataset(NlsDataset):
    def __init__(
        self,
        split: Split,
        tokenizer: Tokenizer,
        settings: NetworkSettings,
        augmentation: Augmentation,
        rows: WordRows,
    ) -> None:
        super().__init__(split, tokenizer, settings, augmentation)
        self._rows = rows

    def __getitem__(self, number: int) -> Any:
        document, sentences, sets, rng = self.drawn(number)
        row = self._rows.row(number, document, self.augmentation.piece_dropout, rng)
        sets, gains = sets[:, row.indices], np.array(document.gains)[row.indices]
        labels = [
            labels_of(sets, gains, span, rng) for span in section_spans(len(row.indices), self.settings)
        ]
        return document, row, [sentences[index] for index in row.indices], labels

    def collater(self, samples: list[Any]) -> dict[str, Any]:
        if not samples:
            return {}
        documents, rows, sentences, labels = zip(*samples, strict=True)
        batch = collate_words(documents, rows) | collate_labels([each for own in labels for each in own])
        return batch | {"texts": JoinedTexts(list(documents), list(sentences))}

    ordered_indices = DocumentDataset.ordered_indices  # so that each batch mixes all genres
