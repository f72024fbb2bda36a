"""Sentence vectors that match by meaning, across languages too."""

from collections.abc import Sequence

import numpy as np

from polysumm.encoders.pretrained import MINILM, TESTED_REVISIONS, Pretrained
from polysumm.encoders.quantized import ALL_TOKENS, FIRST_TOKEN, QuantizedEncoder
from polysumm.support.parallel import chunks_of

_AT_ONCE = 10_000


class SentenceEmbedder:
    """The published MiniLM, whose vectors are alike for sentences that say the same."""

    source, job = Pretrained(MINILM, TESTED_REVISIONS[MINILM]), "embedder"
    tokens_read, pooled = 40, ALL_TOKENS

    def __init__(self, threads: int) -> None:
        self._encoder = QuantizedEncoder(self.source, self.job, threads)

    def vectors(self, sentences: Sequence[str]) -> np.ndarray:
        """(sentences, width), each of length 1. Short sentences go twice as fast in one call."""
        encoder = self._encoder
        texts = [encoder.marked(ids[: self.tokens_read]) for ids in encoder.tokenizer.encode(sentences)]
        return unit(encoder.means(texts, [self.pooled] * len(texts)))


class Retriever(SentenceEmbedder):
    """IBM's Granite, whose vectors are alike for a question and the passages that bear on it."""

    source = Pretrained(
        "ibm-granite/granite-embedding-107m-multilingual", "d6cffd338414d6a1c1f5decfad5fec62eebc90d5"
    )
    job, tokens_read, pooled = "retriever", 128, FIRST_TOKEN

    def word_likeness(self, query: str, sentences: Sequence[str]) -> np.ndarray:
        """(sentences,): the mean, over the query's tokens, of the cosine of the nearest token in each.

        It runs no layer, so it is rough, but a hundred times as fast.
        """
        encoder = self._encoder
        asked = encoder.tokenizer.encode([query])[0][: self.tokens_read]
        usual = encoder.word_vectors(np.arange(0, encoder.tokenizer.size, 100)).mean(0)
        wanted = unit(encoder.word_vectors(asked) - usual)
        # (tokens of the query, vocabulary)
        cosines = np.hstack(
            [
                wanted @ unit(encoder.word_vectors(np.array(ids)) - usual).T
                for ids in chunks_of(range(encoder.tokenizer.size), _AT_ONCE)
            ]
        )
        weights = (np.log(asked + 1) - 6).clip(0.1, 4)  # a vocabulary lists its pieces from common to rare
        nearest = (
            cosines[:, ids].max(1, initial=0)
            for chunk in chunks_of(sentences, _AT_ONCE)
            for ids in encoder.tokenizer.encode(chunk)
        )
        return np.array([weights @ each for each in nearest]) / weights.sum()


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-9)
