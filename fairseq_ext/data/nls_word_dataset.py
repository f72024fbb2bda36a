"""Batches for the word network: each document whole, with its terms and what the reference has of them."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import torch

from polysumm.extractive.covering.coverage import sentence_costs
from polysumm.extractive.covering.prose import Prose
from polysumm.extractive.covering.relevance import word_relevance
from polysumm.extractive.covering.signals import PIECE_INPUTS, Signals, joined, opening_pieces, signals_of
from polysumm.extractive.covering.terms import Entries, Speller, Terms
from polysumm.extractive.labels import LabelledDocument
from polysumm.extractive.ranking import Budget
from polysumm.text.words import words

from .nls_dataset import Labels, NlsDataset, collate_labels, labels_of

# Signals take longer to work out than to learn from, so each loader keeps those of this many terms.
_TERMS_KEPT = 30_000_000
# The weight of the sentences' losses beside the terms'.
_SENTENCE_WEIGHT = 5


class WordRow(NamedTuple):
    """All of a document that stays the same from epoch to epoch."""

    indices: list[int]  # of the sentences that are prose
    signals: Signals
    entries: Entries
    costs: np.ndarray  # (sentences,)
    relevance: np.ndarray | None
    summary_words: float
    counts: np.ndarray  # (terms,): how often the reference has each
    opener_weights: np.ndarray  # (sentences + 1,): the last is the reference's first sentence
    summary_pieces: np.ndarray  # (1, opening words)


@dataclass(frozen=True)
class WordTexts:
    """The part of a batch that is no tensor."""

    documents: list[LabelledDocument]
    rows: list[WordRow]
    # For each document, the token ids of its prose.
    sentences: list[list[np.ndarray]]
    signals: Signals


def prose_of(document: LabelledDocument, speller: Speller) -> tuple[Prose, np.ndarray | None]:
    """As at run time, when the reference's length is asked for. Also the relevance to any query."""
    prose = Prose(
        document.split_text(), speller, Budget(words=len(words(document.summary, document.language)))
    )
    return prose, word_relevance(prose.terms, document.query) if document.query else None


class NlsWordDataset(NlsDataset):
    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self._speller = Speller(self.tokenizer)
        self._kept: dict[int, WordRow] = {}
        self._kept_terms = 0

    def __getitem__(self, number: int) -> tuple[LabelledDocument, WordRow, list[np.ndarray], Labels]:  # type: ignore[override]
        document, sentences, sets, rng = self.drawn(number)
        row = self._kept.get(number) or self._row(number, document)
        if rng.random() < self.augmentation.piece_dropout:
            blank = {name: np.zeros_like(getattr(row.signals, name)) for name in PIECE_INPUTS}
            row = row._replace(signals=row.signals._replace(**blank), summary_pieces=0 * row.summary_pieces)
        labels = labels_of(sets[:, row.indices], np.array(document.gains)[row.indices], slice(None), rng)
        labels = labels._replace(has_set=labels.has_set * np.float32(_SENTENCE_WEIGHT * _weight(row)))
        return document, row, [sentences[index] for index in row.indices], labels

    def _row(self, number: int, document: LabelledDocument) -> WordRow:
        prose, relevance = prose_of(document, self._speller)
        summary = Terms([document.summary[:100]], self._speller)
        signals = Signals(*map(_compact, signals_of(prose, relevance)))
        times, bounds = map(_compact, prose.terms.entries[2:])
        row = WordRow(
            prose.indices,
            signals,
            Entries(signals.entry_sentence, signals.entry_term, times, bounds),
            sentence_costs(prose),
            relevance,
            prose.summary_words,
            _compact(prose.terms.counts_in(document.summary)),
            _opener_weights(prose),
            opening_pieces(summary, np.zeros(1, int)),
        )
        if self._kept_terms < _TERMS_KEPT:
            self._kept[number] = row
            self._kept_terms += len(row.counts)
        return row

    def collater(self, samples: list[Any]) -> dict[str, Any]:
        """As for `NlsDataset`, with a row for each document; and the terms' targets, all in a row."""
        if not samples:
            return {}
        documents, rows, sentences, labels = map(list, zip(*samples, strict=True))

        def in_a_row(arrays: list[np.ndarray]) -> torch.Tensor:
            return torch.from_numpy(np.concatenate(arrays))

        return collate_labels(labels) | {
            "texts": WordTexts(documents, rows, sentences, joined([row.signals for row in rows])),
            "term_counts": in_a_row([row.counts for row in rows]).float(),
            "term_weights": in_a_row([np.full(len(row.counts), _weight(row), np.float32) for row in rows]),
            "opener_weights": in_a_row([row.opener_weights[:-1] for row in rows]),
            "summary_weights": in_a_row([row.opener_weights[-1:] for row in rows]),
            "summary_pieces": in_a_row([row.summary_pieces for row in rows]),
            "ntokens": sum(len(row.signals.token_word) for row in rows),
        }

    def ordered_indices(self) -> np.ndarray:
        return np.random.permutation(len(self))  # nothing is padded, so each batch can mix all genres


def _weight(row: WordRow) -> float:
    """A long reference has more terms, and would otherwise drown out the short ones."""
    return max(row.summary_words, 1) ** -0.5


def _compact(array: np.ndarray) -> np.ndarray:
    return array.astype(np.float16 if array.dtype.kind == "f" else np.int32)


def _opener_weights(prose: Prose) -> np.ndarray:
    """How far each sentence is known to stand alone. Speech and answers to a query teach nothing of that."""
    if prose.query or prose.is_turn.mean() > 0.3:
        return np.zeros(len(prose.places) + 1, np.float32)
    blocks = np.array([place.block for place in prose.places])
    # Where each sentence is a paragraph, as in some news, starting one says nothing. Nor does starting the
    # text, whose lead may have been taken off.
    opens = (blocks != np.roll(blocks, 1)) & (blocks == np.roll(blocks, -1))
    opens[0] = False
    # The paragraphs together count as much as the reference.
    return np.append(opens / max(opens.sum(), 3), 1).astype(np.float32)
