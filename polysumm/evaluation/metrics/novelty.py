"""The percentage of all the summaries' n-grams that their document lacks."""

from collections.abc import Sequence
from typing import Any, ClassVar

import numpy as np

from polysumm.evaluation.examples import GoldExample
from polysumm.evaluation.metrics.base import CorpusMetric
from polysumm.rouge.ngrams import Sorter, batches, ngrams
from polysumm.text.words import UNICODE, localized

_ORDERS = (1, 2, 3)


class Novelty(CorpusMetric):
    option, help = "novelty", "add the share of n-grams that the document lacks"
    titles: ClassVar = {f"novel{n}": f"Novel {n}-grams" for n in _ORDERS}
    needs_text = True

    def figures(self, examples: Sequence[GoldExample], summaries: Sequence[str]) -> dict[str, Any]:
        copied, total = np.zeros((2, len(_ORDERS)))
        for batch in batches(zip(summaries, examples, strict=True), lambda pair: len(pair[1].text)):
            texts: list[str] = []
            for summary, example in batch:
                texts += localized([summary, example.text], example.language)
            words = UNICODE.hash(texts)
            lengths = np.diff(words.bounds)
            # A word's tag is the number of its text, so the summaries' tags are even.
            sorter = Sorter(np.full(len(batch), 2), lengths)
            for index, n in enumerate(_ORDERS):
                hashes, fillers = ngrams(words, n)
                _, tags, is_first = sorter.repeated(hashes)
                ids, in_document = is_first.cumsum(), tags % 2 == 1
                copied[index] += np.isin(ids[~in_document], ids[in_document]).sum()
                total[index] += (lengths - fillers)[::2].sum()
        shares = 100 * (total - copied) / np.maximum(total, 1)
        return dict(zip(self.titles, shares.tolist(), strict=True))

    @staticmethod
    def cell(figure: float) -> str:
        return f"{figure:.1f}%"
