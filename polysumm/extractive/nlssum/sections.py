"""A tokenized document as the network takes it, in training and at run time alike."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from polysumm.encoders.tokenizer import Tokenizer
from polysumm.extractive.nlssum.settings import NetworkSettings
from polysumm.extractive.nlssum.signals import sentence_signals
from polysumm.extractive.nlssum.windows import Window, pack_windows


class Section(NamedTuple):
    windows: list[Window]
    signals: np.ndarray  # (sentences, signals); no columns for a network that takes none


def section_spans(sentence_count: int, settings: NetworkSettings) -> list[slice]:
    """Even parts, so that time and memory grow with a document's length and not with its square."""
    parts = -(-sentence_count // settings.section_sentences)
    return [slice(*ends) for ends in pairwise(part * sentence_count // parts for part in range(parts + 1))]


def build_section(
    sentences: Sequence[np.ndarray], offset: int, tokenizer: Tokenizer, settings: NetworkSettings
) -> Section:
    """`sentences` are token ids, and the first is sentence `offset` of its document."""
    windows = pack_windows(sentences, tokenizer, settings.window)
    if settings.document_input == "signals":
        return Section(windows, sentence_signals(sentences, offset))
    return Section(windows, np.zeros((len(sentences), 0), np.float32))
