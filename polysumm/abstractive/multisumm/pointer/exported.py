"""The files of an exported pointer network: JSON, ONNX, NumPy and a tokenizer's, with no pickle."""

# In the folder of each language, or in the shared one. A pretrained start has no embeddings there.
ENCODER = "encoder.onnx"
DECODER = "decoder.onnx"
EMBEDDINGS = "embeddings.npy"

# The folder of the pretrained encoder: its tokenizer, its EMBEDDINGS and these. A thin export lacks it.
PRETRAINED = "pretrained"
LAYERS = "layers.onnx"
LAYERS_INT8 = "layers.int8.onnx"
POSITIONS = "positions.npy"
