"""What can be said of a sentence in any language.

The constants only bring each signal near the range from -1 to 1.
"""

import numpy as np

from polysumm.extractive.covering.positions import SentencePositions, as_columns, run_starts
from polysumm.extractive.covering.prose import Prose
from polysumm.extractive.covering.relevance import speaker_named
from polysumm.text.document import Kind

_QUOTES = frozenset('"“”„«»「」')
_KINDS = Kind.LIST_ITEM, Kind.TURN, Kind.HEADING


def sentence_signals(prose: Prose, positions: SentencePositions, nearness: list[np.ndarray]) -> np.ndarray:
    """(sentences, signals)"""
    return as_columns(*_place_signals(prose, positions), *_wording_signals(prose, positions), *nearness)


def _place_signals(prose: Prose, positions: SentencePositions) -> list[np.ndarray]:
    index, in_block = positions.sentence, np.arange(len(positions.sentence)) - positions.block_start
    kinds = np.array([[place.kind == kind for kind in _KINDS] for place in prose.places])
    sections = np.array(prose.sections)
    in_section = np.minimum(np.arange(len(index)) - run_starts(sections)[1], index)
    return [
        index == 0,
        index == 1,
        1 / (1 + index),
        np.log1p(np.minimum(index, 200)) / 2 - 1,
        2 * positions.share - 1,
        positions.share > 0.9,
        1 / (1 + positions.block),
        in_block == 0,
        np.log1p(in_block) / 2,
        np.log(np.bincount(positions.block_start)[positions.block_start]) / 2,
        (sections > 0) / (1 + in_section),
        (sections == 0) * bool(prose.headings),
        *kinds.T,
    ]


def _wording_signals(prose: Prose, positions: SentencePositions) -> list[np.ndarray]:
    terms = prose.terms
    term, sentence, count = terms.entries.term, terms.entries.sentence, len(terms.lengths)
    spread, is_word = terms.by_term(), term < terms.word_count
    first = np.full(terms.count, count)
    np.minimum.at(first, term, positions.sentence[sentence])
    # For each entry: whether its sentence brings the term in, and how many sentences have the term.
    is_new = first[term] == positions.sentence[sentence]
    echo = np.log(spread[term])

    # The cosine with the rest of the text stands in for one with every other sentence.
    idf = np.log((count + 1) / spread[term]) * is_word
    unit = idf / np.sqrt(terms.by_sentence(idf**2) + 1e-9)[sentence]
    others = terms.by_term(unit)[term] - unit
    centrality = terms.by_sentence(unit * others)

    # An abstract's terms recur in other blocks, and an anecdote's only in its own.
    blocks = positions.block_start[sentence] * terms.count + term
    _, in_block, block_counts = np.unique(blocks, return_inverse=True, return_counts=True)
    elsewhere = np.log1p(spread[term] - block_counts[in_block])

    def mean(values: np.ndarray, among: np.ndarray) -> np.ndarray:
        """For each sentence, the mean of its entries' `values`, weighted by `among`."""
        return terms.by_sentence(values * among) / (terms.by_sentence(among) + 1e-9)

    def of_tokens(values: np.ndarray) -> np.ndarray:
        return np.bincount(terms.token_sentence, values, count) / np.maximum(terms.lengths, 1)

    measures = np.array(
        [
            np.log1p(centrality),
            mean(echo, idf),
            mean(echo * is_new, idf),
            mean(echo, ~is_word),
            mean(echo * is_new, ~is_word),
            mean(elsewhere > 0, ~is_word),
            mean(elsewhere, idf),
        ]
    )
    relative = (measures - measures.mean(1, keepdims=True)) / (measures.std(1, keepdims=True) + 0.02)
    marks = np.array([(text[-1:] in "?？؟", not _QUOTES.isdisjoint(text)) for text in prose.sentences])
    letters = of_tokens(terms.token_traits.letters) * terms.lengths
    asked = speaker_named(terms, prose.places, prose.query) if prose.query else np.zeros(count)
    return [
        *relative.clip(-4, 4),
        mean(echo, idf),
        mean(elsewhere > 0, ~is_word) * 3,
        mean(is_new, idf),
        np.log1p(terms.lengths / (1 + of_tokens(terms.token_traits.is_unspaced))) * 2 - 6,
        np.log((terms.lengths + 1) / (terms.lengths.mean() + 1)),
        of_tokens(terms.token_traits.is_number) * 4,
        np.log1p([len(text) for text in prose.sentences]) - np.log1p(letters),  # much punctuation
        mean(terms.counts_in(prose.title)[term] > 0, idf) * 3,
        of_tokens(terms.token_traits.is_capitalized) * 2,
        prose.is_finished,
        *marks.T,
        asked,
    ]
