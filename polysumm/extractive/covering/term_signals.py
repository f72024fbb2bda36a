"""What can be said of a word or a pair of words in any language.

The constants only bring each signal near the range from -1 to 1.
"""

import numpy as np

from polysumm.extractive.covering.positions import SentencePositions, as_columns
from polysumm.extractive.covering.prose import Prose

# The text is cut into this many equal parts, to count those that have a term.
_PARTS = 16


def term_signals(prose: Prose, positions: SentencePositions, nearness: list[np.ndarray]) -> np.ndarray:
    """(terms, signals). `nearness` is what `spread_out` makes of the relevance to a query."""
    terms = prose.terms
    term, sentence = terms.entries.term, terms.entries.sentence

    def folded(operation: np.ufunc, values: np.ndarray, start: float) -> np.ndarray:
        """For each term, `operation` over the `values` of the sentences that have it."""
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
    if prose.query:  # how relevant its sentences are, their surroundings, and what leads up to them
        own, _, _, around, _, _, long_before = nearness
        near = [np.log1p(2 * terms.by_term(each[sentence] ** 2)) for each in (own, around, long_before)]
    return as_columns(
        np.arange(terms.count) >= terms.word_count,  # is a pair
        np.log(count),
        np.log(spread),
        spread == 1,
        np.log(count / count[terms.parts].min(1)),  # how firmly a pair's words belong together
        first == 0,
        np.log1p(first) / 2 - 1,
        np.log1p(folded(np.minimum, positions.block, len(terms.lengths))) / 2,
        2 * earliest - 1,
        2 * latest - 1,
        np.log(np.maximum(parts, 1), dtype=np.float32),
        np.log(np.minimum(sources, 20)),
        (sources / source_count) * (source_count > 1),
        np.log1p(terms.by_term(positions.block[sentence] == 0)),  # in the opening block
        np.log1p(terms.by_term(positions.share[sentence] > 0.85)),  # in the conclusion
        terms.counts_in(prose.title) > 0,
        terms.counts_in("\n".join(prose.headings)) > 0,
        terms.counts_in(prose.query) > 0,
        *near,
    )


def word_signals(prose: Prose) -> np.ndarray:
    """(words, signals): those that a pair does not have."""
    terms, traits = prose.terms, prose.terms.traits
    tokens, size = terms.tokens, terms.word_count
    count = np.maximum(np.bincount(tokens, minlength=size), 1)
    in_sentence = np.arange(len(tokens)) - (terms.lengths.cumsum() - terms.lengths)[terms.token_sentence]
    inner = in_sentence > 0
    capitals = np.bincount(tokens, terms.token_traits.is_capitalized * inner, size)
    return as_columns(
        np.log(traits.rarity + 1) * 2 - 5,
        np.log1p(traits.piece) / 2 - 4,
        np.log(traits.piece_count),
        np.log(np.maximum(traits.letters, 1)) - 1.5,
        traits.is_number,
        traits.is_unspaced,
        capitals / (np.bincount(tokens, inner, size) + 0.5),  # like a name
        np.bincount(tokens, np.log1p(in_sentence), size) / count - 2,  # how early in its sentences
        np.log(count / (len(tokens) + 1)) / 2 + 3,
        np.log(np.bincount(terms.word_stem, count)[terms.word_stem] / count),  # its other forms
        terms.stems_in(prose.title),
        terms.stems_in(prose.query),
    )
