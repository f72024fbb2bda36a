"""The options of MultiSumm's architectures."""

from dataclasses import dataclass, field
from typing import Any

from fairseq.dataclass import FairseqDataclass

from polysumm.abstractive.multisumm.description import Architecture, PointerSettings
from polysumm.errors import PolysummError

SHARING = ("full", "partial", "unshared")


@dataclass
class MultiSummModelConfig(FairseqDataclass):
    """The defaults are the paper's, but for the two limits on length, of which it gives none."""

    embed_dim: int = field(default=512, metadata={"help": "the model's width"})
    ffn_embed_dim: int = field(default=2048, metadata={"help": "the feed-forward layers' width"})
    layers: int = field(default=6, metadata={"help": "layers in an encoder, and in a decoder"})
    attention_heads: int = field(default=8, metadata={"help": "heads in each attention layer"})
    shared_encoder_layers: int = field(default=4, metadata={"help": "partial sharing: the bottom N"})
    shared_decoder_layers: int = field(default=4, metadata={"help": "partial sharing: the top N"})
    pre_norm: bool = field(default=False, metadata={"help": "normalize before each sub-layer, not after"})
    dropout: float = field(default=0.2, metadata={"help": "dropout rate"})
    max_source_positions: int = field(default=512, metadata={"help": "longer sources are cut to N tokens"})
    max_target_positions: int = field(default=128, metadata={"help": "the longest output, in tokens"})

    copying: bool = field(default=False, metadata={"help": "let the decoder copy the source's tokens"})
    pretrained_layers: int = field(
        default=0, metadata={"help": "start from the N lowest layers of the vocabulary's encoder, frozen"}
    )
    # The others are for a model with one of those two.
    shortlist: int = field(
        default=2000, metadata={"help": "a language's N most frequent tokens can be written without copying"}
    )
    window: int = field(
        default=0, metadata={"help": "read the first N tokens, and only count the others (default: read all)"}
    )
    word_bonus: float = field(
        default=0.0, metadata={"help": "generating: how much to favour words that the summary probably has"}
    )
    min_length: float = field(
        default=0.0, metadata={"help": "generating: the shortest summary, as a share of the usual length"}
    )
    vector_cache: str = field(
        default="", metadata={"help": "a file that keeps the pretrained layers' output across epochs"}
    )


SMALL = {
    "embed_dim": 128,
    "ffn_embed_dim": 384,
    "layers": 2,
    "attention_heads": 4,
    "shared_encoder_layers": 1,
    "shared_decoder_layers": 1,
    "pre_norm": True,
    "dropout": 0.1,
    "max_source_positions": 128,
    "max_target_positions": 64,
}
_POINTER_ONLY = ("shortlist", "window", "word_bonus", "min_length", "vector_cache")


def wants_pointer(cfg: Any) -> bool:
    """A checkpoint of version 1 has none of the pointer's options."""
    if getattr(cfg, "copying", False) or getattr(cfg, "pretrained_layers", 0):
        return True
    for name in _POINTER_ONLY:
        default = getattr(MultiSummModelConfig, name)
        if getattr(cfg, name, default) != default:
            raise PolysummError(f"--{name.replace('_', '-')} needs --copying or --pretrained-layers")
    return False


def architecture(cfg: Any, pointer: PointerSettings | None = None) -> Architecture:
    sharing = next((kind for kind in SHARING if kind in cfg._name), "full")
    if sharing == "partial":
        for shared in (cfg.shared_encoder_layers, cfg.shared_decoder_layers):
            if not 0 <= shared <= cfg.layers:
                raise PolysummError(f"cannot share {shared} of {cfg.layers} layers")
    if cfg.embed_dim % 2 or cfg.embed_dim % cfg.attention_heads:
        raise PolysummError("--embed-dim must be even, and a multiple of --attention-heads")
    limits = cfg.max_source_positions, cfg.max_target_positions
    return Architecture(sharing, cfg.layers, cfg.attention_heads, cfg.pre_norm, *limits, pointer)
