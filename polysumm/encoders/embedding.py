"""Sentence vectors that match by meaning, across languages too: the published MiniLM, in int8."""

import logging
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import numpy as np
import onnxruntime

from polysumm.encoders.pretrained import MINILM, TESTED_REVISIONS, Pretrained
from polysumm.encoders.sessions import naming_damage, open_session
from polysumm.encoders.threads import side_by_side
from polysumm.encoders.tokenizer import Tokenizer, load_tokenizer
from polysumm.support.cache import cached_directory
from polysumm.support.manifest import read_manifest

logger = logging.getLogger(__name__)

_SOURCE = Pretrained(MINILM, TESTED_REVISIONS[MINILM])
_GRAPH, _WORDS, _PLACES = "encoder.int8.onnx", "embeddings.npy", "places.npy"
_TOKENS_READ = 40


class SentenceEmbedder:
    """It is fetched and prepared when it is first used."""

    def __init__(self, threads: int) -> None:
        self._threads = threads

    def vectors(self, sentences: Sequence[str]) -> np.ndarray:
        """(sentences, width), each of length 1."""
        tokenizer, session, words, places = self._prepared

        def vector(ids: np.ndarray) -> np.ndarray:
            ids = np.concatenate(([tokenizer.first], ids[:_TOKENS_READ], [tokenizer.last]))
            embedded = words[ids] + places[: len(ids)]
            return session.run(None, {session.get_inputs()[0].name: embedded[None]})[0][0].mean(0)

        vectors = np.array(list(side_by_side(vector, tokenizer.encode(sentences), self._threads)))
        return vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9)

    @cached_property
    def _prepared(self) -> tuple[Tokenizer, onnxruntime.InferenceSession, np.ndarray, np.ndarray]:
        directory = cached_directory(f"embedder-{_SOURCE.revision[:8]}-{onnxruntime.__version__}", _prepare)
        with naming_damage(directory):
            words = np.asarray(np.load(directory / _WORDS, mmap_mode="r"))
            return (
                load_tokenizer(directory),
                open_session(directory / _GRAPH),
                words,
                np.load(directory / _PLACES),
            )


def _prepare(directory: Path) -> None:
    from polysumm.encoders.bert_graph import bert_graph
    from polysumm.encoders.quantizing import quantize
    from polysumm.encoders.weights import WORD_EMBEDDINGS, PublishedWeights

    logger.info("first use: fetching and preparing the model that matches by meaning")
    config, weights = read_manifest(_SOURCE.file("config.json")), PublishedWeights(_SOURCE)
    load_tokenizer(_SOURCE).save(directory)
    np.save(directory / _WORDS, weights[WORD_EMBEDDINGS].astype(np.float16))
    first_segment = weights["embeddings.token_type_embeddings.weight"][0]
    np.save(directory / _PLACES, weights["embeddings.position_embeddings.weight"] + first_segment)
    exact = directory / "encoder.onnx"
    exact.write_bytes(bert_graph(config, weights, config["num_hidden_layers"]))
    quantize(exact, directory / _GRAPH)
    exact.unlink()
