"""Open a CTranslate2 model on the device that was asked for, or say in one line why that fails."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import ctranslate2

from polysumm.errors import PolysummError
from polysumm.request import Runtime

AS_STORED = "stored"
COMPUTE_TYPES = {"int8": "int8", "fp16": "float16", "fp32": "float32", AS_STORED: "default"}


def require_runtime(runtime: Runtime) -> None:
    """A quick check, for callers that have slow work to do before they can open a model."""
    device = runtime.device.partition(":")[0]
    if device == "cuda" and not ctranslate2.get_cuda_device_count():
        raise PolysummError("--device cuda: CTranslate2 finds no GPU; it needs an NVIDIA driver for CUDA 12")
    if device == "cpu" and runtime.precision == "fp16":
        raise PolysummError("--precision fp16 needs --device cuda with this model; use int8 or fp32")


def open_translator(
    folder: Path, runtime: Runtime, side_by_side: int | None = None
) -> ctranslate2.Translator:
    """`runtime.device` may name one of several GPUs, as in "cuda:1".

    Each thread takes a batch of its own, which is fastest. If only `side_by_side` batches will
    run at a time, the threads are shared out among those.
    """
    require_runtime(runtime)
    device, _, index = runtime.device.partition(":")
    replicas = (side_by_side or runtime.threads) if device == "cpu" else 1
    with one_line_errors(f"{folder}: cannot load the model on {runtime.device}"):
        translator = ctranslate2.Translator(
            str(folder),
            device,
            device_index=int(index or 0),
            compute_type=COMPUTE_TYPES[runtime.precision],
            inter_threads=replicas,
            intra_threads=max(1, runtime.threads // replicas),
        )
        if device == "cuda":  # CUDA's libraries are not loaded before the first batch
            translator.translate_batch([["."]], [["."]], beam_size=1, max_decoding_length=2)
    return translator


@contextmanager
def one_line_errors(what_failed: str) -> Iterator[None]:
    """For calls into CTranslate2, which fail if a file is damaged, a library missing or the GPU full."""
    try:
        yield
    except (RuntimeError, ValueError) as error:
        cause = " ".join(str(error).split())
        advice = "; CTranslate2 needs CUDA 12's libraries" if "cublas" in cause and "found" in cause else ""
        raise PolysummError(f"{what_failed}: {cause}{advice}") from None
