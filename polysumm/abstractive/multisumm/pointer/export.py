"""Write a pointer network as ONNX graphs, traced from the torch modules that were trained."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
import onnx
import torch

from polysumm.abstractive.multisumm.description import Description
from polysumm.abstractive.multisumm.pointer.exported import (
    DECODER,
    EMBEDDINGS,
    ENCODER,
    OUTPUT_VECTORS,
    PRETRAINED,
)
from polysumm.abstractive.multisumm.pointer.network import Decoder, Encoder, Step
from polysumm.abstractive.multisumm.pointer.preparing import write_pretrained
from polysumm.abstractive.multisumm.pointer.signals import SIGNALS
from polysumm.encoders.tracing import trace

# The sizes in the example that is traced. Tracing takes 1 for a constant, and equal sizes for one size.
_BEAM, _STEPS, _OUTPUT_TOKENS = 3, 4, 11


def write_graphs(
    description: Description, weights: Mapping[str, np.ndarray], folder: Path, thin: bool
) -> None:
    """The graphs are traced once, and filled with the weights of each language in turn."""
    if description.vocabulary.encoder and not thin:
        (folder / PRETRAINED).mkdir()
        write_pretrained(description, folder / PRETRAINED)
    encoder, step = _traced_encoder(description), _traced_step(description)
    for part, name in description.folders().items():
        (folder / name).mkdir()
        _save(encoder, _under(weights, f"encoders.{part}.", ""), folder / name / ENCODER)
        _save(step, _under(weights, f"decoders.{part}.", "decoder."), folder / name / DECODER)
        if not description.vocabulary.encoder:
            table = weights.get(f"embeddings.{part}.weight", weights["embeddings.0.weight"])
            np.save(folder / name / EMBEDDINGS, table)


def _traced_encoder(description: Description) -> onnx.ModelProto:
    encoder = Encoder(description.network, len(description.vocabulary.languages)).eval()
    window = description.network.window
    inputs = {
        "vectors": torch.zeros(1, window, encoder.narrow.in_features),
        "signals": torch.zeros(1, window, len(SIGNALS)),
        "tokens": torch.zeros(1, window, dtype=torch.long),
        "language": torch.tensor([0]),
    }
    return trace(encoder, inputs, [(1,), (1,), (1,), ()])


def _traced_step(description: Description) -> onnx.ModelProto:
    decoder = Decoder(description.network, len(description.vocabulary.languages))
    window, width, embedding_width = _OUTPUT_TOKENS + 2, decoder.width, decoder.narrow.in_features
    # Each input, and its axes that vary.
    inputs = {
        "vectors": (torch.zeros(_BEAM, 1, embedding_width), (0,)),
        "written": (torch.zeros(_BEAM, _STEPS + 1, dtype=torch.long), (0, 1)),
        "past": (torch.zeros(len(decoder.layers), _BEAM, _STEPS, 2 * width), (1, 2)),
        "language": (torch.tensor([0]), ()),
        "tokens": (torch.zeros(1, window, dtype=torch.long), (1,)),
        "memory": (torch.zeros(1, window, 3 * width), (1,)),
        "bonuses": (torch.zeros(1, window), (1,)),
        OUTPUT_VECTORS: (torch.zeros(_OUTPUT_TOKENS, embedding_width), (0,)),
        "priors": (torch.zeros(1, _OUTPUT_TOKENS), (1,)),
        "slots": (torch.zeros(1, _OUTPUT_TOKENS + window, dtype=torch.long), (1,)),
        "spaceless": (torch.zeros(1, window), (1,)),
        "in_a_word": (torch.zeros(1, _OUTPUT_TOKENS + window, dtype=torch.long), (1,)),
    }
    examples = {name: example for name, (example, _) in inputs.items()}
    return trace(Step(decoder).eval(), examples, [axes for _, axes in inputs.values()])


def _under(weights: Mapping[str, np.ndarray], prefix: str, new_prefix: str) -> dict[str, np.ndarray]:
    own = {name: values for name, values in weights.items() if name.startswith(prefix)}
    return {new_prefix + name.removeprefix(prefix): values for name, values in own.items()}


def _save(graph: onnx.ModelProto, weights: Mapping[str, np.ndarray], path: Path) -> None:
    places = {place.name: place for place in graph.graph.initializer}
    for name, values in weights.items():
        places[name].raw_data = values.tobytes()
    onnx.save(graph, path)
