"""A published BERT or XLM-R encoder in int8, which gives one vector for each text."""

import logging
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import numpy as np
import onnxruntime

from polysumm.encoders.batches import equally_long
from polysumm.encoders.pretrained import Pretrained
from polysumm.encoders.sessions import naming_damage, open_session
from polysumm.encoders.threads import side_by_side
from polysumm.encoders.tokenizer import Tokenizer, load_tokenizer
from polysumm.support.cache import cached_directory
from polysumm.support.hub import DownloadError
from polysumm.support.manifest import read_manifest

logger = logging.getLogger(__name__)

_GRAPH, _WORDS, _PLACES = "encoder.int8.onnx", "embeddings.npy", "places.npy"
_WITHOUT_DOWNLOAD = "--model fast"

FIRST_TOKEN, ALL_TOKENS = slice(1), slice(None)


class QuantizedEncoder:
    """It is fetched and prepared when it is first used. `job` names its folder in the cache."""

    def __init__(self, source: Pretrained, job: str, threads: int) -> None:
        self._source, self._job, self._threads = source, job, threads

    @cached_property
    def tokenizer(self) -> Tokenizer:
        return load_tokenizer(self._directory)

    def marked(self, *parts: np.ndarray) -> np.ndarray:
        """The ids of a text, or of a pair of texts, with the marks that XLM-R has around them."""
        first, last = self.tokenizer.first, self.tokenizer.last
        joined = [piece for part in parts for piece in ([last], part, [last])]
        return np.concatenate([[first], *joined[1:]], dtype=np.int32)

    def means(self, texts: Sequence[np.ndarray], spans: Sequence[slice]) -> np.ndarray:
        """(texts, width): for each text's ids, the mean of the last layer's states in its span.

        Rounding depends a little on the other texts, but not on their order or on the number of threads.
        """
        session, words, places = self._network
        keys = [(ids.tobytes(), span.indices(len(ids))) for ids, span in zip(texts, spans, strict=True)]
        distinct = sorted(set(keys))
        distinct_ids = [np.frombuffer(ids, np.int32) for ids, _ in distinct]
        means = np.empty((len(distinct), words.shape[1]), np.float32)

        def run(batch: list[int]) -> None:
            ids = np.stack([distinct_ids[row] for row in batch])
            (states,) = session.run(None, {session.get_inputs()[0].name: words[ids] + places[: ids.shape[1]]})
            for row, own in zip(batch, states, strict=True):
                means[row] = own[slice(*distinct[row][1])].mean(0)

        list(side_by_side(run, equally_long(distinct_ids), self._threads))
        rows = {key: row for row, key in enumerate(distinct)}
        return means[[rows[key] for key in keys]]

    def word_vectors(self, ids: np.ndarray) -> np.ndarray:
        """(ids, width): what the first layer is given."""
        return self._network[1][ids].astype(np.float32)

    @cached_property
    def _directory(self) -> Path:
        name = f"{self._job}-{self._source.revision[:8]}-{onnxruntime.__version__}"
        try:
            return cached_directory(name, self._prepare)
        except DownloadError as error:
            if _WITHOUT_DOWNLOAD in str(error):
                raise
            raise DownloadError(
                f"{error}; or use {_WITHOUT_DOWNLOAD}, which needs a download only for --themes"
            ) from None

    @cached_property
    def _network(self) -> tuple[onnxruntime.InferenceSession, np.ndarray, np.ndarray]:
        directory = self._directory
        with naming_damage(directory):
            words = np.asarray(np.load(directory / _WORDS, mmap_mode="r"))
            return open_session(directory / _GRAPH), words, np.load(directory / _PLACES)

    def _prepare(self, directory: Path) -> None:
        from polysumm.encoders.bert_graph import bert_graph, place_embeddings
        from polysumm.encoders.quantizing import write_quantized
        from polysumm.encoders.weights import WORD_EMBEDDINGS, PublishedWeights

        source = self._source
        logger.info("first use: fetching and preparing %s", source.name)
        # Weights in bfloat16 can be read too, since onnx has given numpy that type.
        config, weights = read_manifest(source.file("config.json")), PublishedWeights(source)
        load_tokenizer(source).save(directory)
        np.save(directory / _WORDS, weights[WORD_EMBEDDINGS].astype(np.float16))
        np.save(directory / _PLACES, place_embeddings(config, weights))
        write_quantized(bert_graph(config, weights, config["num_hidden_layers"]), directory / _GRAPH)
