"""Likeness in meaning, for queries and sources that share no words with a text.

It takes all the layers of the published encoder, which was trained to give translations the same vector.
"""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from polysumm.extractive.covering.prose import Prose
from polysumm.extractive.covering.relevance import scaled
from polysumm.extractive.nlssum.model import SentenceEngine, side_by_side
from polysumm.extractive.nlssum.shortlist import short_windows
from polysumm.extractive.nlssum.windows import Window
from polysumm.support.parallel import chunks_of

# Translations of one sentence have a cosine of about 0.9, and two sentences of one article seldom 0.7.
_SAME_MEANING = 0.72
# Of a text with twice as many sentences, the lower layers pick this many for all the layers to read.
_READ_IN_FULL = 400
_SENTENCES_IN_A_JOB = 32


class Meanings:
    def __init__(self, prose: Prose, encoder: SentenceEngine) -> None:
        self._prose, self._encoder = prose, encoder
        self._meaning = cache(
            lambda index: _unit(self._encode(encoder.meanings, [prose.sentences[index]])[0])
        )

    def relevance(self, query: str, by_words: np.ndarray) -> np.ndarray:
        """(sentences,) from 0 to 1. `by_words` is scaled by how far it can be trusted."""
        sentences = self._prose.sentences
        read = np.arange(len(sentences))
        if len(sentences) > 2 * _READ_IN_FULL:
            vectors = self._encode(self._encoder.vectors, [query, *sentences])
            # In the lower layers, what a text's sentences share is mostly its language.
            roughly = _standing_out(_unit(vectors[1:] - vectors[1:].mean(0)) @ vectors[0])
            read = np.argsort(-roughly - by_words, kind="stable")[:_READ_IN_FULL]
        meanings = _unit(self._encode(self._encoder.meanings, [query, *(sentences[index] for index in read)]))
        by_meaning = np.zeros(len(sentences))
        by_meaning[read] = _standing_out(meanings[1:] @ meanings[0])
        return scaled(by_meaning + by_words)

    def is_said(self, index: int, taken: list[int]) -> bool:
        """Whether a sentence in another language says the same."""
        others = [other for other in taken if self._language(other) != self._language(index)]
        return any(self._meaning(index) @ self._meaning(other) > _SAME_MEANING for other in others)

    def _language(self, index: int) -> str:
        return self._prose.text.languages[self._prose.places[index].source]

    def _encode(self, layers: Callable[[list[Window]], np.ndarray], sentences: Sequence[str]) -> np.ndarray:
        """(sentences, width)"""
        tokenizer, settings = self._encoder.tokenizer, self._encoder.settings
        chunks = chunks_of(tokenizer.encode(sentences), _SENTENCES_IN_A_JOB)
        jobs = [(short_windows(chunk, tokenizer, settings),) for chunk in chunks]
        return np.concatenate(side_by_side(layers, jobs, min(self._encoder.threads, len(jobs))))


def _standing_out(likeness: np.ndarray) -> np.ndarray:
    """From 0 to 1, and near 0 for most, as where a query is matched by its words."""
    return scaled((likeness - np.median(likeness)).clip(min=0)) ** 5


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-9)
