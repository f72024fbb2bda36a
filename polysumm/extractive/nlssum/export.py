"""Write a checkpoint's network as ONNX graphs, traced from the torch modules that were trained."""

from pathlib import Path

import numpy as np
import onnx
import torch
from safetensors.torch import save

from polysumm.encoders.tracing import trace
from polysumm.errors import PolysummError
from polysumm.extractive.covering.prose import Prose
from polysumm.extractive.covering.signals import joined, signals_of
from polysumm.extractive.covering.terms import Speller
from polysumm.extractive.nlssum.assemble import complete_export
from polysumm.extractive.nlssum.exported import (
    ENCODER,
    MEANING,
    PIECES,
    SCORER,
    WEIGHTS,
    WORDS,
    ModelDescription,
)
from polysumm.extractive.nlssum.sections import build_section
from polysumm.extractive.nlssum.torch_engine import TorchEngine
from polysumm.extractive.nlssum.windows import encoder_input
from polysumm.extractive.ranking import Budget
from polysumm.extractive.split import Place, SplitText
from polysumm.support.checkpoints import Checkpoint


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
    encoders = {ENCODER: network.sentences} | ({MEANING: engine.whole_encoder} if settings.shortlist else {})
    axes: list[tuple[int, ...]] = [(0, 1), (0, 1), (0, 1), (0, 1, 2)]
    graphs = {name: trace(encoder, inputs, axes) for name, encoder in encoders.items()}
    vectors = torch.zeros(1, 3, network.sentences.width)
    inputs = {"vectors": vectors, "signals": torch.zeros(1, 3, network.document.signal_count)}
    onnx.save(trace(network.document, inputs, [(1,), (1,)]), directory / SCORER)
    if settings.selection == "covering":
        _export_words(engine, directory)
    if not table.weight.requires_grad:
        weights = {
            name: weight.detach() for name, weight in network.named_parameters() if weight.requires_grad
        }
        (directory / WEIGHTS).write_bytes(save(weights))

    if thin:
        trained = {name for name, weight in network.sentences.named_parameters() if weight.requires_grad}
        for name, graph in graphs.items():
            published = dict(encoders[name].named_parameters()).keys() - (
                trained if name == ENCODER else set()
            )
            for weight in graph.graph.initializer:
                if weight.name in published:
                    weight.ClearField("raw_data")
            onnx.save(graph, directory / name)
        ModelDescription(settings, thin=True).write(directory)
    else:
        complete_export(directory, settings, graphs, table.weight.detach().numpy(), engine.tokenizer)


@torch.no_grad()
def _export_words(engine: TorchEngine, directory: Path) -> None:
    network = engine.network
    # Two documents, and no two kinds of thing equally many, or tracing would take that for a rule.
    texts = [["a b c", "b c d e a b", "e"], ["f g f g", "g h"]]
    speller, places = Speller(engine.tokenizer), [Place(number) for number in range(3)]
    proses = [Prose(SplitText(own, places[: len(own)], ["en"]), speller, Budget(1)) for own in texts]
    inputs = network.word_inputs(joined([signals_of(prose, None) for prose in proses]))
    onnx.save(trace(network.words, inputs, [(0,)] * len(inputs)), directory / WORDS)

    every_piece = torch.arange(network.sentences.embeddings.word_embeddings.num_embeddings)
    vectors = torch.cat([network.piece_vectors(pieces) for pieces in every_piece.split(10_000)])
    scales = vectors.abs().amax(0).clamp(min=1e-6) / 127
    table = (vectors / scales).round().to(torch.int8)
    (directory / PIECES).write_bytes(save({"table": table, "scales": scales}))
    engine.tokenizer.save(directory)
