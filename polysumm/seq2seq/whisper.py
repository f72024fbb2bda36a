"""A Whisper model of transformers as one of CTranslate2. With numpy alone, so recordings need no torch."""

import shutil
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import WhisperSpec
from safetensors import SafetensorError
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from polysumm.errors import PolysummError
from polysumm.seq2seq.folders import CONFIG, GENERATION_CONFIG, JSON_TOKENIZER, ORIGINAL_CONFIG, read_settings
from polysumm.seq2seq.opening import COMPUTE_TYPES

_SOUND_CONFIG = "preprocessor_config.json"


def convert(name: str, source: Path, target: Path, precision: str) -> None:
    if not any(source.glob("model*.safetensors")) or not (source / JSON_TOKENIZER).is_file():
        raise PolysummError(f"{name}: cannot convert it without model.safetensors and {JSON_TOKENIZER}")
    try:
        spec = _spec(source)
    except (SafetensorError, KeyError, TypeError) as error:
        raise PolysummError(f"{name}: cannot convert it ({type(error).__name__}: {error})") from None
    spec.validate()
    spec.optimize(quantization=COMPUTE_TYPES[precision])
    spec.save(str(target))
    shutil.copyfile(source / CONFIG, target / ORIGINAL_CONFIG)
    for kept in JSON_TOKENIZER, _SOUND_CONFIG:
        shutil.copyfile(source / kept, target / kept)


def _spec(source: Path) -> WhisperSpec:
    config, generation = read_settings(source / CONFIG), read_settings(source / GENERATION_CONFIG)
    spec = WhisperSpec(
        config["encoder_layers"],
        config["encoder_attention_heads"],
        config["decoder_layers"],
        config["decoder_attention_heads"],
    )
    _fill(spec, _Weights(source))
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.alignment_heads = generation["alignment_heads"]
    spec.config.lang_ids = sorted(generation.get("lang_to_id", {}).values())
    tokenizer = Tokenizer.from_file(str(source / JSON_TOKENIZER))
    by_id = {number: token for token, number in tokenizer.get_vocab().items()}
    spec.register_vocabulary([by_id.get(at, f"<spare_{at}>") for at in range(config["vocab_size"])])
    return spec


class _Weights:
    """Copies arrays, by transformers' names, into the parts of a specification."""

    def __init__(self, folder: Path) -> None:
        self._arrays = {
            name.removeprefix("model."): array.astype(np.float32, copy=False)
            for path in folder.glob("model*.safetensors")
            for name, array in load_file(path).items()
        }

    def of(self, module: str) -> np.ndarray:
        return self._arrays[f"{module}.weight"]

    def norm(self, spec: Any, module: str) -> None:
        spec.gamma, spec.beta = self.of(module), self._bias(module)

    def linear(self, spec: Any, *modules: str) -> None:
        """CTranslate2 stacks the layers that share an input."""
        spec.weight = np.concatenate(list(map(self.of, modules)))
        spec.bias = np.concatenate(list(map(self._bias, modules)))

    def attention(self, spec: Any, module: str, stacks: list[list[str]]) -> None:
        self.norm(spec.layer_norm, f"{module}_layer_norm")
        for linear, stack in zip(spec.linear, stacks, strict=True):
            self.linear(linear, *(f"{module}.{name}_proj" for name in stack))

    def _bias(self, module: str) -> np.ndarray:
        """The keys' projections have none."""
        return self._arrays.get(f"{module}.bias", np.zeros(len(self.of(module)), np.float32))


def _fill(spec: WhisperSpec, weights: _Weights) -> None:
    weights.linear(spec.encoder.conv1, "encoder.conv1")
    weights.linear(spec.encoder.conv2, "encoder.conv2")
    spec.decoder.embeddings.weight = weights.of("decoder.embed_tokens")
    spec.decoder.projection.weight = weights.of("decoder.embed_tokens").copy()  # each is quantized in place
    for name, half in ("encoder", spec.encoder), ("decoder", spec.decoder):
        half.position_encodings.encodings = weights.of(f"{name}.embed_positions")
        weights.norm(half.layer_norm, f"{name}.layer_norm")
        for number, layer in enumerate(half.layer):
            module = f"{name}.layers.{number}"
            weights.attention(layer.self_attention, f"{module}.self_attn", [["q", "k", "v"], ["out"]])
            if name == "decoder":
                weights.attention(layer.attention, f"{module}.encoder_attn", [["q"], ["k", "v"], ["out"]])
            weights.norm(layer.ffn.layer_norm, f"{module}.final_layer_norm")
            weights.linear(layer.ffn.linear_0, f"{module}.fc1")
            weights.linear(layer.ffn.linear_1, f"{module}.fc2")
