"""A vector for each token of a text, from a published BERT or XLM-R encoder, in float32."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from tokenizers import Encoding, Tokenizer

from polysumm.encoders.batches import equally_long
from polysumm.encoders.bert_graph import INPUT, bert_graph, is_standard, place_embeddings
from polysumm.encoders.pretrained import Pretrained
from polysumm.encoders.sessions import open_session
from polysumm.encoders.threads import side_by_side
from polysumm.encoders.weights import WORD_EMBEDDINGS, PublishedWeights
from polysumm.errors import PolysummError
from polysumm.support.files import file_digest
from polysumm.support.manifest import read_manifest
from polysumm.support.parallel import thread_share


class TokenEncoder:
    def __init__(self, name: str, layers: int) -> None:
        """`name` is on the hub, or a folder. The vectors are the output of layer number `layers`."""
        self._source = Pretrained(name).pinned()
        config = _checked_config(self._source, layers)
        self._weights = PublishedWeights(self._source)
        self._places = place_embeddings(config, self._weights)
        self.most_tokens = len(self._places)
        self._session = open_session(bert_graph(config, self._weights, layers))
        self._tokenizer = _published_tokenizer(self._source, self.most_tokens)

    def version(self) -> str:
        """The name, and the hub's commit or a digest of the folder's weights."""
        if self._source.revision:
            return f"{self._source.name}@{self._source.revision[:8]}"
        return f"{Path(self._source.name).name}@{file_digest(self._source.file('model.safetensors'))[:8]}"

    def tokenize(self, texts: Sequence[str]) -> list[Encoding]:
        """Each text between its opening and closing marks, cut to `most_tokens`."""
        return [self._tokenizer.encode(text) for text in texts]

    def vectors(self, texts: Sequence[np.ndarray]) -> list[np.ndarray]:
        """For the token ids of each text, (token, width)."""
        batches = equally_long(texts)
        vectors: dict[int, np.ndarray] = {}
        inputs = [np.stack([texts[index] for index in batch]) for batch in batches]
        for batch, states in zip(batches, side_by_side(self._run, inputs, thread_share()), strict=True):
            vectors.update(zip(batch, states, strict=True))
        return [vectors[index] for index in range(len(texts))]

    def _run(self, ids: np.ndarray) -> np.ndarray:
        """From (text, token) to (text, token, width)."""
        distinct, places = np.unique(ids, return_inverse=True)
        words = self._weights.rows(WORD_EMBEDDINGS, distinct.tolist())[places]
        return self._session.run(None, {INPUT: words + self._places[: ids.shape[1]]})[0]


def _checked_config(source: Pretrained, layers: int) -> dict[str, Any]:
    config = read_manifest(source.file("config.json"))
    if not is_standard(config):
        raise PolysummError(f"{source.name}: not a standard BERT or XLM-R encoder")
    if layers > config["num_hidden_layers"]:
        raise PolysummError(f"{source.name}: no layer {layers}; it has {config['num_hidden_layers']}")
    return config


def _published_tokenizer(source: Pretrained, most_tokens: int) -> Tokenizer:
    """Unlike our models' tokenizers, it takes "<unk>" in a text for that token, as transformers does."""
    path = source.file("tokenizer.json")
    try:
        tokenizer = Tokenizer.from_file(str(path))
    except Exception as error:  # tokenizers raises nothing narrower
        raise PolysummError(f"{path}: damaged ({error})") from None
    tokenizer.no_padding()
    tokenizer.enable_truncation(most_tokens)
    return tokenizer
