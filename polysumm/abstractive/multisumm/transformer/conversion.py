"""The encoders and decoders of a checkpoint as CTranslate2 models. Needs no torch."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import TransformerSpec

from polysumm.abstractive.multisumm.description import Description
from polysumm.abstractive.multisumm.sinusoids import sinusoids

WEIGHTS_FILE = "weights.npz"
# Under the names that they have in a checkpoint.
Weights = Mapping[str, np.ndarray]


def write_models(description: Description, weights: Weights, directory: Path) -> None:
    """One CTranslate2 model, or one a language where layers are private."""
    folders = description.folders()
    for part, name in folders.items():
        convert(description, weights, part, part, directory / name)
    if len(folders) > 1:
        # A model for each pair of languages would grow with their square; a pair is put together on demand.
        needed = {
            name: values
            for name, values in weights.items()
            if int(name.split(".")[1]) in folders and "output_projection" not in name
        }
        np.savez(directory / WEIGHTS_FILE, allow_pickle=False, **needed)


def convert(description: Description, weights: Weights, encoder: int, decoder: int, folder: Path) -> None:
    """Write to the new `folder`, in fp32; CTranslate2 changes the precision as it loads."""
    network = description.network
    spec = TransformerSpec.from_config(network.layers, network.heads, pre_norm=network.pre_norm)
    length = max(network.max_source_positions, network.max_target_positions)
    for stack, prefix in ((spec.encoder, f"encoders.{encoder}"), (spec.decoder, f"decoders.{decoder}")):
        table = weights[f"{prefix}.embed_tokens.weight"]
        embeddings = stack.embeddings[0] if stack is spec.encoder else stack.embeddings
        embeddings.weight = table
        stack.position_encodings.encodings = sinusoids(length, table.shape[1])
        if network.pre_norm:
            _set_norm(stack.layer_norm, weights, f"{prefix}.layer_norm")
        for number, layer in enumerate(stack.layer):
            _set_layer(layer, weights, f"{prefix}.layers.{number}")
    spec.decoder.projection.weight = spec.decoder.embeddings.weight
    spec.register_source_vocabulary(list(description.vocabulary.symbols))
    spec.register_target_vocabulary(list(description.vocabulary.symbols))
    spec.config.decoder_start_token = None  # the language token, given as a prefix, starts the decoder
    spec.validate()
    spec.optimize()
    folder.mkdir()
    spec.save(str(folder))


def _set_layer(layer: Any, weights: Weights, prefix: str) -> None:
    attentions: list[tuple[Any, str, tuple[str, ...]]]
    attentions = [(layer.self_attention, f"{prefix}.self_attn", ("q k v", "out"))]
    if hasattr(layer, "attention"):
        attentions.append((layer.attention, f"{prefix}.encoder_attn", ("q", "k v", "out")))
    for attention, name, fused in attentions:
        _set_norm(attention.layer_norm, weights, f"{name}_layer_norm")
        for linear, parts in zip(attention.linear, fused, strict=True):
            _set_linear(linear, weights, *(f"{name}.{part}_proj" for part in parts.split()))
    _set_norm(layer.ffn.layer_norm, weights, f"{prefix}.final_layer_norm")
    _set_linear(layer.ffn.linear_0, weights, f"{prefix}.fc1")
    _set_linear(layer.ffn.linear_1, weights, f"{prefix}.fc2")


def _set_linear(linear: Any, weights: Weights, *names: str) -> None:
    linear.weight = np.concatenate([weights[f"{name}.weight"] for name in names])
    linear.bias = np.concatenate([weights[f"{name}.bias"] for name in names])


def _set_norm(norm: Any, weights: Weights, name: str) -> None:
    norm.gamma, norm.beta = weights[f"{name}.weight"], weights[f"{name}.bias"]
