"""What can be said of a word, a term or a sentence in any language, in time linear in the text."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from polysumm.extractive.covering.prose import Prose
from polysumm.extractive.covering.relevance import SPREADS, speaker_named, spread_out
from polysumm.extractive.covering.terms import Terms
from polysumm.text.document import Kind

TERM_SIGNALS, WORD_SIGNALS, SENTENCE_SIGNALS, DOCUMENT_SIGNALS = 21, 33, 42, 10
# A sentence's first words show whether it leans on the one before.
OPENING_WORDS = 3
_QUOTES = frozenset('"“”„«»「」')
_KINDS = Kind.LIST_ITEM, Kind.TURN, Kind.HEADING
_PARTS = 16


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
    sentence_links: np.ndarray  # (sentences, 3): the sentence before, the one after, its block's first
    sentence_document: np.ndarray  # (sentences,)
    token_word: np.ndarray  # (tokens,)
    token_sentence: np.ndarray  # (tokens,)
    entry_term: np.ndarray  # (entries,)
    entry_sentence: np.ndarray  # (entries,)


# The inputs that hold ids of pieces, which the network takes as vectors.
PIECE_INPUTS = "word_pieces", "sentence_pieces"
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


class _Positions(NamedTuple):
    """(sentences,) each, counted within the sentence's own source, so that no source is the first."""

    source: np.ndarray
    sentence: np.ndarray
    share: np.ndarray  # of the source's words that come before it
    block: np.ndarray
    block_start: np.ndarray  # the index, in the whole, of its block's first sentence


def signals_of(prose: Prose, relevance: np.ndarray | None) -> Signals:
    """`relevance`, (sentences,), is given where there is a query."""
    terms, count = prose.terms, len(prose.sentences)
    positions = _positions(prose)
    nearness = spread_out(relevance) if relevance is not None else [np.zeros(count)] * (1 + 2 * len(SPREADS))
    term_signals = _term_signals(prose, positions, nearness)
    index = np.arange(count)
    return Signals(
        document=_document_signals(prose, relevance),
        words=np.hstack([term_signals[: terms.word_count], _word_signals(prose)]),
        word_pieces=terms.traits.piece.astype(np.int64),
        terms=term_signals,
        term_parts=terms.parts,
        term_document=np.zeros(terms.count, np.int64),
        sentences=_columns(*_place_signals(prose, positions), *_wording_signals(prose, positions), *nearness),
        sentence_pieces=opening_pieces(terms, prose.label_words()),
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


def _columns(*columns: np.ndarray) -> np.ndarray:
    return np.ascontiguousarray(np.array(columns, np.float32).T)


def _run_starts(numbers: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each item, the number of its run of equal `numbers`, and the index at which that run starts."""
    is_start = np.append(True, numbers[1:] != numbers[:-1])
    run = is_start.cumsum() - 1
    return run, is_start.nonzero()[0][run]


def _positions(prose: Prose) -> _Positions:
    lengths = prose.terms.lengths
    source, source_start = _run_starts(np.array([place.source for place in prose.places]))
    block, block_start = _run_starts(np.array([place.block for place in prose.places]))
    before = lengths.cumsum() - lengths
    share = (before - before[source_start]) / np.maximum(np.bincount(source, lengths), 1)[source]
    index = np.arange(len(lengths)) - source_start
    return _Positions(source, index, share, block - block[source_start], block_start)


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


def _term_signals(prose: Prose, positions: _Positions, nearness: list[np.ndarray]) -> np.ndarray:
    terms = prose.terms
    term, sentence = terms.entries.term, terms.entries.sentence

    def folded(operation: np.ufunc, values: np.ndarray, start: float) -> np.ndarray:
        result = np.full(terms.count, start, values.dtype)
        operation.at(result, term, values[sentence])
        return result

    count, spread = np.maximum(terms.by_term(terms.entries.times), 1), np.maximum(terms.by_term(), 1)
    first = folded(np.minimum, positions.sentence, len(terms.lengths))
    earliest, latest = folded(np.minimum, positions.share, 1), folded(np.maximum, positions.share, 0)
    parts = np.bitwise_count(folded(np.bitwise_or, 1 << (positions.share * _PARTS).astype(np.int64), 0))
    source_count = positions.source[-1] + 1
    sources = np.ones(terms.count)
    if source_count > 1:
        in_source = np.unique(positions.source[sentence] * terms.count + term) % terms.count
        sources = np.maximum(np.bincount(in_source, minlength=terms.count), 1)
    near = [np.zeros(terms.count)] * 3
    if prose.query:
        near = [np.log1p(2 * terms.by_term(nearness[number][sentence] ** 2)) for number in (0, 3, 6)]
    return _columns(
        np.arange(terms.count) >= terms.word_count,
        np.log(count),
        np.log(spread),
        spread == 1,
        np.log(count / count[terms.parts].min(1)),
        first == 0,
        np.log1p(first) / 2 - 1,
        np.log1p(folded(np.minimum, positions.block, len(terms.lengths))) / 2,
        2 * earliest - 1,
        2 * latest - 1,
        np.log(np.maximum(parts, 1), dtype=np.float32),
        np.log(np.minimum(sources, 20)),
        (sources / source_count) * (source_count > 1),
        np.log1p(terms.by_term(positions.block[sentence] == 0)),
        np.log1p(terms.by_term(positions.share[sentence] > 0.85)),
        terms.counts_in(prose.title) > 0,
        terms.counts_in(prose.headings) > 0,
        terms.counts_in(prose.query) > 0,
        *near,
    )


def _word_signals(prose: Prose) -> np.ndarray:
    terms, traits = prose.terms, prose.terms.traits
    tokens, size = terms.tokens, terms.word_count
    count = np.maximum(np.bincount(tokens, minlength=size), 1)
    in_sentence = np.arange(len(tokens)) - (terms.lengths.cumsum() - terms.lengths)[terms.token_sentence]
    inner = in_sentence > 0
    capitals = np.bincount(tokens, terms.token_traits.is_capitalized * inner, size)
    return _columns(
        np.log(traits.rarity + 1) * 2 - 5,
        np.log1p(traits.piece) / 2 - 4,
        np.log(traits.piece_count),
        np.log(np.maximum(traits.letters, 1)) - 1.5,
        traits.is_number,
        traits.is_unspaced,
        capitals / (np.bincount(tokens, inner, size) + 0.5),
        np.bincount(tokens, np.log1p(in_sentence), size) / count - 2,
        np.log(count / (len(tokens) + 1)) / 2 + 3,
        np.log(np.bincount(terms.word_stem, count)[terms.word_stem] / count),
        terms.stems_in(prose.title),
        terms.stems_in(prose.query),
    )


def _place_signals(prose: Prose, positions: _Positions) -> list[np.ndarray]:
    index, in_block = positions.sentence, np.arange(len(positions.sentence)) - positions.block_start
    kinds = np.array([[place.kind == kind for kind in _KINDS] for place in prose.places])
    sections = np.array(prose.sections)
    in_section = np.minimum(np.arange(len(index)) - _run_starts(sections)[1], index)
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


def _wording_signals(prose: Prose, positions: _Positions) -> list[np.ndarray]:
    terms = prose.terms
    term, sentence, count = terms.entries.term, terms.entries.sentence, len(terms.lengths)
    spread, is_word = terms.by_term(), term < terms.word_count
    first = np.full(terms.count, count)
    np.minimum.at(first, term, positions.sentence[sentence])
    is_new = first[term] == positions.sentence[sentence]
    echo = np.log(spread[term])

    # The cosine with the rest of the text stands in for one with every other sentence.
    idf = np.log((count + 1) / spread[term]) * is_word
    unit = idf / np.sqrt(terms.by_sentence(idf**2) + 1e-9)[sentence]
    others = terms.by_term(unit)[term] - unit
    centrality = terms.by_sentence(unit * others)
    blocks = positions.block_start[sentence] * terms.count + term
    _, in_block, block_counts = np.unique(blocks, return_inverse=True, return_counts=True)
    elsewhere = np.log1p(spread[term] - block_counts[in_block])

    def mean(values: np.ndarray, among: np.ndarray) -> np.ndarray:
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
    asked = speaker_named(terms, prose.places, prose.query) if prose.query else np.zeros(count)
    return [
        *relative.clip(-4, 4),
        measures[1],
        measures[5] * 3,
        mean(is_new, idf),
        np.log1p(terms.lengths / (1 + of_tokens(terms.token_traits.is_unspaced))) * 2 - 6,
        np.log((terms.lengths + 1) / (terms.lengths.mean() + 1)),
        of_tokens(terms.token_traits.is_number) * 4,
        np.log1p([len(text) for text in prose.sentences])
        - np.log1p(of_tokens(terms.token_traits.letters) * terms.lengths),
        mean(terms.counts_in(prose.title)[term] > 0, idf) * 3,
        of_tokens(terms.token_traits.is_capitalized) * 2,
        prose.is_finished,
        *marks.T,
        asked,
    ]
