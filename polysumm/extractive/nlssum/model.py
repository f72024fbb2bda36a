"""A trained NLSSum model at run time, on whichever engine computes its scores."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from typing import Protocol

import numpy as np

from polysumm.encoders.tokenizer import Tokenizer
from polysumm.extractive.nlssum.sections import Section, build_section, section_spans
from polysumm.extractive.nlssum.settings import NetworkSettings
from polysumm.extractive.selection import Ranking, candidate_indices, rank_sentences
from polysumm.extractive.summarizing import SplitDocument


class Engine(Protocol):
    settings: NetworkSettings
    tokenizer: Tokenizer
    # How many sections it can score at once.
    threads: int

    def logits(self, section: Section) -> np.ndarray:
        """(sentences,)"""


class NlsSum:
    """Each section is scored on its own, so a summary never depends on the documents around it."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def rank(self, documents: Iterable[SplitDocument], limit: int | None) -> list[Ranking]:
        settings = self._engine.settings
        pool = ThreadPoolExecutor(self._engine.threads)
        try:
            jobs = []
            for split in documents:
                candidates = candidate_indices(split.texts, settings)
                texts = [split.texts[index] for index in candidates]
                parts = [
                    pool.submit(self._scores, texts, span) for span in section_spans(len(texts), settings)
                ]
                jobs.append((split, candidates, parts))
            rankings = []
            for split, candidates, parts in jobs:
                scores = dict(
                    zip(candidates, chain.from_iterable(part.result() for part in parts), strict=True)
                )
                rankings.append(rank_sentences(split.texts, scores, split.language, settings))
            return rankings
        finally:
            pool.shutdown(cancel_futures=True)  # Ctrl-C need not wait for a whole book

    def _scores(self, sentences: list[str], span: slice) -> list[float]:
        engine = self._engine
        ids = engine.tokenizer.encode(sentences[span])
        logits = engine.logits(build_section(ids, span.start, engine.tokenizer, engine.settings))
        return np.exp(-np.logaddexp(0, -logits.astype(np.float64))).tolist()
