"""Make an export ready to run: the encoder's weights in place, an int8 copy, the embeddings and tokenizer."""

import shutil
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
from safetensors.numpy import load_file

from polysumm.encoders.bert_graph import is_standard, pooling_graph
from polysumm.encoders.pretrained import Pretrained
from polysumm.encoders.quantizing import quantize, write_quantized
from polysumm.encoders.sessions import naming_damage
from polysumm.encoders.tokenizer import Tokenizer, load_tokenizer
from polysumm.encoders.weights import WORD_EMBEDDINGS, PublishedWeights
from polysumm.extractive.nlssum.files import EMBEDDINGS, ENCODER, INT8_ENCODER, WEIGHTS
from polysumm.extractive.nlssum.settings import NetworkSettings
from polysumm.support.manifest import read_manifest


def assemble(thin: Path, directory: Path, settings: NetworkSettings) -> None:
    """Fill `directory` with the whole model that the thin export stands for."""
    source = Pretrained(settings.encoder, settings.encoder_revision)
    published = PublishedWeights(source)
    with naming_damage(thin):
        trained = load_file(thin / WEIGHTS) if (thin / WEIGHTS).exists() else {}  # version 1 has none
    graph = onnx.load(thin / ENCODER)
    for weight in graph.graph.initializer:
        if not weight.raw_data:
            values = trained.get(f"sentences.{weight.name}")
            weight.raw_data = (published[weight.name] if values is None else values).astype("<f4").tobytes()
    for path in thin.iterdir():
        if path.is_file():
            shutil.copyfile(path, directory / path.name)
    write_encoder(directory, graph, published[WORD_EMBEDDINGS], load_tokenizer(source), settings)


def write_encoder(
    directory: Path,
    graph: onnx.ModelProto,
    table: np.ndarray,
    tokenizer: Tokenizer,
    settings: NetworkSettings,
) -> None:
    """`table` is the embeddings, (vocabulary, width)."""
    np.save(directory / EMBEDDINGS, table.astype(np.float16))
    tokenizer.save(directory)
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC  # portable
    options.optimized_model_filepath = str(directory / ENCODER)
    options.log_severity_level = 3
    onnxruntime.InferenceSession(graph.SerializeToString(), options, ["CPUExecutionProvider"])
    config = read_manifest(Pretrained(settings.encoder, settings.encoder_revision).file("config.json"))
    if settings.context == "window" and is_standard(config):  # then a window by itself needs no mask
        weights = {weight.name: onnx.numpy_helper.to_array(weight) for weight in graph.graph.initializer}
        layers = settings.encoder_layers or config["num_hidden_layers"]
        write_quantized(pooling_graph(config, weights, layers), directory / INT8_ENCODER)
    else:
        quantize(directory / ENCODER, directory / INT8_ENCODER)
