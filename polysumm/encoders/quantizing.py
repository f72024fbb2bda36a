"""An ONNX graph's matrix products in int8."""

import logging
from pathlib import Path

from onnx import TensorProto
from onnxruntime.quantization import QuantType, quantize_dynamic


def quantize(graph: Path, output: Path) -> None:
    logging.disable(logging.WARNING)  # the quantizer gives advice, on the root logger
    try:
        # 7-bit weights, since 8 can overflow on processors without VNNI.
        quantize_dynamic(
            graph,
            output,
            op_types_to_quantize=["MatMul"],
            per_channel=True,
            reduce_range=True,
            weight_type=QuantType.QInt8,
            extra_options={"DefaultTensorType": TensorProto.FLOAT},  # it cannot infer what attention gives
        )
    finally:
        logging.disable(logging.NOTSET)


def write_quantized(graph: bytes, output: Path) -> None:
    """For a graph that is not kept in float32."""
    exact = output.with_suffix(".float32")
    exact.write_bytes(graph)
    quantize(exact, output)
    exact.unlink()
