"""From scores to the order in which a summary takes sentences."""

from collections.abc import Sequence
from typing import NamedTuple

from polysumm.extractive.fragments import prose_indices
from polysumm.extractive.nlssum.sections import section_spans
from polysumm.extractive.nlssum.settings import NetworkSettings
from polysumm.text.words import ALONE, kind_of, words


class Ranking(NamedTuple):
    scores: Sequence[float]
    # Every sentence's index, best first.
    order: list[int]
    # How many of the first in `order` a summary may take.
    usable: int


def candidate_indices(sentences: Sequence[str], settings: NetworkSettings) -> list[int]:
    return prose_indices(sentences) if settings.candidates == "prose" else list(range(len(sentences)))


def rank_sentences(
    sentences: Sequence[str], scores: dict[int, float], language: str, settings: NetworkSettings
) -> Ranking:
    """Best first, with trigram blocking. `scores` has the candidates' scores by index, in document order.

    Blocked sentences, and after them those that are no candidates, are put off rather than dropped, so
    that a long summary can still be filled. A sentence that the document repeats is usable only once.
    """
    others = [index for index in range(len(sentences)) if index not in scores]
    taken: list[int] = []
    put_off: list[int] = []
    repeats: list[int] = []
    seen_sentences: set[tuple[str, ...]] = set()
    seen_trigrams: set[tuple[str, ...]] = set()
    for index in [*_best_first(sentences, scores, settings), *others]:
        terms = tuple(words(sentences[index], language))
        trigrams = _trigrams(terms)
        if terms in seen_sentences:
            repeats.append(index)
        elif index in scores and seen_trigrams.isdisjoint(trigrams):
            taken.append(index)
            seen_trigrams.update(trigrams)
        else:
            put_off.append(index)
        seen_sentences.add(terms)
    every_score = [scores.get(index, 0.0) for index in range(len(sentences))]
    return Ranking(every_score, taken + put_off + repeats, len(taken) + len(put_off))


def _best_first(sentences: Sequence[str], scores: dict[int, float], settings: NetworkSettings) -> list[int]:
    """A section's k-th best counts 1/k of its score, so that a summary draws on the whole of a long text.

    Scores compare only within a section, so each is weighed by how much text the section has. That makes
    one of scraps, such as a bibliography, wait.
    """
    indices = list(scores)
    priorities: dict[int, float] = {}
    for span in section_spans(len(scores), settings):
        section = sorted(indices[span], key=scores.__getitem__, reverse=True)
        size = sum(len(sentences[index]) for index in section)
        priorities |= {index: size * scores[index] / place for place, index in enumerate(section, 1)}
    return sorted(priorities, key=priorities.__getitem__, reverse=True)


def _trigrams(terms: tuple[str, ...]) -> list[tuple[str, ...]]:
    """In a script without spaces each letter is a term, and about six of them make three words."""
    unspaced = any(kind_of(term[0]) == ALONE for term in terms[:8] if term >= "\u0e00")
    return list(zip(*(terms[start:] for start in range(6 if unspaced else 3)), strict=False))
