"""The centres of what statements say, and the statements that are near each."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from polysumm.encoders.embedding import SentenceEmbedder
from polysumm.extractive.groups.clusters import clusters_of
from polysumm.extractive.groups.tones import are_formulas, tones_of
from polysumm.support.parallel import chunks_of

# So many statements are clustered, and the others go to the nearest centre.
_MOST_CLUSTERED = 5000
# The least likeness: on average between the statements of two clusters that merge, between the centres of
# two clusters that are one theme, and between a centre and a statement that is near it.
_ALIKE, _SAME, _NEAR = 0.42, 0.75, 0.6
# What is taken off the cosine of outright praise and an outright complaint.
_OPPOSITION = 0.8
# With multiples of its inverse, float32 gives a cosine exactly, so in whatever order the threads add.
_GRID = 2048


class Meanings(NamedTuple):
    vectors: np.ndarray  # (items, width), of length 1
    tones: np.ndarray  # (items,)


class Centre(NamedTuple):
    vector: np.ndarray  # (width,)
    tone: float
    # The likeness of each statement that is near it, by its number.
    members: dict[int, float]


def centres_of(statements: Sequence[str], repeated: int, embedder: SentenceEmbedder) -> list[Centre]:
    """Each of the first `repeated` statements is made several times, so it needs no other to be a centre."""
    chunks = (_meanings(chunk, embedder) for chunk in chunks_of(statements, _MOST_CLUSTERED))
    first = next(chunks, None)
    clusters = clusters_of(_likeness(first, first), _ALIKE) if first else []
    clusters = [own for own in clusters if len(own) > 1 or own[0] < repeated]
    if not (first and clusters):
        return []
    # Long sentences on one thing can be far apart and still have one centre.
    means = _means(first, clusters)
    merged = clusters_of(_likeness(means, means), _SAME)
    means = _means(first, [[row for number in own for row in clusters[number]] for own in merged])
    centres = [Centre(vector, tone, {}) for vector, tone in zip(*means, strict=True)]
    for number, (nearest, likeness) in enumerate(_nearest(means, first, chunks)):
        if likeness >= _NEAR:
            centres[nearest].members[number] = likeness
    return [
        each for each, is_formula in zip(centres, are_formulas(means.vectors), strict=True) if not is_formula
    ]


def _nearest(means: Meanings, first: Meanings, others: Iterator[Meanings]) -> Iterator[tuple[int, float]]:
    for chunk in chain([first], others):
        likeness = _likeness(chunk, means)
        yield from zip(likeness.argmax(1).tolist(), likeness.max(1).tolist(), strict=True)


def _meanings(statements: Sequence[str], embedder: SentenceEmbedder) -> Meanings:
    vectors = embedder.vectors(statements)
    return Meanings(_on_grid(vectors), tones_of(vectors))


def _likeness(first: Meanings, second: Meanings) -> np.ndarray:
    """(first, second): their cosines, less something where one praises and the other complains."""
    cosines = first.vectors @ second.vectors.T
    for row, tone in zip(cosines, first.tones.tolist(), strict=True):
        row += _OPPOSITION * (tone * second.tones).clip(max=0)
    return cosines


def _means(meanings: Meanings, clusters: list[list[int]]) -> Meanings:
    vectors = np.array([meanings.vectors[own].mean(0) for own in clusters])
    return Meanings(_on_grid(vectors), np.array([meanings.tones[own].mean() for own in clusters]))


def _on_grid(vectors: np.ndarray) -> np.ndarray:
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    return (np.round(vectors / lengths * _GRID) / _GRID).astype(np.float32)
