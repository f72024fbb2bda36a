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
from polysumm.extractive.nlssum.exported import EMBEDDINGS, ENCODER, ENCODER_INT8, SCORER, ModelDescription
from polysumm.extractive.nlssum.settings import NetworkSettings


def assemble(thin: Path, directory: Path) -> None:
    """Fill `directory` with the whole model that the thin export stands for."""
    settings = ModelDescription.read(thin).settings
    source = Pretrained(settings.encoder, settings.encoder_revision)
    encoder = onnx.load(thin / ENCODER)
    published = PublishedWeights(source)
    for weight in encoder.graph.initializer:
        if not weight.raw_data:
            weight.raw_data = published[weight.name].tobytes()
    shutil.copyfile(thin / SCORER, directory / SCORER)
    complete_export(directory, settings, encoder, published[WORD_EMBEDDINGS], load_tokenizer(source))


def complete_export(
    directory: Path,
    settings: NetworkSettings,
    encoder: onnx.ModelProto,
    table: np.ndarray,
    tokenizer: Tokenizer,
) -> None:
    """Write all but the scorer. `table` is the word embeddings, (vocabulary, width)."""
    np.save(directory / EMBEDDINGS, table.astype(np.float16))
    tokenizer.save(directory)
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC  # still portable
    options.optimized_model_filepath = str(directory / ENCODER)
    options.log_severity_level = 3
    onnxruntime.InferenceSession(encoder.SerializeToString(), options, ["CPUExecutionProvider"])
    quantize(directory / ENCODER, directory / ENCODER_INT8)
    ModelDescription(settings, thin=False).write(directory)
