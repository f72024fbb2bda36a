"""What can be said of a word or a pair of words in any language.

The constants only bring each feature near the range from -1 to 1.
"""

import numpy as np

from polysumm.extractive.prose import Prose
from polysumm.extractive.terms import Terms
from polysumm.extractive.words.locations import Locations

# The text is cut into this many equal parts, to count those that have a term.
_PARTS = 16
# The conclusion begins after this share of the words.
_CONCLUSION = 0.85


def term_features(prose: Prose, locations: Locations, query: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    """(terms,) each. `query` holds the sentences' `query_features`."""
    terms, sentence = prose.terms, prose.terms.postings.sentence

    def over_its_sentences(operation: np.ufunc, values: np.ndarray, start: float) -> np.ndarray:
        result = np.full(terms.count, start, values.dtype)
        operation.at(result, terms.postings.term, values[sentence])
        return result

    def summed(query_feature: str) -> np.ndarray:
        if not prose.query:
            return np.zeros(terms.count)
        return np.log1p(2 * terms.by_term(query[query_feature][sentence] ** 2))

    count = np.maximum(terms.by_term(terms.postings.times), 1)
    sentence_count = np.maximum(terms.by_term(), 1)
    first_sentence = over_its_sentences(np.minimum, locations.sentence, len(terms.lengths))
    first_block = over_its_sentences(np.minimum, locations.block, len(terms.lengths))
    part_bit = 1 << (locations.share * _PARTS).astype(np.int64)
    part_count = np.bitwise_count(over_its_sentences(np.bitwise_or, part_bit, 0))
    all_sources = locations.source[-1] + 1
    source_count = _source_counts(terms, locations) if all_sources > 1 else np.ones(terms.count)
    return {
        "is_pair": np.arange(terms.count) >= terms.word_count,
        "count": np.log(count),
        "sentence_count": np.log(sentence_count),
        "in_one_sentence": sentence_count == 1,
        "collocation": np.log(count / np.minimum(*count[terms.parts.T])),
        "in_first_sentence": first_sentence == 0,
        "first_sentence": np.log1p(first_sentence) / 2 - 1,
        "first_block": np.log1p(first_block) / 2,
        "first_position": 2 * over_its_sentences(np.minimum, locations.share, 1) - 1,
        "last_position": 2 * over_its_sentences(np.maximum, locations.share, 0) - 1,
        "part_count": np.log(np.maximum(part_count, 1), dtype=np.float32),
        "source_count": np.log(np.minimum(source_count, 20)),
        "source_share": (source_count / all_sources) * (all_sources > 1),
        "count_in_first_block": np.log1p(terms.by_term(locations.block[sentence] == 0)),
        "count_in_conclusion": np.log1p(terms.by_term(locations.share[sentence] > _CONCLUSION)),
        "in_title": prose.in_title,
        "in_heading": terms.counts_in("\n".join(prose.headings)) > 0,
        "in_query": terms.counts_in(prose.query) > 0,
        "relevance": summed("relevance"),
        "relevance_around": summed("relevance_around_8"),
        "relevance_before": summed("relevance_before_32"),
    }


def _source_counts(terms: Terms, locations: Locations) -> np.ndarray:
    """(terms,): how many sources have each."""
    source = locations.source[terms.postings.sentence]
    once_a_source = np.unique(source * terms.count + terms.postings.term) % terms.count
    return np.maximum(np.bincount(once_a_source, minlength=terms.count), 1)


def word_features(prose: Prose) -> dict[str, np.ndarray]:
    """(words,) each: what a pair does not have."""
    terms, traits = prose.terms, prose.terms.traits

    def summed(values: np.ndarray | None = None) -> np.ndarray:
        return np.bincount(terms.tokens, values, terms.word_count)

    count = np.maximum(summed(), 1)
    sentence_start = terms.lengths.cumsum() - terms.lengths
    place_in_sentence = np.arange(len(terms.tokens)) - sentence_start[terms.token_sentence]
    is_inner = place_in_sentence > 0
    stem_count = np.bincount(terms.word_stem, count)[terms.word_stem]
    return {
        "rarity": np.log(traits.rarity + 1) * 2 - 5,
        "piece_rank": np.log1p(traits.piece) / 2 - 4,
        "piece_count": np.log(traits.piece_count),
        "letter_count": np.log(np.maximum(traits.letters, 1)) - 1.5,
        "is_number": traits.is_number,
        "is_unspaced": traits.is_unspaced,
        "capitalized_share": summed(terms.token_traits.is_capitalized * is_inner) / (summed(is_inner) + 0.5),
        "place_in_sentence": summed(np.log1p(place_in_sentence)) / count - 2,
        "frequency": np.log(count / (len(terms.tokens) + 1)) / 2 + 3,
        "other_forms": np.log(stem_count / count),
        "stem_in_title": terms.stems_in(prose.title),
        "stem_in_query": terms.stems_in(prose.query),
    }
