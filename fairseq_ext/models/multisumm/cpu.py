"""The two steps of fairseq's transformer that are slow on a CPU, and their replacements."""

from fairseq.modules import FairseqDropout, MultiheadAttention
from torch import Tensor, nn

from polysumm.abstractive.multisumm.dropout import quick_dropout


class QuickDropout(FairseqDropout):
    def forward(self, x: Tensor, inplace: bool = False) -> Tensor:
        return quick_dropout(x, self.p) if self.training and self.p else super().forward(x, inplace)


def tune_for_cpu(model: nn.Module) -> None:
    for module in list(model.modules()):
        if isinstance(module, MultiheadAttention):
            # This selects fairseq's own attention. torch's fused kernel has a slow backward pass in bfloat16.
            module.skip_embed_dim_check = True
        for name, child in module.named_children():
            if isinstance(child, FairseqDropout):
                setattr(module, name, QuickDropout(child.p, child.module_name))
