"""What the paper's transformer and the pointer network have in common: encoders and decoders by language."""

from collections.abc import Iterator
from typing import Any

from fairseq.models import BaseFairseqModel
from torch import Tensor

from polysumm.abstractive.multisumm.description import Architecture


class SharedModel(BaseFairseqModel):
    """Encoder and decoder number i serve the vocabulary's language i; when fully shared, there is one."""

    network: Architecture
    encoders: Any
    decoders: Any
    # What searches with a `pair`, where fairseq's own SequenceGenerator cannot.
    generator_class: Any = None

    def forward(self, sample: dict[str, Any], smoothing: float) -> tuple[Tensor, int]:
        """The summed loss of a batch of MixedDataset, and the number of predicted tokens."""
        raise NotImplementedError

    def pair(self, source_language: int, target_language: int) -> Any:
        """One language's encoder and another's decoder, as a model for fairseq's generators."""
        raise NotImplementedError

    def max_positions(self) -> tuple[int, int]:
        return self.network.max_source_positions, self.network.max_target_positions

    def rows_by_part(self, languages: Tensor) -> Iterator[tuple[int, Tensor]]:
        """Each encoder or decoder that a batch needs, and the rows that it serves."""
        parts = languages % len(self.encoders)
        for part in parts.unique().tolist():
            yield part, (parts == part).nonzero()[:, 0]
