"""The files of an exported NLSSum network.

A thin export has no embedding table, and its encoder graph has no weights. `assemble` makes it whole.
"""

ENCODER = "encoder.onnx"
INT8_ENCODER = "encoder.int8.onnx"
SCORER = "scorer.onnx"
EMBEDDINGS = "embeddings.npy"
# The trained weights under their names in torch, to assemble and to fine-tune from.
WEIGHTS = "weights.safetensors"
