"""The trained weights of a checkpoint or an export, as torch modules."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file
from torch import Tensor, nn

from polysumm.encoders.tokenizer import load_tokenizer, tokenizer_fingerprint
from polysumm.encoders.weights import WORD_EMBEDDINGS
from polysumm.errors import PolysummError
from polysumm.extractive.bundled.joining import joined_shape
from polysumm.extractive.nlssum.files import WEIGHTS
from polysumm.extractive.nlssum.network import NlsSumNetwork
from polysumm.extractive.nlssum.torch_engine import TorchEngine
from polysumm.extractive.stored.description import CHECKPOINT_FORMAT, ExportDescription, Networks
from polysumm.extractive.words.torch_engine import TorchWords, WordModel
from polysumm.support.checkpoints import Checkpoint

# They start as zeros, and then change no score.
_NEW_IN_VERSION_3 = ("words.heads.", "pieces.key.")


@dataclass(frozen=True)
class Trained:
    origin: Path
    networks: Networks
    # Those of both networks, by their names within their own.
    weights: dict[str, Tensor]

    @classmethod
    def from_checkpoint(cls, checkpoint: Checkpoint) -> Self:
        description = CHECKPOINT_FORMAT.check(checkpoint.description, checkpoint.path)
        weights = {
            name.partition(".")[2]: weight
            for name, weight in checkpoint.weights.items()
            if name.startswith(("network.", "word_model."))  # the others are the label search's
        }
        return cls(checkpoint.path, Networks.from_fields(description, checkpoint.path), weights)

    @classmethod
    def from_export(cls, directory: Path) -> Self:
        networks = ExportDescription.read(directory).networks
        if not (directory / WEIGHTS).is_file():
            raise PolysummError(
                f"{directory}: this export keeps no weights to train; fine-tune its checkpoint"
            )
        try:
            return cls(directory, networks, load_file(directory / WEIGHTS))
        except SafetensorError:
            raise PolysummError(f"{directory / WEIGHTS}: damaged") from None

    def load_into(self, module: nn.Module) -> None:
        """A weight that is frozen in `module` need not be stored."""
        frozen = {name for name, weight in module.named_parameters() if not weight.requires_grad}
        own = {}
        for name, initial in module.state_dict().items():
            if name in self.weights or name in frozen or name.startswith(_NEW_IN_VERSION_3):
                own[name] = self.weights.get(name, initial)
        try:
            module.load_state_dict(own)
        except RuntimeError:
            raise PolysummError(f"{self.origin}: its weights are damaged, or not this network's") from None


def checkpoint_engines(
    checkpoint: Checkpoint, device: str = "cpu"
) -> tuple[TorchEngine | None, TorchWords | None]:
    """NLSSum and the word network, where it has them."""
    if device == "cuda" and not torch.cuda.is_available():
        raise PolysummError("--device cuda: torch finds no GPU")
    trained = Trained.from_checkpoint(checkpoint)
    nlssum, words = trained.networks
    encoder = trained.networks.encoder
    if tokenizer_fingerprint(encoder) != checkpoint.description["tokenizer"]:
        raise PolysummError(f"{checkpoint.path}: the tokenizer of {encoder.name} has changed since training")
    tokenizer = load_tokenizer(encoder)
    nlssum_engine = word_engine = None
    if nlssum:
        network = NlsSumNetwork(nlssum, *joined_shape(words)) if words else NlsSumNetwork(nlssum)
        trained.load_into(network)
        network.eval().to(device, torch.float16 if device == "cuda" else torch.float32)
        nlssum_engine = TorchEngine(network, tokenizer)
    if words:
        model = WordModel(words)
        trained.load_into(model)
        if not nlssum:  # in version 2 it could train the embeddings
            model.embeddings = trained.weights.get(f"sentences.{WORD_EMBEDDINGS}", model.embeddings)
        word_engine = TorchWords(model.eval().to(device), tokenizer)
    return nlssum_engine, word_engine
