"""Lead and the oracle, as models."""

from collections.abc import Iterable

from polysumm.errors import PolysummError
from polysumm.extractive.selection import Ranking
from polysumm.extractive.summarizing import SplitDocument
from polysumm.rouge.oracle import greedy_oracle, sentence_gains


class Lead:
    def rank(self, documents: Iterable[SplitDocument], limit: int | None) -> list[Ranking]:
        counts = [len(document.sentences) for document in documents]
        return [Ranking([1 / (1 + i) for i in range(count)], list(range(count)), count) for count in counts]


class Oracle:
    """Reads the reference summary. It stops short of `limit` when no sentence would raise ROUGE."""

    def rank(self, documents: Iterable[SplitDocument], limit: int | None) -> list[Ranking]:
        return [self._rank(split, limit) for split in documents]

    def _rank(self, split: SplitDocument, limit: int | None) -> Ranking:
        reference, texts = split.document.summary, split.texts
        if not reference:
            raise PolysummError(f"{split.document.origin}: the oracle needs the document's summary")
        gains = sentence_gains(texts, reference, split.language)
        chosen = greedy_oracle(texts, reference, split.language, limit or len(texts)) or [0]
        others = sorted(set(range(len(texts))) - set(chosen), key=lambda index: (-gains[index], index))
        return Ranking(gains, chosen + others, len(chosen))
