"""Write the NLSSum network as ONNX graphs, traced from the torch modules that were trained."""

from pathlib import Path

import numpy as np
import onnx
import torch

from polysumm.encoders.tracing import trace
from polysumm.extractive.nlssum.assemble import write_encoder
from polysumm.extractive.nlssum.files import ENCODER, SCORER
from polysumm.extractive.nlssum.torch_engine import TorchEngine
from polysumm.extractive.nlssum.windows import encoder_input, pack_windows


def export_nlssum(engine: TorchEngine, directory: Path, thin: bool) -> None:
    network, settings = engine.network, engine.settings
    table = network.sentences.embeddings.word_embeddings
    # Tracing takes a size of 1 for a constant, so every size in the examples is larger.
    vectors = torch.zeros(1, 3, network.sentences.width)
    inputs = {"vectors": vectors, "signals": torch.zeros(1, 3, network.document.signal_count)}
    onnx.save(trace(network.document, inputs, [(1,), (1,)]), directory / SCORER)

    window = pack_windows([np.arange(5, 7 + n) for n in range(3)], engine.tokenizer, settings.window)[0]
    tokens, *layout = map(torch.from_numpy, encoder_input([window] * 2, settings))
    inputs = dict(zip(("embedded", "positions", "groups", "pooling"), [table(tokens), *layout], strict=True))
    graph = trace(network.sentences, inputs, [(0, 1), (0, 1), (0, 1), (0, 1, 2)])
    if not thin:
        write_encoder(directory, graph, table.weight.detach().numpy(), engine.tokenizer, settings)
        return
    parameters = dict(network.sentences.named_parameters())
    for weight in graph.graph.initializer:
        if weight.name in parameters:
            weight.ClearField("raw_data")
    onnx.save(graph, directory / ENCODER)
