"""Where each sentence stands in its source."""

from typing import NamedTuple

import numpy as np

from polysumm.extractive.prose import Prose


class Locations(NamedTuple):
    """(sentences,) each, counted within the sentence's own source, so that no source is the first."""

    source: np.ndarray
    sentence: np.ndarray
    share: np.ndarray  # of the source's words that come before it
    block: np.ndarray
    block_start: np.ndarray  # the index, in the whole, of its block's first sentence


def locations_of(prose: Prose) -> Locations:
    lengths = prose.terms.lengths
    source, source_start = run_starts(np.array([place.source for place in prose.places]))
    block, block_start = run_starts(np.array([place.block for place in prose.places]))
    words_before = lengths.cumsum() - lengths
    source_words = np.maximum(np.bincount(source, lengths), 1)
    share = (words_before - words_before[source_start]) / source_words[source]
    index = np.arange(len(lengths)) - source_start
    return Locations(source, index, share, block - block[source_start], block_start)


def run_starts(numbers: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each item, the number of its run of equal `numbers`, and the index at which that run starts."""
    is_start = np.append(True, numbers[1:] != numbers[:-1])
    run = is_start.cumsum() - 1
    return run, is_start.nonzero()[0][run]
