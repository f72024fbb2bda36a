"""Vectors that are costly to compute, kept on disk across epochs and runs."""

import hashlib
import sqlite3
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from polysumm.errors import PolysummError


class VectorStore:
    """An entry's key is a digest of `maker`, which names all that computed it, and of its tokens."""

    def __init__(self, path: Path, maker: bytes, width: int) -> None:
        self._maker, self._width = maker, width
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            self._store = sqlite3.connect(path, timeout=600)
            self._store.execute("PRAGMA page_size = 16384")
            self._store.execute("CREATE TABLE IF NOT EXISTS vectors_v1 (key BLOB PRIMARY KEY, value BLOB)")
        except sqlite3.DatabaseError as error:
            raise PolysummError(f"{path}: cannot keep vectors there ({error})") from None

    def vectors(
        self, texts: Sequence[np.ndarray], compute: Callable[[list[np.ndarray]], list[Tensor]]
    ) -> list[Tensor]:
        """For each text, (rows, width) in half precision. `compute` supplies those that are not kept yet."""
        keys = [hashlib.sha256(self._maker + tokens.tobytes()).digest() for tokens in texts]
        query = "SELECT key, value FROM vectors_v1 WHERE key = ?"
        kept = dict(row for key in keys for row in self._store.execute(query, [key]))
        if missing := {key: tokens for key, tokens in zip(keys, texts, strict=True) if key not in kept}:
            for key, rows in zip(missing, compute(list(missing.values())), strict=True):
                kept[key] = rows.half().cpu().numpy().tobytes()
            with self._store:
                new = [(key, kept[key]) for key in missing]
                self._store.executemany("INSERT OR IGNORE INTO vectors_v1 VALUES (?, ?)", new)
        flat = [torch.frombuffer(bytearray(kept[key]), dtype=torch.half) for key in keys]
        return [values.view(-1, self._width) for values in flat]
