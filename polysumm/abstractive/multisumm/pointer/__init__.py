"""The MultiSumm network that can copy from its source, and start from a pretrained encoder."""
