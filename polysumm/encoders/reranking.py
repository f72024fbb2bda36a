"""A cross-encoder, which reads a question together with a passage."""

from collections.abc import Sequence

import numpy as np

from polysumm.encoders.pretrained import RERANKER, TESTED_REVISIONS, Pretrained
from polysumm.encoders.quantized import FIRST_TOKEN, QuantizedEncoder

_QUERY_TOKENS, _SENTENCE_TOKENS, _CONTEXT_TOKENS = 64, 128, 64


class Reranker:
    source = Pretrained(RERANKER, TESTED_REVISIONS[RERANKER])

    def __init__(self, threads: int) -> None:
        self._encoder = QuantizedEncoder(self.source, "reranker", threads)

    def states(self, query: str, sentences: Sequence[str], contexts: Sequence[str]) -> np.ndarray:
        """(sentences, 2, width): what it makes of each sentence alone, and of its words after its context.

        Its own score for the two together would not tell which of them holds the answer.
        """
        encoder, encode = self._encoder, self._encoder.tokenizer.encode
        asked = encode([query])[0][:_QUERY_TOKENS]
        texts, spans = [], []
        for sentence, context in zip(encode(sentences), encode(contexts), strict=True):
            own = sentence[:_SENTENCE_TOKENS]
            passage = np.concatenate([context[-_CONTEXT_TOKENS:], own])
            texts += [encoder.marked(asked, own), encoder.marked(asked, passage)]
            spans += [FIRST_TOKEN, slice(-1 - max(len(own), 1), -1)]
        return encoder.means(texts, spans).reshape(len(sentences), 2, -1)
