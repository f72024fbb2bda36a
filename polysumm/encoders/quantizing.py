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
            op_types_to_quantize=["MatMul", "Attention"],
            per_channel=True,
            reduce_range=True,
            weight_type=QuantType.QInt8,
            extra_options={"DefaultTensorType": TensorProto.FLOAT},  # it cannot infer what Attention gives
        )
    finally:
        logging.disable(logging.NOTSET)
