"""A model of transformers as one of CTranslate2, with its settings and tokenizer. Needs torch."""

import shutil
import warnings
from pathlib import Path
from typing import Any
from unittest.mock import patch

import torch
import transformers
from ctranslate2.converters import TransformersConverter
from sentencepiece import SentencePieceProcessor

from polysumm.encoders.tokenizer import load_sentencepiece
from polysumm.errors import PolysummError
from polysumm.seq2seq.folders import (
    CONFIG,
    GENERATION_CONFIG,
    JSON_TOKENIZER,
    ORIGINAL_CONFIG,
    TOKENIZER_CONFIG,
)
from polysumm.seq2seq.language_tokens import is_language_token
from polysumm.seq2seq.opening import COMPUTE_TYPES

# The converter reads these from the configuration; transformers ignores them, and no longer saves them.
_LAYER_NORMS = {
    "bart": {"normalize_before": False, "normalize_embedding": True},
    "mbart": {"normalize_before": True, "normalize_embedding": True},
    "pegasus": {"normalize_before": True, "normalize_embedding": False},
}


def convert(name: str, source: Path, target: Path, precision: str) -> None:
    transformers.logging.disable_progress_bar()
    transformers.logging.set_verbosity_error()
    converter = _Converter(str(source))
    try:
        with warnings.catch_warnings(action="ignore"):
            converter.write(target, precision)
    except Exception as error:  # torch, safetensors and tokenizers each have their own, or none
        if isinstance(error, MemoryError) or (isinstance(error, OSError) and error.errno):
            raise
        cause = str(error).strip().partition("\n")[0]
        raise PolysummError(f"{name}: cannot convert it: {cause}") from None
    shutil.copyfile(source / CONFIG, target / ORIGINAL_CONFIG)
    kept = [GENERATION_CONFIG, TOKENIZER_CONFIG]
    if backend := getattr(converter.tokenizer, "backend_tokenizer", None):
        backend.save(str(target / JSON_TOKENIZER), pretty=False)
    else:
        kept += ["*.spm", "*.model"]
    for path in (path for pattern in kept for path in source.glob(pattern)):
        shutil.copyfile(path, target / path.name)


class _Converter(TransformersConverter):
    """Takes from the model what CTranslate2's converter guesses, or expects of an older transformers."""

    def write(self, folder: Path, precision: str) -> None:
        spec = self._load()
        spec.validate()
        # In BART's decoder, one channel of these layers' input is a hundred times the others, which 8 bits
        # would leave almost nothing of. That is most of the whole model's error.
        is_fragile = precision == "int8" and self.model.config.model_type == "bart"
        exact = [layer.ffn.linear_0 for layer in spec.decoder.layer] if is_fragile else []
        for linear in exact:
            del linear.weight_scale  # without which it is not quantized
        spec.optimize(quantization=COMPUTE_TYPES[precision])
        for number, linear in enumerate(exact):
            # On loading, CTranslate2 quantizes each variable that is named weight, but no alias of that name.
            vars(linear).update(exact=linear.weight, weight=f"decoder/layer_{number}/ffn/linear_0/exact")
        spec.save(str(folder))

    def load_model(self, model_class: Any, path: str, **options: Any) -> Any:
        options |= {"dtype": torch.float32, "weights_only": True, "output_loading_info": True}
        self.model, loaded = model_class.from_pretrained(path, **options)
        # transformers fills in what is missing: at random if it is learned, and rightly if it is fixed,
        # as are the sinusoidal position tables that Google's Pegasus checkpoints leave out.
        fixed = tuple(
            f"{name}." for name, module in self.model.named_modules() if "Sinusoidal" in type(module).__name__
        )
        if missing := [name for name in loaded["missing_keys"] if not name.startswith(fixed)]:
            raise ValueError(f"its weights lack {min(missing)}")
        self.model.config.update(_LAYER_NORMS.get(self.model.config.model_type, {}))
        return self.model

    def load_tokenizer(self, tokenizer_class: Any, path: str, **options: Any) -> Any:
        # transformers would give SentencePiece a path.
        with patch.object(SentencePieceProcessor, "LoadFromFile", load_sentencepiece):
            tokenizer = tokenizer_class.from_pretrained(path, trust_remote_code=False)
        if getattr(tokenizer, "separate_vocabs", False):
            raise ValueError("CTranslate2 cannot convert a Marian model that has two vocabularies")
        known = tokenizer.get_vocab() | getattr(tokenizer, "lang_token_to_id", {})
        size = self.model.config.vocab_size
        if len(known) < size / 2:  # transformers makes a tokenizer up if the files are missing
            raise ValueError("its tokenizer's files are missing, or belong to another model")
        # Exactly one token for each embedding, whether the tokenizer has more or fewer.
        by_id = {number: token for token, number in known.items()}
        self.tokens = [by_id.get(number, f"<spare_{number}>") for number in range(size)]
        tokenizer.get_vocab = lambda: {token: number for number, token in enumerate(self.tokens)}
        tokenizer.num_madeup_words = 0
        self.tokenizer = tokenizer
        return tokenizer

    def _load(self) -> Any:
        spec = super()._load()
        family, generation = self.model.config.model_type, self.model.generation_config
        if isinstance(generation.eos_token_id, int):
            spec.config.eos_token = self.tokens[generation.eos_token_id]
        # Never used, and mBART-50's tokenizer has none; but CTranslate2 loads no model without it.
        spec.config.bos_token = spec.config.bos_token or spec.config.eos_token
        if family != "marian":  # which starts from zeros
            number = generation.decoder_start_token_id
            start = None if number is None else self.tokens[number]
            if family == "mbart" and (start is None or is_language_token(start)):
                spec.config.decoder_start_token = None  # each text is given its language's token
            elif start:
                spec.config.decoder_start_token = start
        return spec
