"""The percentage of all the summaries' n-grams that their document lacks."""

from collections.abc import Sequence
from typing import Any, ClassVar

import numpy as np

from polysumm.evaluation.examples import Example
from polysumm.evaluation.metrics.base import CorpusMetric
from polysumm.rouge.ngrams import Sorter, batches, ngrams
from polysumm.text.words import UNICODE, localized

_ORDERS = (1, 2, 3)


class Novelty(CorpusMetric):
    option, help = "novelty", "add the share of n-grams that the document lacks"
    titles: ClassVar = {f"novel{n}": f"Novel {n}-grams" for n in _ORDERS}
    needs_text = True

    def figures(self, examples: Sequence[Example], summaries: Sequence[str]) -> dict[str, Any]:
        novel, total = np.zeros((2, len(_ORDERS)))
        for batch in batches(zip(summaries, examples, strict=True), lambda pair: len(pair[1].text)):
            texts: list[str] = []
            for summary, example in batch:
                texts += localized([summary, example.text], example.language)
            words = UNICODE.hash(texts)
            text_of_word = np.arange(len(texts)).repeat(np.diff(words.bounds))
            sorter, in_document = Sorter(text_of_word // 2), text_of_word % 2 == 1
            for index, n in enumerate(_ORDERS):
                hashes, fillers = ngrams(words, n)
                ids, _ = sorter.number(hashes)
                is_novel = np.isin(ids[~in_document], ids[in_document], invert=True)
                summary_fillers = fillers[::2].sum()
                novel[index] += is_novel.sum() - summary_fillers
                total[index] += len(is_novel) - summary_fillers
        shares = 100 * novel / np.maximum(total, 1)
        return dict(zip(self.titles, shares.tolist(), strict=True))

    @staticmethod
    def cell(figure: float) -> str:
        return f"{figure:.1f}%"
