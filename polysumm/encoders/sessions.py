"""ONNX Runtime sessions that really run on the device that was asked for."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import onnxruntime
from onnxruntime.capi import onnxruntime_pybind11_state as errors
from safetensors import SafetensorError

from polysumm.errors import PolysummError

_PROVIDERS = {"cpu": "CPUExecutionProvider", "cuda": "CUDAExecutionProvider"}
_ERRORS, _FATAL_ERRORS = 3, 4
_DAMAGE = ValueError, EOFError, SafetensorError, errors.Fail, errors.InvalidProtobuf, errors.NoSuchFile


def require_device(device: str) -> None:
    """A quick check, for callers that have slow work to do before they can open a session."""
    if _PROVIDERS[device] not in onnxruntime.get_available_providers():
        raise PolysummError("--device cuda needs a GPU, and onnxruntime-gpu in place of onnxruntime")


def open_session(
    graph: Path | bytes, device: str = "cpu", keep_memory: bool = True
) -> onnxruntime.InferenceSession:
    """A session with one thread: callers run several inputs side by side instead.

    With `keep_memory` it holds on to all that it ever needed, which pays where inputs are alike in size.
    """
    require_device(device)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False  # it would keep a plan for each length of input
    options.enable_cpu_mem_arena = keep_memory
    options.log_severity_level = _ERRORS
    if device == "cuda":
        return _gpu_session(graph, options)
    slower = ["SkipLayerNormFusion"]  # than the two steps that it replaces
    return onnxruntime.InferenceSession(graph, options, [_PROVIDERS[device]], disabled_optimizers=slower)


@contextmanager
def naming_damage(directory: Path) -> Iterator[None]:
    """For opening the graphs and tables in a model's folder."""
    try:
        yield
    except PolysummError:
        raise
    except _DAMAGE as error:
        cause = str(error).splitlines()[0]
        raise PolysummError(f"{directory}: a damaged model ({cause}); delete it and make it again") from None


def _gpu_session(graph: Path | bytes, options: onnxruntime.SessionOptions) -> onnxruntime.InferenceSession:
    onnxruntime.set_default_logger_severity(_FATAL_ERRORS)  # it logs a paragraph for each missing library
    try:
        # With its fallback, it would print to standard output and go on with the CPU.
        session = onnxruntime.InferenceSession(graph, options, [_PROVIDERS["cuda"]], enable_fallback=False)
    except RuntimeError as error:
        cause = " ".join(str(error).split())
        raise PolysummError(f"--device cuda: ONNX Runtime cannot use the GPU: {cause}") from None
    # If it cannot load CUDA's libraries, it takes the CPU all the same.
    if _PROVIDERS["cuda"] not in session.get_providers():
        raise PolysummError(
            "--device cuda: ONNX Runtime cannot use the GPU; "
            "install the versions of CUDA and cuDNN that your onnxruntime-gpu was built for"
        )
    return session
