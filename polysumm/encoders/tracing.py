"""A torch module as an ONNX graph."""

import logging
import warnings
from typing import Any

import onnx
import torch
from torch.export import Dim


def trace(
    module: torch.nn.Module, inputs: dict[str, torch.Tensor], free_axes: list[tuple[int, ...]]
) -> onnx.ModelProto:
    """`free_axes` lists, for each input, the axes whose size may differ from the example's."""
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"):
        program: Any = torch.onnx.export(
            module,
            tuple(tensor.detach() for tensor in inputs.values()),
            input_names=list(inputs),
            dynamic_shapes=[dict.fromkeys(axes, Dim.DYNAMIC) for axes in free_axes],
            opset_version=20,
            optimize=False,  # it would fold weights and lose their names; ONNX Runtime folds them later
            verbose=False,
        )
    model = program.model_proto
    # The exporter's notes hold paths of this machine.
    graph = model.graph
    for part in (graph, *graph.node, *graph.input, *graph.output, *graph.initializer, *graph.value_info):
        part.ClearField("metadata_props")
    return model
