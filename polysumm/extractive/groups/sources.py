"""A group's sources."""

import hashlib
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
