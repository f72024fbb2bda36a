"""What can be said of a sentence in any language.

The constants only bring each feature near the range from -1 to 1.
"""

import re

import numpy as np

from polysumm.extractive.prose import Prose
from polysumm.extractive.relevance import speaker_named
from polysumm.extractive.terms import Terms
from polysumm.extractive.words.locations import Locations, run_starts
from polysumm.text.document import Kind

_QUOTES = re.compile('["“”„«»「」]')


def sentence_features(prose: Prose, locations: Locations) -> dict[str, np.ndarray]:
    """(sentences,) each."""
    return _by_place(prose, locations) | _by_recurrence(prose, locations) | _by_form(prose)


def _by_place(prose: Prose, locations: Locations) -> dict[str, np.ndarray]:
    index, sections = locations.sentence, np.array(prose.sections)
    in_text = np.arange(len(index))
    in_block = in_text - locations.block_start
    _, section_start = run_starts(sections)
    in_section = np.minimum(in_text - section_start, index)
    return {
        "is_first": index == 0,
        "is_second": index == 1,
        "inverse_index": 1 / (1 + index),
        "index": np.log1p(np.minimum(index, 200)) / 2 - 1,
        "position": 2 * locations.share - 1,
        "is_in_last_tenth": locations.share > 0.9,
        "inverse_block_index": 1 / (1 + locations.block),
        "opens_block": in_block == 0,
        "index_in_block": np.log1p(in_block) / 2,
        "block_size": np.log(np.bincount(locations.block_start)[locations.block_start]) / 2,
        "inverse_index_in_section": (sections > 0) / (1 + in_section),
        "is_before_headings": (sections == 0) * bool(prose.headings),
        "is_list_item": np.array([place.kind == Kind.LIST_ITEM for place in prose.places]),
        "is_turn": prose.is_turn,
        "is_heading": np.array([place.kind == Kind.HEADING for place in prose.places]),
    }


def _by_recurrence(prose: Prose, locations: Locations) -> dict[str, np.ndarray]:
    terms = prose.terms
    term, sentence, count = terms.postings.term, terms.postings.sentence, len(terms.lengths)
    first_sentence = np.full(terms.count, count)
    np.minimum.at(first_sentence, term, locations.sentence[sentence])
    # These have a value for each posting.
    sentence_count = terms.by_term()[term]
    recurrence = np.log(sentence_count)
    is_new = first_sentence[term] == locations.sentence[sentence]
    is_pair = term >= terms.word_count
    idf = np.log((count + 1) / sentence_count) * ~is_pair
    # An abstract's terms recur in other blocks, and an anecdote's only in its own.
    in_other_blocks = np.log1p(sentence_count - _counts_in_own_block(terms, locations))

    def mean(values: np.ndarray, weights: np.ndarray) -> np.ndarray:
        return terms.by_sentence(values * weights) / (terms.by_sentence(weights) + 1e-9)

    word_recurrence, pairs_in_other_blocks = mean(recurrence, idf), mean(in_other_blocks > 0, is_pair)
    relative = {
        "relative_centrality": np.log1p(_centrality(terms, idf)),
        "relative_word_recurrence": word_recurrence,
        "relative_new_word_recurrence": mean(recurrence * is_new, idf),
        "relative_pair_recurrence": mean(recurrence, is_pair),
        "relative_new_pair_recurrence": mean(recurrence * is_new, is_pair),
        "relative_pairs_in_other_blocks": pairs_in_other_blocks,
        "relative_words_in_other_blocks": mean(in_other_blocks, idf),
    }
    return _standardized(relative) | {
        "word_recurrence": word_recurrence,
        "pairs_in_other_blocks": pairs_in_other_blocks * 3,
        "new_word_share": mean(is_new, idf),
        "title_word_share": mean(prose.in_title[term], idf) * 3,
    }


def _counts_in_own_block(terms: Terms, locations: Locations) -> np.ndarray:
    """(postings,): how many sentences of its block have its term."""
    block = locations.block_start[terms.postings.sentence]
    _, groups, counts = np.unique(
        block * terms.count + terms.postings.term, return_inverse=True, return_counts=True
    )
    return counts[groups]


def _centrality(terms: Terms, idf: np.ndarray) -> np.ndarray:
    """(sentences,): the sum of its cosines with the other sentences, from the postings' weights."""
    norms = np.sqrt(terms.by_sentence(idf**2) + 1e-9)
    own = idf / norms[terms.postings.sentence]
    others = terms.by_term(own)[terms.postings.term] - own
    return terms.by_sentence(own * others)


def _standardized(features: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    """In standard deviations from the document's mean."""
    rows = np.array(list(features.values()))
    rows = (rows - rows.mean(1, keepdims=True)) / (rows.std(1, keepdims=True) + 0.02)
    return dict(zip(features, rows.clip(-4, 4), strict=True))


def _by_form(prose: Prose) -> dict[str, np.ndarray]:
    terms, traits, lengths = prose.terms, prose.terms.token_traits, prose.terms.lengths

    def mean(values: np.ndarray) -> np.ndarray:
        return np.bincount(terms.token_sentence, values, len(lengths)) / np.maximum(lengths, 1)

    characters = [len(sentence) for sentence in prose.sentences]
    return {
        "length": np.log1p(lengths / (1 + mean(traits.is_unspaced))) * 2 - 6,
        "relative_length": np.log((lengths + 1) / (lengths.mean() + 1)),
        "number_share": mean(traits.is_number) * 4,
        "punctuation": np.log1p(characters) - np.log1p(mean(traits.letters) * lengths),
        "capitalized_share": mean(traits.is_capitalized) * 2,
        "is_finished": prose.is_finished,
        "is_question": np.array([sentence[-1:] in "?？؟" for sentence in prose.sentences]),
        "has_quotes": np.array([bool(_QUOTES.search(sentence)) for sentence in prose.sentences]),
        "speaker_in_query": speaker_named(terms, prose.places, prose.query),
    }
