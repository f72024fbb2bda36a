"""The word network's input. It takes time linear in the text.

A stored model was trained on exactly these signals, so a change to one needs a new setting.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from polysumm.extractive.covering.positions import positions_of
from polysumm.extractive.covering.prose import Prose
from polysumm.extractive.covering.relevance import SPREADS, spread_out
from polysumm.extractive.covering.sentence_signals import sentence_signals
from polysumm.extractive.covering.term_signals import term_signals, word_signals
from polysumm.extractive.covering.terms import Terms

TERM_SIGNALS, WORD_SIGNALS, SENTENCE_SIGNALS, DOCUMENT_SIGNALS = 21, 33, 42, 10
# A sentence's first words show whether it leans on the one before.
OPENING_WORDS = 3


class Signals(NamedTuple):
    """The word network's input, for one document or for several in a row."""

    document: np.ndarray  # (documents, DOCUMENT_SIGNALS)
    words: np.ndarray  # (words, WORD_SIGNALS)
    word_pieces: np.ndarray  # (words,): ids in the encoder's vocabulary
    terms: np.ndarray  # (terms, TERM_SIGNALS)
    term_parts: np.ndarray  # (terms, 2): indices of words
    term_document: np.ndarray  # (terms,)
    sentences: np.ndarray  # (sentences, SENTENCE_SIGNALS)
    sentence_pieces: np.ndarray  # (sentences, OPENING_WORDS)
    heading_pieces: np.ndarray  # (sentences, 2): of the first and the last word of the heading above
    sentence_links: np.ndarray  # (sentences, 3): the sentence before, the one after, its block's first
    sentence_document: np.ndarray  # (sentences,)
    token_word: np.ndarray  # (tokens,)
    token_sentence: np.ndarray  # (tokens,)
    entry_term: np.ndarray  # (entries,)
    entry_sentence: np.ndarray  # (entries,)


# The inputs that hold ids of pieces, which the network takes as vectors.
PIECE_INPUTS = "word_pieces", "sentence_pieces", "heading_pieces"
# The inputs that hold indices, and of what.
_INDEXES = {
    "term_parts": "words",
    "term_document": "document",
    "sentence_links": "sentences",
    "sentence_document": "document",
    "token_word": "words",
    "token_sentence": "sentences",
    "entry_term": "terms",
    "entry_sentence": "sentences",
}


def signals_of(prose: Prose, relevance: np.ndarray | None) -> Signals:
    """`relevance`, (sentences,), is given where there is a query."""
    terms, count = prose.terms, len(prose.sentences)
    positions = positions_of(prose)
    nearness = spread_out(relevance) if relevance is not None else [np.zeros(count)] * (1 + 2 * len(SPREADS))
    of_terms = term_signals(prose, positions, nearness)
    index = np.arange(count)
    return Signals(
        document=_document_signals(prose, relevance),
        words=np.hstack([of_terms[: terms.word_count], word_signals(prose)]),
        word_pieces=terms.traits.piece.astype(np.int64),
        terms=of_terms,
        term_parts=terms.parts,
        term_document=np.zeros(terms.count, np.int64),
        sentences=sentence_signals(prose, positions, nearness),
        sentence_pieces=opening_pieces(terms, prose.label_words()),
        heading_pieces=_heading_pieces(prose),
        sentence_links=np.column_stack(
            [
                index - (positions.sentence > 0),
                index + (np.append(positions.sentence[1:], 0) > 0),
                positions.block_start,
            ]
        ),
        sentence_document=np.zeros(count, np.int64),
        token_word=terms.tokens,
        token_sentence=terms.token_sentence,
        entry_term=terms.entries.term,
        entry_sentence=terms.entries.sentence,
    )


def joined(documents: Sequence[Signals]) -> Signals:
    """Several documents as one input, with each index moved past the documents before."""
    fields = {}
    for name in Signals._fields:
        arrays = [getattr(each, name) for each in documents]
        if counted := _INDEXES.get(name):
            offsets = np.cumsum([0, *(len(getattr(each, counted)) for each in documents)])
            arrays = [array + offset for array, offset in zip(arrays, offsets, strict=False)]
        fields[name] = np.concatenate(arrays)
    return Signals(**fields)


def opening_pieces(terms: Terms, skipped: np.ndarray) -> np.ndarray:
    """(sentences, OPENING_WORDS): the pieces of the words after the first `skipped`; 0 past the end."""
    lengths, steps = terms.lengths[:, None], skipped[:, None] + np.arange(OPENING_WORDS)
    places = np.where(steps < lengths, lengths.cumsum(0) - lengths + steps, -1)
    return np.append(terms.token_traits.piece, 0)[places].astype(np.int64)


def _heading_pieces(prose: Prose) -> np.ndarray:
    ends = []
    for heading in [*prose.headings, ""]:  # the last stands for none
        pieces = [each.numbers[0] for each in prose.terms.spellings(heading) if not each.word.isdigit()] or [
            0
        ]
        ends.append((pieces[0], pieces[-1]))
    return np.array(ends, np.int64)[prose.heading_numbers]


def _document_signals(prose: Prose, relevance: np.ndarray | None) -> np.ndarray:
    terms, places, summary_words = prose.terms, prose.places, prose.summary_words
    words = len(terms.tokens) + 1
    unspaced = terms.token_traits.is_unspaced.sum() / words
    # Where each letter counts as a word, a headline must still look as short as a headline.
    word_size = 1 + unspaced
    signals = [
        np.log(words / word_size) / 2 - 3.5,
        np.log(max(summary_words / word_size, 4)) - 4,
        np.log(min(max(summary_words, 4) / words, 1)) / 2 + 1,
        np.log(words / word_size / len(places)) - 3,
        np.log(min(len({place.source for place in places}), 10)),
        prose.is_turn.mean(),
        prose.title is not None,
        bool(prose.headings),
        relevance is not None,
        0 if relevance is None else relevance.mean() * 4,
    ]
    return np.array([signals], np.float32)
