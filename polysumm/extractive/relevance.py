"""How much each sentence bears on a query."""

from collections.abc import Sequence

import numpy as np

from polysumm.extractive.split import Place
from polysumm.extractive.terms import Terms

# BM25's usual settings.
_SATURATION, _LENGTH_SHARE = 1.2, 0.75


def bm25(terms: Terms, weights: np.ndarray) -> np.ndarray:
    """(sentences,), for a query that gives each term a weight, (terms,)."""
    sentence_count = terms.by_term()
    idf = np.log1p((len(terms.lengths) - sentence_count + 0.5) / (sentence_count + 0.5))
    relative_length = terms.lengths[terms.postings.sentence] / max(terms.lengths.mean(), 1)
    damping = _SATURATION * (1 - _LENGTH_SHARE + _LENGTH_SHARE * relative_length)
    counts = terms.postings.times
    saturated = counts * (_SATURATION + 1) / (counts + damping)
    return terms.by_sentence((weights * idf)[terms.postings.term] * saturated)


def word_relevance(terms: Terms, query: str) -> np.ndarray:
    """(sentences,) from 0 to 1, by shared words. "What" is rare in a report, so common words count little."""
    weight = informativeness(terms.traits.rarity)
    weights = 0.5 * (terms.counts_in(query) > 0) * weight[terms.parts].min(1)
    weights[: terms.word_count] += 0.5 * terms.stems_in(query) * weight
    return scaled(bm25(terms, weights))


def speaker_named(terms: Terms, places: Sequence[Place], query: str | None) -> np.ndarray:
    """(sentences,): the share of its speaker's name that the query has."""
    if not query:
        return np.zeros(len(places))
    asked = {each.word for each in terms.forms_in(query)}
    shares: dict[str | None, float] = {None: 0.0}
    for speaker in {place.speaker for place in places} - {None}:
        name = [each.word in asked for each in terms.forms_in(speaker or "")]
        shares[speaker] = sum(name) / max(len(name), 1)
    return np.array([shares[place.speaker] for place in places])


def spread_out(relevance: np.ndarray, width: int, both_ways: bool) -> np.ndarray:
    """(sentences,) from 0 to 1: the relevance of about `width` sentences before each, or also after it."""
    steps = np.arange(-3 * width, 3 * width + 1)
    kernel = np.exp(-np.abs(steps) / width) * (both_ways | (steps >= 0))
    return scaled(np.convolve(relevance**2, kernel)[3 * width : -3 * width])


def scaled(values: np.ndarray) -> np.ndarray:
    return values / max(values.max(), 1e-9)


def informativeness(rarity: np.ndarray) -> np.ndarray:
    """From nearly 0 for "the" and "is" to 1 for a word that is not among the commonest 36,000 pieces."""
    return np.clip((rarity - 7) / 3.5, 0.03, 1)
