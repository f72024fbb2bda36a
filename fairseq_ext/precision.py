"""bfloat16 on the CPUs that have it."""

from functools import cache

import torch


@cache
def cpu_has_bf16() -> bool:
    """Without these instructions bfloat16 is emulated, and slower than fp32."""
    return torch.cpu._is_avx512_bf16_supported() or torch.cpu._is_amx_tile_supported()


def mixed_precision(model: torch.nn.Module, enabled: bool = True) -> torch.autocast:
    """A context for a forward pass: bfloat16 on a CPU that has it. GPUs have fairseq's --fp16 and --amp."""
    on_cpu = next(model.parameters()).device.type == "cpu"
    return torch.autocast("cpu", torch.bfloat16, enabled=enabled and on_cpu and cpu_has_bf16())
