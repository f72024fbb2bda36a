"""Turn a checkpoint into a folder that runs without torch."""

from pathlib import Path

from safetensors.torch import save

from polysumm.errors import PolysummError
from polysumm.extractive.nlssum.export import export_nlssum
from polysumm.extractive.nlssum.files import WEIGHTS
from polysumm.extractive.stored.description import ExportDescription, Networks
from polysumm.extractive.stored.trained import checkpoint_engines
from polysumm.extractive.words.export import export_words
from polysumm.support.checkpoints import Checkpoint


def export(checkpoint: Checkpoint, directory: Path, thin: bool = False) -> None:
    nlssum, words = checkpoint_engines(checkpoint)
    weights = dict(words.model.state_dict()) if words else {}
    trained_embeddings = nlssum and nlssum.settings.frozen_layers < 0
    if thin and trained_embeddings:
        raise PolysummError(f"{checkpoint.path}: --thin needs a model that was trained with --frozen-layers")
    if nlssum:
        export_nlssum(nlssum, directory, thin)
        for name, weight in nlssum.network.named_parameters():
            if weight.requires_grad:
                # The encoder's layers are most of a thin export's size.
                weights[name] = weight.detach().half() if name.startswith("sentences.") else weight.detach()
    if words:
        export_words(words, directory)
    if not trained_embeddings:
        (directory / WEIGHTS).write_bytes(save(weights))
    networks = Networks(nlssum.settings if nlssum else None, words.settings if words else None)
    ExportDescription(networks, thin and bool(nlssum)).write(directory)
