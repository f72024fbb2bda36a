"""A frozen encoder's sentence vectors, kept on disk across epochs and runs."""

import hashlib
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from torch import Tensor

from polysumm.extractive.nlssum.encoder import SentenceEncoder
from polysumm.extractive.nlssum.sections import Section

from .vector_store import VectorStore


class VectorCache:
    """Entries are keyed by the encoder's weights and settings and by the tokens, so none can go stale."""

    def __init__(self, path: Path, encoder: SentenceEncoder, exact: bool) -> None:
        """`exact` keeps fp32 vectors apart from those that mixed precision may have made."""
        settings = encoder.settings
        maker = hashlib.sha256(f"{settings.window} {settings.context} {settings.pooling} {exact}".encode())
        for weight in encoder.parameters():
            maker.update(weight.detach().cpu().numpy().data)
        self._store = VectorStore(path, maker.digest(), encoder.width)

    def vectors(
        self, sections: Sequence[Section], encode: Callable[[list[Section]], list[Tensor]]
    ) -> list[Tensor]:
        """For each section, (sentences, width) in half precision; `encode` supplies those not yet kept."""
        texts = [np.concatenate([ids for window in each.windows for ids in window]) for each in sections]
        section_of = {tokens.tobytes(): section for tokens, section in zip(texts, sections, strict=True)}
        return self._store.vectors(texts, lambda new: encode([section_of[each.tobytes()] for each in new]))
