"""A trained NLSSum model at run time, on whichever engine computes its scores."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Protocol, TypeVar

import numpy as np

from polysumm.encoders.tokenizer import Tokenizer
from polysumm.extractive.nlssum.sections import Section, build_section, section_spans
from polysumm.extractive.nlssum.selection import candidate_indices, rank_sentences
from polysumm.extractive.nlssum.settings import NetworkSettings
from polysumm.extractive.nlssum.windows import Window
from polysumm.extractive.ranking import Budget, Ranking
from polysumm.extractive.split import SplitText

Result = TypeVar("Result")


class SentenceEngine(Protocol):
    settings: NetworkSettings
    tokenizer: Tokenizer
    # How many calls it can serve at once.
    threads: int

    def vectors(self, windows: list[Window]) -> np.ndarray:
        """(sentences, width)"""

    def meanings(self, windows: list[Window]) -> np.ndarray:
        """(sentences, width), from all the layers of the published encoder."""

    def logits(self, section: Section) -> np.ndarray:
        """(sentences,)"""


class SectionRanker:
    """The paper's model. Each section is scored on its own, so no summary depends on another document."""

    follows_queries = False

    def __init__(self, engine: SentenceEngine) -> None:
        self._engine = engine

    def rank(self, texts: Sequence[SplitText], budgets: Sequence[Budget]) -> list[Ranking]:
        settings = self._engine.settings
        candidates = [candidate_indices(text, settings) for text in texts]
        sections = [
            ([text.sentences[index] for index in own[span]], span.start)
            for text, own in zip(texts, candidates, strict=True)
            for span in section_spans(len(own), settings)
        ]
        logits = (
            logit for own in side_by_side(self._logits, sections, self._engine.threads) for logit in own
        )
        return [
            rank_sentences(text, {index: next(logits) for index in own}, settings)
            for text, own in zip(texts, candidates, strict=True)
        ]

    def _logits(self, sentences: list[str], offset: int) -> list[float]:
        engine = self._engine
        ids = engine.tokenizer.encode(sentences)
        return engine.logits(build_section(ids, offset, engine.tokenizer, engine.settings)).tolist()


def side_by_side(
    function: Callable[..., Result], arguments: Iterable[tuple[Any, ...]], threads: int
) -> list[Result]:
    if threads == 1:
        return [function(*each) for each in arguments]
    pool = ThreadPoolExecutor(threads)
    try:
        return [job.result() for job in [pool.submit(function, *each) for each in arguments]]
    finally:
        pool.shutdown(cancel_futures=True)  # Ctrl-C need not wait for a whole book
