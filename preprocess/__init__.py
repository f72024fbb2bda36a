"""The offline steps between raw documents and fairseq-train."""
