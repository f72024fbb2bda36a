"""Write the word network as an ONNX graph, traced from the torch module that was trained."""

from pathlib import Path

import onnx
import torch
from safetensors.torch import save

from polysumm.encoders.tracing import trace
from polysumm.extractive.prose import Prose
from polysumm.extractive.ranking import Budget
from polysumm.extractive.split import Place, SplitText
from polysumm.extractive.terms import WordAnalyzer
from polysumm.extractive.words.inputs import concatenated, word_input
from polysumm.extractive.words.onnx_engine import GRAPH, PIECES
from polysumm.extractive.words.torch_engine import TorchWords

# Two documents, and no two kinds of thing equally many, or tracing would take that for a rule.
_EXAMPLES = [["a b c", "b c d e a b", "e"], ["f g f g", "g h"]]


@torch.no_grad()
def export_words(engine: TorchWords, directory: Path) -> None:
    model, analyzer = engine.model, WordAnalyzer(engine.tokenizer)
    inputs = []
    for sentences in _EXAMPLES:
        text = SplitText(sentences, [Place(number) for number in range(len(sentences))], ["en"])
        inputs.append(word_input(Prose(text, analyzer, Budget(1)), engine.settings.feature_names))
    arguments = model.arguments(concatenated(inputs))
    onnx.save(trace(model.words, arguments, [(0,)] * len(arguments)), directory / GRAPH)

    every_piece = torch.arange(len(model.embeddings))
    vectors = torch.cat([model.piece_vectors(pieces) for pieces in every_piece.split(10_000)])
    scales = vectors.abs().amax(0).clamp(min=1e-6) / 127
    table = (vectors / scales).round().to(torch.int8)
    (directory / PIECES).write_bytes(save({"table": table, "scales": scales}))
    engine.tokenizer.save(directory)
