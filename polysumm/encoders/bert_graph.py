"""The layers of a BERT or XLM-R encoder as an ONNX graph, built from its weights without torch."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from onnx import NodeProto, TensorProto, ValueInfoProto, helper, numpy_helper

from polysumm.encoders.weights import PublishedWeights

Weights = PublishedWeights | Mapping[str, np.ndarray]

INPUT = "embedded"
# By model type, the row of the position embeddings that a text's first token has.
FIRST_POSITION = {"bert": 0, "xlm-roberta": 2}
_OPERATOR_SETS = {"": 20, "com.microsoft": 1}
_IR_VERSION = 9


def is_standard(config: Mapping[str, Any]) -> bool:
    """Whether this module can build the encoder."""
    return (
        config.get("model_type") in FIRST_POSITION
        and config.get("hidden_act") == "gelu"
        and config.get("position_embedding_type", "absolute") == "absolute"
    )


def place_embeddings(config: Mapping[str, Any], weights: Weights) -> np.ndarray:
    """(token, width): what is added to the word embeddings of a text, to make the graph's input."""
    positions = weights["embeddings.position_embeddings.weight"][FIRST_POSITION[config["model_type"]] :]
    return positions + weights["embeddings.token_type_embeddings.weight"][0]


def bert_graph(config: Mapping[str, Any], weights: Weights, layers: int) -> bytes:
    """From the sum of a token's embeddings to its state after `layers` layers, both (text, token, width).

    There is no mask, so the texts of one call have to be equally long.
    """
    graph = _Builder(config, weights)
    shape = ["text", "token", config["hidden_size"]]
    inputs = [helper.make_tensor_value_info(INPUT, TensorProto.FLOAT, shape)]
    return graph.serialized(inputs, graph.layers(INPUT, layers))


def pooling_graph(config: Mapping[str, Any], weights: Weights, layers: int) -> bytes:
    """The same from word embeddings alone, to vectors (text, vector, width) that are sums of states.

    It also takes `positions`, (text, token), and each token's share, `pooling`, (text, vector, token).
    """
    graph = _Builder(config, weights)
    inputs = [
        helper.make_tensor_value_info(INPUT, TensorProto.FLOAT, ["text", "token", config["hidden_size"]]),
        helper.make_tensor_value_info("positions", TensorProto.INT64, ["text", "token"]),
        helper.make_tensor_value_info("pooling", TensorProto.FLOAT, ["text", "vector", "token"]),
    ]
    places = graph.node("Gather", place_embeddings(config, weights), "positions")
    states = graph.layers(graph.node("Add", INPUT, places), layers)
    return graph.serialized(inputs, graph.node("MatMul", "pooling", states))


class _Builder:
    """Each method adds nodes, and returns the name of their result. `name` is a module of the encoder."""

    def __init__(self, config: Mapping[str, Any], weights: Weights) -> None:
        self._config, self._weights = config, weights
        self._nodes: list[NodeProto] = []
        self._constants: list[TensorProto] = []

    def layers(self, embedded: str, count: int) -> str:
        states = self.normalized(embedded, "embeddings.LayerNorm")
        for number in range(count):
            layer = f"encoder.layer.{number}"
            attended = self.attention(states, f"{layer}.attention.self")
            states = self.added_to(states, attended, f"{layer}.attention.output")
            inner = self.node("Gelu", self.linear(states, f"{layer}.intermediate.dense"))
            states = self.added_to(states, inner, f"{layer}.output")
        return states

    def attention(self, states: str, name: str) -> str:
        """Without a mask, this operator runs as flash attention on a CPU."""
        parts = [self.linear(states, f"{name}.{part}") for part in ("query", "key", "value")]
        heads = self._config["num_attention_heads"]
        return self.node("MultiHeadAttention", *parts, num_heads=heads, domain="com.microsoft")

    def added_to(self, states: str, update: str, name: str) -> str:
        """How both halves of a layer end: a projection, the residual connection, and a layer norm."""
        total = self.node("Add", states, self.linear(update, f"{name}.dense"))
        return self.normalized(total, f"{name}.LayerNorm")

    def linear(self, states: str, name: str) -> str:
        product = self.node("MatMul", states, self._weights[f"{name}.weight"].T)
        return self.node("Add", product, self._weights[f"{name}.bias"])

    def normalized(self, states: str, name: str) -> str:
        scale, shift = self._weights[f"{name}.weight"], self._weights[f"{name}.bias"]
        epsilon = self._config.get("layer_norm_eps", 1e-12)
        return self.node("LayerNormalization", states, scale, shift, epsilon=epsilon)

    def node(self, operator: str, *inputs: str | np.ndarray, **attributes: Any) -> str:
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        result = f"result{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, names, [result], **attributes))
        return result

    def _constant(self, values: np.ndarray) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(values, name))
        return name

    def serialized(self, inputs: list[ValueInfoProto], output: str) -> bytes:
        shape = ["text", None, self._config["hidden_size"]]
        outputs = [helper.make_tensor_value_info(output, TensorProto.FLOAT, shape)]
        graph = helper.make_graph(self._nodes, "bert", inputs, outputs, self._constants)
        operator_sets = [helper.make_opsetid(*each) for each in _OPERATOR_SETS.items()]
        return helper.make_model(
            graph, opset_imports=operator_sets, ir_version=_IR_VERSION
        ).SerializeToString()
