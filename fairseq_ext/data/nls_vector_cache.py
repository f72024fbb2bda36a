"""A frozen encoder's sentence vectors, kept on disk across epochs and runs."""

import hashlib
import sqlite3
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from polysumm.extractive.nlssum.encoder import SentenceEncoder
from polysumm.extractive.nlssum.sections import Section


class VectorCache:
    """Entries are keyed by the encoder's weights and settings and by the tokens, so none can go stale."""

    def __init__(self, path: Path, encoder: SentenceEncoder, exact: bool) -> None:
        """`exact` keeps fp32 vectors apart from those that mixed precision may have made."""
        settings = encoder.settings
        self._width = encoder.width
        self._encoder = hashlib.sha256(f"{settings.window} {settings.context} {settings.pooling}".encode())
        self._encoder.update(b"exact" * exact)
        for weight in encoder.parameters():
            self._encoder.update(weight.detach().numpy().data)
        path.parent.mkdir(parents=True, exist_ok=True)
        self._store = sqlite3.connect(path, timeout=600)
        self._store.execute("CREATE TABLE IF NOT EXISTS vectors_v1 (key BLOB PRIMARY KEY, value BLOB)")

    def vectors(
        self, sections: Sequence[Section], encode: Callable[[list[Section]], list[Tensor]]
    ) -> list[Tensor]:
        """For each section, (sentences, width) in half precision; `encode` supplies those not yet kept."""
        keys = [self._key(section) for section in sections]
        query = "SELECT key, value FROM vectors_v1 WHERE key = ?"
        kept = dict(row for key in keys for row in self._store.execute(query, [key]))
        if missing := {key: section for key, section in zip(keys, sections, strict=True) if key not in kept}:
            values = [rows.half().cpu().numpy().tobytes() for rows in encode(list(missing.values()))]
            new = dict(zip(missing, values, strict=True))
            with self._store:
                self._store.executemany("INSERT OR IGNORE INTO vectors_v1 VALUES (?, ?)", new.items())
            kept |= new
        return [
            torch.frombuffer(bytearray(kept[key]), dtype=torch.half).view(-1, self._width) for key in keys
        ]

    def _key(self, section: Section) -> bytes:
        digest = self._encoder.copy()
        digest.update(np.concatenate([ids for window in section.windows for ids in window]).data)
        return digest.digest()
