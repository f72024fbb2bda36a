"""Turn a MultiSumm checkpoint into a folder that runs without torch and fairseq."""

from pathlib import Path

import numpy as np

from polysumm.abstractive.multisumm.conversion import convert
from polysumm.abstractive.multisumm.description import (
    CHECKPOINT_FORMAT,
    EXPORT_FORMAT,
    WEIGHTS_FILE,
    Description,
)
from polysumm.checkpoints import Checkpoint
from polysumm.errors import PolysummError
from polysumm.manifest import MODEL_MANIFEST


def export(checkpoint: Checkpoint, directory: Path, thin: bool = False) -> None:
    """Fill the empty `directory`: one CTranslate2 model, or one a language where layers are private."""
    if thin:
        raise PolysummError(f"{checkpoint.path}: --thin is for NLSSum; a MultiSumm model has no frozen part")
    description = Description.from_content(CHECKPOINT_FORMAT.check(checkpoint.description, checkpoint.path))
    folders = {description.part(code): description.folder(code) for code in description.languages}
    weights = {
        name: tensor.float().numpy()
        for name, tensor in checkpoint.weights.items()
        if int(name.split(".")[1]) in folders and "output_projection" not in name
    }
    for part, folder in folders.items():
        convert(description, weights, part, part, directory / folder)
    if len(folders) > 1:
        # A model for each pair of languages would grow with their square; a pair is put together on demand.
        np.savez(directory / WEIGHTS_FILE, allow_pickle=False, **weights)
    EXPORT_FORMAT.write(directory / MODEL_MANIFEST, description.content())
