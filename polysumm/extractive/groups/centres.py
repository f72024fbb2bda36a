"""The centres of what statements say, and the statements that are near each."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import compress
from statistics import fmean
from typing import NamedTuple

import numpy as np

from polysumm.encoders.embedding import SentenceEmbedder, unit
from polysumm.extractive.groups.clusters import clusters_of
from polysumm.extractive.groups.tones import CLEAR_TONE, are_formulas, tones_of
from polysumm.support.parallel import chunks_of
from polysumm.text.claims import is_denial

# So many statements are clustered, and the others go to the nearest centre.
_MOST_CLUSTERED = 5000
# The next three go from their first value to their second between these numbers of statements. Among many,
# chance gives each statement near neighbours, and a theme can be broad and still have a clear centre.
_FEW_AND_MANY = 50, 1000
# So much of the group's mean direction is taken off each vector, or "the hotel" would be a hotel's one theme.
_COMMON = 0.15, 0.27
# The least likeness: on average between the statements of two clusters that merge, and between a centre and
# a statement that is near it.
_ALIKE, _NEAR = (0.3, 0.22), (0.36, 0.45)
# What is taken off the cosine of outright praise and an outright complaint.
_OPPOSITION = 0.8
# Unknown words and interjections are all alike: they have this cosine with the empty text.
_BLANK = 0.68
# With multiples of its inverse, float32 gives a cosine exactly, so in whatever order the threads add.
_GRID = 2048


class Member(NamedTuple):
    statement: str
    likeness: float
    tone: float


class Centre(NamedTuple):
    vector: np.ndarray  # (width,), as the embedder would give it
    members: list[Member]

    @property
    def tone(self) -> float:
        return fmean(member.tone for member in self.members)


class _Meanings(NamedTuple):
    vectors: np.ndarray  # (items, width), of length 1
    tones: np.ndarray  # (items,)


def centres_of(times_made: Mapping[str, int], embedder: SentenceEmbedder) -> list[Centre]:
    """`times_made` tells how often each statement is made. Those that come first in it are clustered."""
    chunks = _understood(times_made, embedder)
    clustered, vectors = next(chunks, ([], np.zeros(0)))
    if not clustered:
        return []
    size, sizes = np.log(len(clustered)), np.log(_FEW_AND_MANY)
    share, alike, near = (float(np.interp(size, sizes, ends)) for ends in (_COMMON, _ALIKE, _NEAR))
    common = share * unit(vectors.mean(0))
    meanings = _meanings(vectors, common)
    clusters = clusters_of(_likeness(meanings, meanings), alike)
    means = _means(meanings, clusters)
    centres = [Centre(unit(vectors[own].mean(0)), []) for own in clusters]

    def assign(statements: Sequence[str], tones: np.ndarray, likeness: np.ndarray) -> None:
        for statement, tone, row in zip(statements, tones.tolist(), likeness, strict=True):
            if (best := float(row.max())) >= near:
                centres[row.argmax()].members.append(Member(statement, best, tone))

    likeness = _likeness(meanings, means)
    for row, column, own_part in _own_parts(meanings.vectors, clusters):
        if times_made[clustered[row]] == 1:
            likeness[row, column] -= own_part
    assign(clustered, meanings.tones, likeness)
    for chunk, vectors in chunks:
        meanings = _meanings(vectors, common)
        assign(chunk, meanings.tones, _likeness(meanings, means))
    is_formula = are_formulas(np.array([centre.vector for centre in centres]))
    kept = [centre for number, centre in enumerate(centres) if centre.members and not is_formula[number]]
    return [side for centre in kept for part in _praise_apart(centre) for side in _denials_apart(part)]


def _understood(
    statements: Iterable[str], embedder: SentenceEmbedder
) -> Iterator[tuple[list[str], np.ndarray]]:
    """Chunks of them with their vectors, less those that the embedder makes nothing of."""
    (blank,) = embedder.vectors([""])
    for chunk in chunks_of(statements, _MOST_CLUSTERED):
        vectors = embedder.vectors(chunk)
        is_understood = vectors @ blank < _BLANK
        yield list(compress(chunk, is_understood)), vectors[is_understood]


def _own_parts(vectors: np.ndarray, clusters: list[list[int]]) -> Iterator[tuple[int, int, float]]:
    """Each statement, its cluster, and how much of its cosine with that centre it owes to being part of it.

    Any two statements are near their own mean, however little they share.
    """
    for column, rows in enumerate(clusters):
        own = vectors[rows]
        total = own.sum(0)
        parts = (own * (unit(total) - unit(total - own))).sum(1)
        for row, part in zip(rows, parts.tolist(), strict=True):
            yield row, column, part


def _praise_apart(centre: Centre) -> list[Centre]:
    """Plain remarks on a thing do not count as its praise."""
    sides = _divided(centre, lambda member: member.tone >= CLEAR_TONE)
    return sides if abs(sides[0].tone - sides[-1].tone) >= CLEAR_TONE else [centre]


def _denials_apart(centre: Centre) -> list[Centre]:
    """Those who deny a thing part from those who say it, unless they agree, as "not good" does with "bad"."""
    sides = _divided(centre, lambda member: is_denial(member.statement))
    return [centre] if math.prod(side.tone for side in sides) >= CLEAR_TONE**2 else sides


def _divided(centre: Centre, test: Callable[[Member], bool]) -> list[Centre]:
    sides = defaultdict(list)
    for member in centre.members:
        sides[test(member)].append(member)
    return [Centre(centre.vector, members) for members in sides.values()]


def _meanings(vectors: np.ndarray, common: np.ndarray) -> _Meanings:
    return _Meanings(_on_grid(vectors - common), tones_of(vectors))


def _means(meanings: _Meanings, clusters: list[list[int]]) -> _Meanings:
    vectors, tones = (np.array([values[own].mean(0) for own in clusters]) for values in meanings)
    return _Meanings(_on_grid(vectors), tones)


def _likeness(first: _Meanings, second: _Meanings) -> np.ndarray:
    """(first, second): their cosines, less something where one praises and the other complains."""
    cosines = first.vectors @ second.vectors.T
    others = _leaning(second.tones)
    for row, leaning in zip(cosines, _leaning(first.tones), strict=True):
        row += _OPPOSITION * (leaning * others).clip(max=0)
    return cosines


def _leaning(tones: np.ndarray) -> np.ndarray:
    """Even a faint tone mostly has the right sign."""
    return (np.sign(tones) * np.sqrt(np.abs(tones))).astype(np.float32)


def _on_grid(vectors: np.ndarray) -> np.ndarray:
    return (np.round(unit(vectors) * _GRID) / _GRID).astype(np.float32)
