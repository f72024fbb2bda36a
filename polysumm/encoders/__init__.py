"""Pretrained encoders, for every model and metric that starts from one: files, tokenizers and ONNX graphs."""
