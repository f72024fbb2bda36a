"""The word network's input and output. Making the input takes time linear in the text."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from polysumm.extractive.prose import Prose
from polysumm.extractive.terms import Terms
from polysumm.extractive.words.locations import Locations, locations_of
from polysumm.extractive.words.query_features import query_features
from polysumm.extractive.words.sentence_features import sentence_features
from polysumm.extractive.words.settings import FeatureNames
from polysumm.extractive.words.term_features import term_features, word_features

# A sentence's first words show whether it depends on the one before.
OPENING_WORDS = 3
STATE_WIDTH = 48


class WordInput(NamedTuple):
    """For one document or for several in a row. Stored graphs take their inputs by these names."""

    document: np.ndarray  # (documents, features)
    words: np.ndarray  # (words, features)
    word_pieces: np.ndarray  # (words,): ids in the encoder's vocabulary
    terms: np.ndarray  # (terms, features)
    term_parts: np.ndarray  # (terms, 2): indices of words
    term_document: np.ndarray  # (terms,)
    sentences: np.ndarray  # (sentences, features)
    sentence_pieces: np.ndarray  # (sentences, OPENING_WORDS)
    heading_pieces: np.ndarray  # (sentences, 2): of the first and the last word of the heading above
    sentence_links: np.ndarray  # (sentences, 3): the sentence before, the one after, its block's first
    sentence_document: np.ndarray  # (sentences,)
    token_word: np.ndarray  # (tokens,)
    token_sentence: np.ndarray  # (tokens,)
    entry_term: np.ndarray  # (postings,)
    entry_sentence: np.ndarray  # (postings,)


class WordScores(NamedTuple):
    # (terms, 2): the logit that the summary has the term, and that it has it once more after each time.
    terms: np.ndarray
    sentences: np.ndarray  # (sentences,): the logit that the oracle takes it
    # (sentences,): the log of how much likelier it is among sentences that stand alone than among the others.
    independence: np.ndarray
    states: np.ndarray  # (sentences, STATE_WIDTH)
    key: np.ndarray  # (sentences,): the logit that it is a key point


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


def word_input(prose: Prose, names: FeatureNames) -> WordInput:
    terms, count = prose.terms, len(prose.sentences)
    locations = locations_of(prose)
    of_query = query_features(prose.relevance, count)
    of_terms = _columns(term_features(prose, locations, of_query), names.term)
    of_words = _columns(word_features(prose), names.word)
    return WordInput(
        document=_columns(_document_features(prose), names.document)[None],
        words=np.hstack([of_terms[: terms.word_count], of_words]),
        word_pieces=terms.traits.piece.astype(np.int64),
        terms=of_terms,
        term_parts=terms.parts,
        term_document=np.zeros(terms.count, np.int64),
        sentences=_columns(sentence_features(prose, locations) | of_query, names.sentence),
        sentence_pieces=_opening_pieces(terms, prose.label_words()),
        heading_pieces=_heading_pieces(prose),
        sentence_links=_links(locations),
        sentence_document=np.zeros(count, np.int64),
        token_word=terms.tokens,
        token_sentence=terms.token_sentence,
        entry_term=terms.postings.term,
        entry_sentence=terms.postings.sentence,
    )


def concatenated(documents: Sequence[WordInput]) -> WordInput:
    """Several documents as one input, with each index moved past the documents before."""
    fields = {}
    for name in WordInput._fields:
        arrays = [getattr(each, name) for each in documents]
        if counted := _INDEXES.get(name):
            offsets = np.cumsum([0, *(len(getattr(each, counted)) for each in documents)])
            arrays = [array + offset for array, offset in zip(arrays, offsets, strict=False)]
        fields[name] = np.concatenate(arrays)
    return WordInput(**fields)


def _opening_pieces(terms: Terms, skipped: np.ndarray) -> np.ndarray:
    """(sentences, OPENING_WORDS): the pieces of the words after the first `skipped`; 0 past the end."""
    lengths = terms.lengths[:, None]
    starts = lengths.cumsum(0) - lengths
    steps = skipped[:, None] + np.arange(OPENING_WORDS)
    tokens = np.where(steps < lengths, starts + steps, -1)
    return np.append(terms.token_traits.piece, 0)[tokens].astype(np.int64)


def _columns(features: dict[str, np.ndarray], names: Sequence[str]) -> np.ndarray:
    """(items, features)"""
    return np.ascontiguousarray(np.array([features[name] for name in names], np.float32).T)


def _links(locations: Locations) -> np.ndarray:
    """A source's first and last sentences are their own neighbours."""
    index = np.arange(len(locations.sentence))
    has_previous = locations.sentence > 0
    has_next = np.append(has_previous[1:], False)
    return np.column_stack([index - has_previous, index + has_next, locations.block_start])


def _heading_pieces(prose: Prose) -> np.ndarray:
    ends = []
    for heading in [*prose.headings, ""]:  # the last stands for none
        pieces = [form.piece for form in prose.terms.forms_in(heading) if not form.word.isdigit()]
        ends.append((pieces[0], pieces[-1]) if pieces else (0, 0))
    return np.array(ends, np.int64)[prose.heading_numbers]


def _document_features(prose: Prose) -> dict[str, np.ndarray]:
    terms, relevance = prose.terms, prose.relevance
    tokens, word_size = len(terms.tokens) + 1, prose.word_size
    return {
        "length": np.log(tokens / word_size) / 2 - 3.5,
        "summary_length": np.log(max(prose.summary_words / word_size, 4)) - 4,
        "compression": np.log(min(max(prose.summary_words, 4) / tokens, 1)) / 2 + 1,
        "sentence_length": np.log(tokens / word_size / len(prose.places)) - 3,
        "source_count": np.log(min(len({place.source for place in prose.places}), 10)),
        "turn_share": prose.is_turn.mean(),
        "has_title": np.array(prose.title is not None),
        "has_headings": np.array(bool(prose.headings)),
        "has_query": np.array(relevance is not None),
        "relevance": np.array(0 if relevance is None else relevance.mean() * 4),
    }
