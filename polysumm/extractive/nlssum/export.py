"""Write a checkpoint's network as ONNX graphs, traced from the torch modules that were trained."""

from pathlib import Path

import numpy as np
import onnx
import torch

from polysumm.checkpoints import Checkpoint
from polysumm.encoders.tracing import trace
from polysumm.errors import PolysummError
from polysumm.extractive.nlssum.assemble import complete_export
from polysumm.extractive.nlssum.exported import ENCODER, SCORER, ModelDescription
from polysumm.extractive.nlssum.sections import build_section
from polysumm.extractive.nlssum.torch_engine import TorchEngine
from polysumm.extractive.nlssum.windows import encoder_input


def export(checkpoint: Checkpoint, directory: Path, thin: bool = False) -> None:
    engine = TorchEngine(checkpoint)
    network, settings = engine.network, engine.settings
    table = network.sentences.embeddings.word_embeddings
    if thin and table.weight.requires_grad:
        raise PolysummError(f"{checkpoint.path}: --thin needs a model that was trained with --frozen-layers")

    # Tracing takes a size of 1 for a constant, so every size in the example is larger.
    section = build_section([np.arange(5, 7 + n) for n in range(3)], 0, engine.tokenizer, settings)
    tokens, *layout = map(torch.from_numpy, encoder_input([section.windows[0]] * 2, settings))
    inputs = dict(zip(("embedded", "positions", "groups", "pooling"), [table(tokens), *layout], strict=True))
    encoder = trace(network.sentences, inputs, [(0, 1), (0, 1), (0, 1), (0, 1, 2)])
    vectors = torch.zeros(1, 3, network.sentences.width)
    inputs = {"vectors": vectors, "signals": torch.from_numpy(section.signals)[None]}
    onnx.save(trace(network.document, inputs, [(1,), (1,)]), directory / SCORER)

    if thin:
        frozen = network.frozen_weights()
        for weight in encoder.graph.initializer:
            if f"sentences.{weight.name}" in frozen:
                weight.ClearField("raw_data")
        onnx.save(encoder, directory / ENCODER)
        ModelDescription(settings, thin=True).write(directory)
    else:
        complete_export(directory, settings, encoder, table.weight.detach().numpy(), engine.tokenizer)
