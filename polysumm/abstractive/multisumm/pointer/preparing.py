"""The frozen part of a model with a pretrained start, made ready to run from its published weights."""

from pathlib import Path

import numpy as np

from polysumm.abstractive.multisumm.description import Description
from polysumm.abstractive.multisumm.pointer.exported import EMBEDDINGS, LAYERS, LAYERS_INT8, POSITIONS
from polysumm.abstractive.multisumm.vocabulary import EncoderVocabulary
from polysumm.encoders.bert_graph import bert_graph
from polysumm.encoders.quantizing import quantize
from polysumm.encoders.weights import WORD_EMBEDDINGS, PublishedWeights
from polysumm.support.manifest import read_manifest


def write_pretrained(description: Description, folder: Path) -> None:
    vocabulary, settings = description.vocabulary, description.network.pointer
    assert isinstance(vocabulary, EncoderVocabulary) and settings
    vocabulary.tokenizer.save(folder)
    config = read_manifest(vocabulary.encoder.file("config.json"))
    weights = PublishedWeights(vocabulary.encoder)
    np.save(folder / EMBEDDINGS, weights[WORD_EMBEDDINGS].astype(np.float16))

    # RoBERTa counts positions from past its padding id; BERT from 0.
    first = 0 if config["model_type"] == "bert" else config.get("pad_token_id", 1) + 1
    positions = weights["embeddings.position_embeddings.weight"][first:]
    np.save(folder / POSITIONS, positions + weights["embeddings.token_type_embeddings.weight"][0])

    (folder / LAYERS).write_bytes(bert_graph(config, weights, settings.pretrained_layers))
    quantize(folder / LAYERS, folder / LAYERS_INT8)
