"""From scores to the order in which a summary takes sentences."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from polysumm.text.words import ALONE, kind_of, words


class Ranking(NamedTuple):
    scores: Sequence[float]
    # Every sentence's index, best first.
    order: list[int]
    # How many of the first in `order` a summary may take.
    usable: int


def rank_sentences(
    sentences: Sequence[str], scores: Sequence[float], sections: Sequence[slice], language: str
) -> Ranking:
    """Best first, with trigram blocking.

    A blocked sentence is put off rather than dropped, so that a long summary can still be filled.
    A sentence that the document repeats is never usable twice.
    """
    taken: list[int] = []
    blocked: list[int] = []
    repeats: list[int] = []
    seen_sentences: set[tuple[str, ...]] = set()
    seen_trigrams: set[tuple[str, ...]] = set()
    for index in _best_first(scores, sections):
        terms = tuple(words(sentences[index], language))
        trigrams = _trigrams(terms)
        if terms in seen_sentences:
            repeats.append(index)
        elif seen_trigrams.isdisjoint(trigrams):
            taken.append(index)
            seen_trigrams.update(trigrams)
        else:
            blocked.append(index)
        seen_sentences.add(terms)
    return Ranking(scores, taken + blocked + repeats, len(taken) + len(blocked))


def _best_first(scores: Sequence[float], sections: Sequence[slice]) -> Iterator[int]:
    """Each section's best, then each one's second best: a summary draws on the whole of a long text."""
    places = range(len(scores))
    queues = [sorted(places[section], key=lambda index: -scores[index]) for section in sections]
    for turn in zip_longest(*queues):
        yield from sorted((index for index in turn if index is not None), key=lambda index: -scores[index])


def _trigrams(terms: tuple[str, ...]) -> list[tuple[str, ...]]:
    """In a script without spaces each letter is a term, and about six of them make three words."""
    letters = sum(kind_of(term[0]) == ALONE for term in terms[:8] if term >= "\u0e00")
    size = 6 if letters else 3
    return list(zip(*(terms[start:] for start in range(size)), strict=False))
