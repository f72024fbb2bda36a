"""A trained NLSSum model at run time, on whichever engine computes its scores."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np

from polysumm.encoders.threads import side_by_side
from polysumm.encoders.tokenizer import Tokenizer
from polysumm.extractive.nlssum.blocking import candidate_indices, rank_sentences
from polysumm.extractive.nlssum.sections import Section, build_section, section_spans
from polysumm.extractive.nlssum.settings import NetworkSettings
from polysumm.extractive.nlssum.windows import Window
from polysumm.extractive.ranking import Budget, Ranking
from polysumm.extractive.split import SplitText
from polysumm.support.parallel import chunks_of


class SentenceEngine(Protocol):
    settings: NetworkSettings
    tokenizer: Tokenizer
    # How many calls it can serve at once, and how many windows `vectors` may be given.
    threads: int
    windows_at_once: int

    def vectors(self, windows: list[Window]) -> np.ndarray:
        """(sentences, width)"""

    def logits(self, vectors: np.ndarray, signals: np.ndarray) -> np.ndarray:
        """(sentences,), from one section's vectors and signals."""


def section_logits(engine: SentenceEngine, sections: Sequence[Section]) -> list[np.ndarray]:
    """(sentences,) for each. A section is scored on its own, so no summary depends on another document."""
    jobs = [list(chunks_of(section.windows, engine.windows_at_once)) for section in sections]
    vectors = side_by_side(engine.vectors, [job for own in jobs for job in own], engine.threads)
    return [
        engine.logits(np.concatenate([next(vectors) for _ in own]), section.signals)
        for section, own in zip(sections, jobs, strict=True)
    ]


class SectionRanker:
    """The paper's model."""

    follows_queries = False

    def __init__(self, engine: SentenceEngine) -> None:
        self._engine = engine

    def rank(self, texts: Sequence[SplitText], budgets: Sequence[Budget]) -> list[Ranking]:
        settings, tokenizer = self._engine.settings, self._engine.tokenizer
        candidates = [candidate_indices(text, settings) for text in texts]
        sections = []
        for text, own in zip(texts, candidates, strict=True):
            ids = tokenizer.encode([text.sentences[index] for index in own])
            for span in section_spans(len(own), settings):
                sections.append(build_section(ids[span], span.start, tokenizer, settings))
        logits = (logit for own in section_logits(self._engine, sections) for logit in own.tolist())
        return [
            rank_sentences(text, {index: next(logits) for index in own}, settings)
            for text, own in zip(texts, candidates, strict=True)
        ]
