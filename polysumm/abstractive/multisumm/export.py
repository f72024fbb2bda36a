"""Turn a MultiSumm checkpoint into a folder that runs without torch and fairseq."""

from pathlib import Path

from polysumm.abstractive.multisumm.description import CHECKPOINT_FORMAT, EXPORT_FORMAT, Description
from polysumm.errors import PolysummError
from polysumm.support.checkpoints import Checkpoint
from polysumm.support.manifest import MODEL_MANIFEST


def export(checkpoint: Checkpoint, directory: Path, thin: bool = False) -> None:
    """Fill the empty `directory`."""
    description = Description.from_content(CHECKPOINT_FORMAT.check(checkpoint.description, checkpoint.path))
    if thin and not description.vocabulary.encoder:
        raise PolysummError(f"{checkpoint.path}: --thin needs a model with --pretrained-layers")
    weights = {name: tensor.float().numpy() for name, tensor in checkpoint.weights.items()}
    if description.network.pointer:
        from polysumm.abstractive.multisumm.pointer.export import write_graphs

        write_graphs(description, weights, directory, thin)
    else:
        from polysumm.abstractive.multisumm.transformer.conversion import write_models

        write_models(description, weights, directory)
    EXPORT_FORMAT.write(directory / MODEL_MANIFEST, description.content() | {"thin": thin})
