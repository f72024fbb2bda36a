"""MultiSumm's three architectures, each as the paper's transformer or as a pointer network."""

from functools import partial
from typing import Any

from fairseq.models import BaseFairseqModel, register_model, register_model_architecture

from polysumm.errors import PolysummError

from .base import SharedModel
from .config import SHARING, SMALL, MultiSummModelConfig, wants_pointer
from .pointer import PointerModel
from .transformer import TransformerModel


@register_model("multisumm", dataclass=MultiSummModelConfig)
class MultiSummModel(BaseFairseqModel):
    @classmethod
    def build_model(cls, cfg: Any, task: Any) -> SharedModel:
        encoder, layers = task.vocabulary.encoder, getattr(cfg, "pretrained_layers", 0)
        if encoder and layers < 1:
            raise PolysummError(f"the data has the vocabulary of {encoder.name}; add --pretrained-layers N")
        if layers and not encoder:
            raise PolysummError("--pretrained-layers needs data with the vocabulary of `bpe --encoder NAME`")
        return PointerModel(cfg, task) if wants_pointer(cfg) else TransformerModel(cfg, task)


def _set_defaults(defaults: dict[str, Any], args: Any) -> None:
    for name, value in defaults.items():
        setattr(args, name, getattr(args, name, value))


for _sharing in SHARING:
    register_model_architecture("multisumm", f"multisumm_{_sharing}")(partial(_set_defaults, {}))
    register_model_architecture("multisumm", f"multisumm_{_sharing}_small")(partial(_set_defaults, SMALL))
