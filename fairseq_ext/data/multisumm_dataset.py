"""Examples of several objectives and languages as one fairseq data set."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import torch
from fairseq.data import FairseqDataset, data_utils
from fairseq.data.data_utils import collate_tokens
from torch import Tensor

from polysumm.abstractive.multisumm.vocabulary import EOS, PAD

AddNoise = Callable[[np.ndarray, np.random.Generator], tuple[np.ndarray, np.ndarray]]


@dataclass(frozen=True)
class TokenSequences:
    """Token sequences that end in EOS, each cut to `limit` tokens as it is read."""

    sequences: Any
    full_sizes: np.ndarray
    limit: int | None = None
    # Only so many tokens of a sequence cost time, so no more count towards the size of a batch.
    window: int | None = None

    def __getitem__(self, row: int) -> np.ndarray:
        tokens = self.sequences[row].numpy()
        return np.append(tokens[: self.limit - 1], EOS) if self.limit and len(tokens) > self.limit else tokens

    def sizes(self, rows: np.ndarray) -> np.ndarray:
        return self.full_sizes[rows].clip(max=self.window or self.limit)


@dataclass(frozen=True)
class Stream:
    """The `rows` of one objective in one direction. Languages are indices into the vocabulary's."""

    objective: str
    source_language: int
    target_language: int
    rows: np.ndarray
    sources: TokenSequences
    targets: TokenSequences | None = None
    # Makes the source and the target from one text.
    add_noise: AddNoise | None = None
    # Whether its batches hold no other stream, as generating needs. Others mix an objective's languages.
    own_batches: bool = False


class Example(NamedTuple):
    number: int
    stream: Stream
    source: Tensor
    target: Tensor | None


def tempered_counts(sizes: Sequence[int], temperature: float, total: int) -> list[int]:
    """Share `total` examples in proportion to size ** temperature: 1 keeps the sizes, 0 evens them."""
    weights = np.array(sizes, dtype=float) ** temperature
    return np.round(total * weights / weights.sum()).clip(min=1).astype(int).tolist()


class MixedDataset(FairseqDataset):
    """Draws examples from the streams; without `counts`, each example once, in order.

    `counts` has a row for each epoch, with a number for each stream. Its last row serves all later epochs.
    Draws and noise depend on the seed, the epoch and the index alone, so resuming and sharding repeat them.
    """

    def __init__(self, streams: Sequence[Stream], seed: int, counts: Sequence[Sequence[int]] = ()) -> None:
        self.streams, self.seed, self.counts = streams, seed, counts
        self.epoch = 0
        self.set_epoch(1)

    @property
    def can_reuse_epoch_itr_across_epochs(self) -> bool:
        return not self.counts

    def set_epoch(self, epoch: int) -> None:
        if epoch == self.epoch:
            return
        self.epoch = epoch
        rows = [stream.rows for stream in self.streams]
        if self.counts:
            rng = np.random.default_rng([self.seed, epoch])
            counts = self.counts[min(epoch, len(self.counts)) - 1]
            rows = [np.resize(rng.permutation(own), count) for own, count in zip(rows, counts, strict=True)]
        drawn = list(zip(self.streams, rows, strict=True))
        self.rows = np.concatenate(rows)
        self.stream_numbers = np.repeat(np.arange(len(rows)), list(map(len, rows)))
        self.source_sizes = np.concatenate([stream.sources.sizes(own) for stream, own in drawn])
        self.target_sizes = np.concatenate(
            [(stream.targets or stream.sources).sizes(own) for stream, own in drawn]
        )
        kinds = [
            number if stream.own_batches else stream.objective for number, stream in enumerate(self.streams)
        ]
        self.batch_kinds = np.array([kinds.index(kind) for kind in kinds])[self.stream_numbers]

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, index: int) -> Example:
        stream, row = self.streams[self.stream_numbers[index]], self.rows[index]
        source = stream.sources[row]
        target = stream.targets[row] if stream.targets else None
        if stream.add_noise:
            source, target = stream.add_noise(source, np.random.default_rng([self.seed, self.epoch, index]))
        return Example(
            index, stream, torch.from_numpy(source), None if target is None else torch.from_numpy(target)
        )

    def collater(self, examples: list[Example]) -> dict[str, Any]:
        """Tokens are (batch, length), padded on the right; languages are (batch,)."""
        if not examples:
            return {}
        targets = [example.target for example in examples if example.target is not None]
        return {
            "id": torch.tensor([example.number for example in examples]),
            "objective": examples[0].stream.objective,
            "nsentences": len(examples),
            "net_input": {
                "src_tokens": collate_tokens([example.source for example in examples], PAD),
                "src_lengths": torch.tensor([len(example.source) for example in examples]),
            },
            "target": collate_tokens(targets, PAD) if targets else None,
            "source_languages": torch.tensor([example.stream.source_language for example in examples]),
            "target_languages": torch.tensor([example.stream.target_language for example in examples]),
        }

    def num_tokens(self, index: int) -> int:
        return self.num_tokens_vec(index)

    def num_tokens_vec(self, indices: Any) -> Any:
        return np.maximum(self.source_sizes[indices], self.target_sizes[indices])

    def filter_indices_by_size(self, indices: np.ndarray, max_sizes: Any) -> tuple[np.ndarray, list[int]]:
        """Nothing is skipped: what was too long has been cut."""
        return indices, []

    def ordered_indices(self) -> np.ndarray:
        ties = np.random.default_rng([self.seed, self.epoch]).permutation(len(self))
        return np.lexsort((ties, self.target_sizes, self.source_sizes))

    def batch_by_size(
        self, indices: np.ndarray, max_tokens: int | None = None, **limits: Any
    ) -> list[np.ndarray]:
        """An example of more than `max_tokens`, at which fairseq would stop, is a batch of its own."""
        batches: list[np.ndarray] = []
        for kind in np.unique(self.batch_kinds):
            own = indices[self.batch_kinds[indices] == kind]
            sizes = self.num_tokens_vec(own).astype(np.int64).clip(max=max_tokens)
            whole = data_utils.batch_by_size(own, self.num_tokens, sizes, max_tokens, **limits)
            # fairseq drops a last batch that is no multiple of 8, in validation and testing too.
            rest = own[sum(map(len, whole)) :]
            batches += [*whole, rest] if len(rest) else whole
        return batches
