"""A group's sources."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from polysumm.extractive.split import SplitText
from polysumm.text.layout import without_label


def sentences_by_source(text: SplitText) -> list[range]:
    """A source without sentences is left out."""
    spans, start = [], 0
    for _, own in groupby(place.source for place in text.places):
        end = start + len(list(own))
        spans.append(range(start, end))
        start = end
    return spans


def said(text: SplitText, index: int) -> str:
    return without_label(text.sentences[index], text.places[index].speaker)


def lot(text: str) -> bytes:
    """A key that sorts texts as if by chance, whatever order they came in."""
    return hashlib.blake2b(text.encode(errors="ignore"), digest_size=8).digest()


def sample_of(text: SplitText, size: int, fewest_sources: int) -> list[int]:
    """In order, the indices of about `size` sentences: those of whole sources, which are drawn by lot.

    The sources that bear most on a query come first.
    """
    if len(text.sentences) <= size:
        return list(range(len(text.sentences)))

    def turn(source: range) -> tuple[float, bytes]:
        span = slice(source.start, source.stop)
        relevance = 0 if text.relevance is None else text.relevance[span].max()
        return -relevance, lot(f"{text.sentences[span]}")

    drawn: list[int] = []
    for count, source in enumerate(sorted(sentences_by_source(text), key=turn)):
        if len(drawn) >= size and count >= fewest_sources:
            break
        drawn += source
    return sorted(drawn)


def excerpt(text: SplitText, indices: Sequence[int]) -> SplitText:
    """The group with only these sentences. Its sources keep their numbers."""
    relevance, same_meaning = text.relevance, text.same_meaning
    return replace(
        text,
        sentences=[text.sentences[index] for index in indices],
        places=[text.places[index] for index in indices],
        relevance=None if relevance is None else relevance[indices],
        same_meaning=same_meaning
        and (lambda index, others: same_meaning(indices[index], [indices[other] for other in others])),
    )
