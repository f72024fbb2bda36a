"""Where in their documents the oracle's sentences lie (NLSSum, section 5.3)."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from polysumm.extractive.labels import LabelledDocument


@dataclass(frozen=True)
class Positions:
    """One label set in one language. Sentence i of n has the position (i + 0.5) / n."""

    label_set: str
    language: str
    positions: np.ndarray
    counts: np.ndarray

    @property
    def mean(self) -> float:
        return float(np.average(self.positions, weights=self.counts))

    def density(self, grid: np.ndarray) -> np.ndarray:
        """A Gaussian kernel estimate with Scott's bandwidth, mirrored at both ends to lose no mass."""
        spread = np.average((self.positions - self.mean) ** 2, weights=self.counts) ** 0.5
        # Any narrower, and it would show the gaps between one sentence and the next.
        bandwidth = max(spread * self.counts.sum() ** -0.2, 0.03)
        kernels = sum(
            np.exp(-0.5 * ((grid[:, None] - centres) / bandwidth) ** 2)
            for centres in (self.positions, -self.positions, 2 - self.positions)
        )
        return kernels @ self.counts / (self.counts.sum() * bandwidth * (2 * np.pi) ** 0.5)


def oracle_positions(documents: Iterable[LabelledDocument]) -> list[Positions]:
    found: defaultdict[tuple[str, str], Counter[float]] = defaultdict(Counter)
    for document in documents:
        sets = {("Ua", document.language): document.a}
        for language, target in document.targets.items():
            sets |= {("Ub", language): target.b, ("Uc", language): target.c, ("Ud", language): target.d}
        for key, indices in sets.items():
            for index in indices:
                found[key][round((index + 0.5) / len(document.sentences), 3)] += 1
    return [
        Positions(*key, np.array(list(counts)), np.array(list(counts.values())))
        for key, counts in sorted(found.items())
    ]
