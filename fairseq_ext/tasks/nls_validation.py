"""The summaries of a validation batch, chosen as at run time, and their scores beside Lead's."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from torch import Tensor

from polysumm import rouge
from polysumm.evaluation.equal_length import Ranked, equal_length_scores
from polysumm.extractive.baselines import Lead
from polysumm.extractive.labels import LabelledDocument
from polysumm.extractive.nlssum.blocking import candidate_indices, rank_sentences
from polysumm.extractive.nlssum.settings import NetworkSettings
from polysumm.extractive.ranking import Ranking
from polysumm.extractive.terms import WordAnalyzer
from polysumm.extractive.words.inputs import WordScores
from polysumm.extractive.words.ranker import word_ranking
from polysumm.extractive.words.settings import Weighting

from ..data.word_dataset import prose_of


def blocking_rankings(sample: dict[str, Any], logits: Tensor, settings: NetworkSettings) -> list[Ranking]:
    """`logits` is (sections, sentences)."""
    remaining, rankings = iter(logits[sample["real"]].tolist()), []
    for document in sample["texts"].documents:
        text = document.split_text()
        own = {index: next(remaining) for index in candidate_indices(text, settings)}
        rankings.append(rank_sentences(text, own, settings))
    return rankings


def word_rankings(
    documents: Sequence[LabelledDocument],
    scores: Sequence[WordScores],
    analyzer: WordAnalyzer,
    weighting: Weighting,
) -> list[Ranking]:
    return [
        word_ranking(prose_of(each, analyzer), own, weighting)
        for each, own in zip(documents, scores, strict=True)
    ]


def score_sums(
    documents: Sequence[LabelledDocument], rankings: Sequence[Ranking], sentences: int
) -> dict[str, float]:
    """Sums over the documents. With `sentences` 0, a summary has as many as its reference has lines."""
    leads = Lead().rank([document.split_text() for document in documents], [])
    ours, lead = _sums(documents, rankings, sentences), _sums(documents, leads, sentences)
    return ours | {f"lead_{name}": lead[name] for name in ("rougeLsum", "equal_length")}


def _sums(
    documents: Sequence[LabelledDocument], rankings: Sequence[Ranking], sentences: int
) -> dict[str, float]:
    pairs, ranked = [], []
    for document, ranking in zip(documents, rankings, strict=True):
        count = min(sentences or len(document.summary.splitlines()), ranking.usable)
        summary = "\n".join(document.sentences[index] for index in sorted(ranking.order[:count]))
        pairs.append((summary, document.summary, document.language))
        ranked.append(Ranked(document.sentences, ranking.order, document.summary, document.language))
    sums = dict(zip(rouge.MEASURES, rouge.score_all(pairs)[..., 2].sum(0).tolist(), strict=True))
    return sums | {"equal_length": float(np.sum(equal_length_scores(ranked)))}
