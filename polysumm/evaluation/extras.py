"""Measures besides ROUGE: length, novelty, and sacreBLEU's BLEU and chrF."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

import numpy as np

from polysumm.rouge.ngrams import Sorter, batches, ngrams
from polysumm.text.words import UNICODE, localized

NOVELTY_ORDERS = (1, 2, 3)
# sacreBLEU's own tokenizers for Japanese and Korean need MeCab, and it has none for the others.
_BLEU_TOKENIZERS = {"zh": "zh"} | dict.fromkeys(("ja", "th", "lo", "km", "my"), "char")


def novelty(summaries: Sequence[str], documents: Sequence[str], languages: Sequence[str]) -> list[float]:
    """For each of NOVELTY_ORDERS, the percentage of all the summaries' n-grams that their document lacks."""
    novel, total = np.zeros((2, len(NOVELTY_ORDERS)))
    for batch in batches(zip(summaries, documents, languages, strict=True), lambda item: len(item[1])):
        words = UNICODE.hash([text for *pair, language in batch for text in localized(pair, language)])
        text_of_word = np.arange(2 * len(batch)).repeat(np.diff(words.bounds))
        sorter, in_document = Sorter(text_of_word >> 1), text_of_word & 1 == 1
        for index, n in enumerate(NOVELTY_ORDERS):
            hashes, fillers = ngrams(words, n)
            ids, _ = sorter.number(hashes)
            is_novel = np.isin(ids[~in_document], ids[in_document], invert=True)
            novel[index] += is_novel.sum() - fillers[::2].sum()
            total[index] += len(is_novel) - fillers[::2].sum()
    return (100 * novel / np.maximum(total, 1)).tolist()


def sacrebleu_score(
    metric: str, summaries: Sequence[str], references: Sequence[Sequence[str]], language: str
) -> dict[str, Any]:
    """The corpus-level "bleu" or "chrf", with sacreBLEU's signature."""
    from sacrebleu.metrics import BLEU, CHRF

    scorer = CHRF() if metric == "chrf" else BLEU(tokenize=_BLEU_TOKENIZERS.get(language, "13a"), force=True)
    # Its tokenizer would join a line that ends in a hyphen to the next.
    streams = zip_longest(*([text.replace("\n", " ") for text in own] for own in references))
    result = scorer.corpus_score([text.replace("\n", " ") for text in summaries], list(streams))
    return {"score": result.score, "signature": str(scorer.get_signature())}
