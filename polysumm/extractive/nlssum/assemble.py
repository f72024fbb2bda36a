"""Make an export ready to run: the encoder's weights in place, an int8 copy, the embeddings and tokenizer."""

import shutil
from pathlib import Path

import numpy as np
import onnx
import onnxruntime

from polysumm.encoders.pretrained import Pretrained
from polysumm.encoders.quantizing import quantize
from polysumm.encoders.tokenizer import Tokenizer, load_tokenizer
from polysumm.encoders.weights import WORD_EMBEDDINGS, PublishedWeights
from polysumm.extractive.nlssum import exported
from polysumm.extractive.nlssum.settings import NetworkSettings


def assemble(thin: Path, directory: Path) -> None:
    """Fill `directory` with the whole model that the thin export stands for."""
    settings = exported.ModelDescription.read(thin).settings
    source = Pretrained(settings.encoder, settings.encoder_revision)
    published = PublishedWeights(source)
    graphs = {name: onnx.load(thin / name) for name in exported.INT8_COPIES if (thin / name).exists()}
    for graph in graphs.values():
        for weight in graph.graph.initializer:
            if not weight.raw_data:
                weight.raw_data = published[weight.name].tobytes()
    for name in (exported.SCORER, exported.WEIGHTS, exported.WORDS, exported.PIECES):
        if (thin / name).exists():
            shutil.copyfile(thin / name, directory / name)
    complete_export(directory, settings, graphs, published[WORD_EMBEDDINGS], load_tokenizer(source))


def complete_export(
    directory: Path,
    settings: NetworkSettings,
    graphs: dict[str, onnx.ModelProto],
    table: np.ndarray,
    tokenizer: Tokenizer,
) -> None:
    """Write the encoder's `graphs`, by their files' names, and its embedding `table`, (vocabulary, width)."""
    np.save(directory / exported.EMBEDDINGS, table.astype(np.float16))
    tokenizer.save(directory)
    for name, graph in graphs.items():
        options = onnxruntime.SessionOptions()
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC  # portable
        options.optimized_model_filepath = str(directory / name)
        options.log_severity_level = 3
        onnxruntime.InferenceSession(graph.SerializeToString(), options, ["CPUExecutionProvider"])
        quantize(directory / name, directory / exported.INT8_COPIES[name])
    (directory / exported.MEANING).unlink(missing_ok=True)  # it is large, and only ever runs in int8
    exported.ModelDescription(settings, thin=False).write(directory)
