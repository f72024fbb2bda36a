"""The public names for reading documents. The code is in `polysumm.readers`."""

from polysumm.readers import ReadOptions, read_documents

__all__ = ["ReadOptions", "read_documents"]
