"""The two steps of fairseq's transformer that are slow on a CPU, and their replacements."""

import torch
from fairseq.modules import FairseqDropout, MultiheadAttention
from torch import Tensor, nn


class QuickDropout(FairseqDropout):
    """Takes four decisions from each random number, where torch draws a number for each."""

    def forward(self, x: Tensor, inplace: bool = False) -> Tensor:
        if not self.training or not self.p:
            return super().forward(x, inplace)
        words = torch.empty(-(-x.numel() // 4), dtype=torch.int64, device=x.device).random_(-(2**63), None)
        kept = words.view(torch.int16)[: x.numel()].view(x.shape) >= round(self.p * 2**16) - 2**15
        return x * kept.to(x.dtype) / (1 - self.p)


def tune_for_cpu(model: nn.Module) -> None:
    for module in list(model.modules()):
        if isinstance(module, MultiheadAttention):
            # This selects fairseq's own attention. torch's fused kernel has a slow backward pass in bfloat16.
            module.skip_embed_dim_check = True
        for name, child in module.named_children():
            if isinstance(child, FairseqDropout):
                setattr(module, name, QuickDropout(child.p, child.module_name))
