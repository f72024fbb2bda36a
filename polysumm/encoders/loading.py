"""A pretrained encoder as a torch module."""

from typing import Any

import torch

from polysumm.encoders.pretrained import Pretrained
from polysumm.errors import PolysummError


def load_encoder(source: Pretrained, layers: int, option: str = "--encoder-layers") -> Any:
    """Its embeddings and its lowest `layers` layers, or all for 0. `option` is named in errors."""
    import transformers  # here, since the plugin imports this module for every fairseq command

    folder = source.file("config.json").parent
    source.file("model.safetensors")
    config = transformers.AutoConfig.from_pretrained(folder, trust_remote_code=False)
    if config.model_type not in ("bert", "roberta", "xlm-roberta"):
        raise PolysummError(f"{source.name}: a {config.model_type} model, not a BERT- or XLM-R-style one")
    if not 0 <= layers <= config.num_hidden_layers:
        raise PolysummError(f"{option}: {source.name} has {config.num_hidden_layers} layers")
    config.num_hidden_layers = layers or config.num_hidden_layers
    # It would list every weight of the layers and heads that we leave out on purpose.
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    # Eager attention: the fused kernel's backward pass is several times slower in bfloat16 on a CPU.
    config._attn_implementation = "sdpa" if torch.cuda.is_available() else "eager"
    # cuDNN's attention is planned anew for each shape, and nearly every batch of ours has its own.
    torch.backends.cuda.enable_cudnn_sdp(False)
    model, report = transformers.AutoModel.from_pretrained(
        folder, config=config, add_pooling_layer=False, dtype=torch.float32, output_loading_info=True
    )
    if report["missing_keys"]:
        raise PolysummError(f"{source.name}: its weights lack {min(report['missing_keys'])}")
    return model


def first_position(model: Any) -> int:
    """RoBERTa counts positions from past its padding id; BERT from 0."""
    padding = model.embeddings.position_embeddings.padding_idx
    return 0 if padding is None else padding + 1
