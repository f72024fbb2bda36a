"""The shape of an NLSSum network: fairseq's options, and part of checkpoints and exported models."""

from dataclasses import dataclass, field, fields
from typing import Any, Self

from polysumm.errors import PolysummError


def option(default: Any, help: str, *choices: str) -> Any:
    """A dataclass field that fairseq turns into a command-line option."""
    listed = f" ({' | '.join(choices)})" if choices else ""
    return field(default=default, metadata={"help": help + listed, "one_of": choices})


def check_choices(config_class: Any, config: Any) -> None:
    for entry in fields(config_class):
        choices = entry.metadata.get("one_of")
        if choices and getattr(config, entry.name) not in choices:
            raise PolysummError(f"--{entry.name.replace('_', '-')} must be one of {', '.join(choices)}")


@dataclass
class NetworkSettings:
    """The defaults are the paper's."""

    encoder: str = option("", "a hub name or a folder; by default the one the data was binarized for")
    encoder_revision: str = option("", "the encoder's revision on the hub")
    encoder_layers: int = option(0, "keep only this many of the encoder's lowest layers; 0 keeps all")
    frozen_layers: int = option(-1, "freeze the embeddings and this many lowest layers; -1 freezes nothing")
    window: int = option(512, "tokens that the encoder reads at once")
    context: str = option("window", "what a token attends to in the encoder", "window", "sentence")
    pooling: str = option("first", "which tokens give a sentence its vector", "first", "mean")
    document_input: str = option(
        "vectors",
        "the sentence vectors as they are, less their document's mean, or that with language-neutral signals",
        *("vectors", "centred", "signals"),
    )
    document_dim: int = option(0, "width of the document transformer; 0 takes the encoder's")
    document_layers: int = option(2, "layers of the document transformer and of each weight predictor")
    document_heads: int = option(8, "their attention heads")
    dropout: float = option(0.1, "their dropout")
    section_sentences: int = option(512, "longer documents are scored in sections of at most this size")
    candidates: str = option("all", "sentences to choose from: prose leaves out fragments", "all", "prose")
    lead_prior: float = option(0.0, "the first sentence leads if its logit is within this of the best")

    @classmethod
    def from_config(cls, config: Any) -> Self:
        check_choices(cls, config)
        return cls(**{entry.name: getattr(config, entry.name) for entry in fields(cls)})
