"""Find the sentences that answer a query: by their words alone, or by meaning and a closer reading."""

import logging
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from polysumm.encoders.embedding import Retriever
from polysumm.encoders.reranking import Reranker
from polysumm.extractive.answers.evidence import form_features, match_features
from polysumm.extractive.answers.passages import Passages
from polysumm.extractive.answers.shared_words import shared_words
from polysumm.extractive.answers.subject import focused
from polysumm.extractive.answers.weights import Features, weighed
from polysumm.extractive.ranking import Budget, sigmoid
from polysumm.extractive.split import SplitText
from polysumm.extractive.terms import WordAnalyzer
from polysumm.text.languages import UNDETERMINED, detect_language
from polysumm.text.words import words

logger = logging.getLogger(__name__)

# How many sentences the re-ranker reads, and how many of a very long text the retriever does.
CANDIDATES, MOST_RETRIEVED = 20, 16_000
_TEXTS_REMEMBERED = 8
# Of the query's weight. Less is a match of words such as "the", or of a few letters by chance.
_LEAST_MATCH = 0.05
# In words.
_ENOUGH_TO_TELL_THE_LANGUAGE = 4


class Findings(NamedTuple):
    # The sentences that may answer, best first, without repeats.
    order: list[int]
    # (sentences,): the chance that each is the answer, if any is.
    chances: np.ndarray
    # (sentences,): how well each matches the query by itself.
    matches: np.ndarray
    is_answered: bool
    # The chance that the query asks for a summary; None if the search cannot tell.
    breadth: float | None = None


class WordSearch:
    def __init__(self, analyzer: WordAnalyzer) -> None:
        self._analyzer, self._has_warned = analyzer, False

    def features(self, passages: Passages, query: str) -> Features:
        by_words = shared_words(passages.alone, query, self._analyzer)
        return {**form_features(passages), **match_features("words", by_words, passages)}

    def find(self, passages: Passages, query: str) -> Findings:
        features = self.features(passages, query)
        logits = weighed("words", features)
        is_matched = bool(features["words"].max() >= _LEAST_MATCH)
        # That another language has other words says nothing of what the text is about.
        is_foreign = _is_in_another_language(query, passages.text)
        is_answered = is_matched or is_foreign
        if (is_foreign or not is_matched) and not self._has_warned:
            self._has_warned = True
            logger.warning("fast matches a query by its words; the default model also matches it by meaning")
        return Findings(passages.best_first(logits), _softmax(logits), features["words"], is_answered)

    def focused(self, text: SplitText, query: str, findings: Findings, budget: Budget) -> SplitText:
        """The text for a summary: as it is, since the ranker matches the query's words itself."""
        return text


class Retrieval(NamedTuple):
    features: Features
    # (width,), and (sentences,).
    query_vector: np.ndarray
    cosines: np.ndarray


class MeaningSearch:
    def __init__(self, analyzer: WordAnalyzer, threads: int) -> None:
        self._analyzer, self._words = analyzer, WordSearch(analyzer)
        self._retriever, self._reranker = Retriever(threads), Reranker(threads)
        self._vectors = lru_cache(_TEXTS_REMEMBERED)(self._retriever.vectors)

    def find(self, passages: Passages, query: str) -> Findings:
        retrieval = self.retrieve(passages, query)
        retrieved = passages.best_first(weighed("retrieval", retrieval.features))
        candidates = np.array(retrieved[:CANDIDATES])
        features = self.read(passages, query, retrieval, candidates)
        logits = weighed("reranking", features)
        chances = np.zeros(len(passages.alone))
        chances[candidates] = _softmax(logits)
        order = candidates[np.argsort(-logits, kind="stable")].tolist() + retrieved[CANDIDATES:]
        asked = query_features(retrieval.query_vector[None])
        is_general = weighed("general", asked).item() > 0  # any text answers "What is it about?"
        is_unanswered = weighed("unanswered", answered_features(retrieval, candidates, logits)).item() > 0
        breadth = sigmoid(weighed("broad", asked)).item()
        return Findings(
            order, chances, retrieval.features["meaning"], is_general or not is_unanswered, breadth
        )

    def focused(self, text: SplitText, query: str, findings: Findings, budget: Budget) -> SplitText:
        return focused(text, query, findings.matches, self._analyzer, budget)

    def retrieve(self, passages: Passages, query: str) -> Retrieval:
        by_words = self._words.features(passages, query)
        (query_vector,) = self._retriever.vectors([query])
        read = self._shortlist(passages, query, by_words["words"])
        own = self._vectors(tuple(passages.alone[index] for index in read)) @ query_vector
        cosines = np.full(len(passages.alone), own.min())
        cosines[read] = own
        by_meaning = match_features("meaning", (cosines - own.mean()) / (own.std() + 0.01), passages)
        return Retrieval({**by_words, **by_meaning}, query_vector, cosines)

    def read(self, passages: Passages, query: str, retrieval: Retrieval, candidates: np.ndarray) -> Features:
        sentences = [passages.alone[index] for index in candidates]
        states = self._reranker.states(query, sentences, list(map(passages.context, candidates.tolist())))
        return {
            "bias": np.ones(len(candidates)),
            **{name: values[candidates] for name, values in retrieval.features.items()},
            "read_alone": states[:, 0],
            "read_in_context": states[:, 1],
        }

    def _shortlist(self, passages: Passages, query: str, by_words: np.ndarray) -> list[int]:
        if len(by_words) <= MOST_RETRIEVED:
            return list(range(len(by_words)))
        likeness = self._retriever.word_likeness(query, passages.alone)
        return sorted(passages.best_first(by_words + likeness)[:MOST_RETRIEVED])


def answered_features(retrieval: Retrieval, candidates: np.ndarray, logits: np.ndarray) -> Features:
    """One case. `logits` are the re-ranking's, (candidates,)."""
    return {
        "bias": np.ones(1),
        "words": retrieval.features["words"].max(keepdims=True),
        "cosine": retrieval.cosines.max(keepdims=True),
        "cosine_of_answer": retrieval.cosines[candidates[[logits.argmax()]]],
        "logit": logits.max(keepdims=True),
    }


def query_features(vectors: np.ndarray) -> Features:
    """`vectors` is (queries, width)."""
    return {"bias": np.ones(len(vectors)), "vector": vectors}


def _is_in_another_language(query: str, text: SplitText) -> bool:
    can_tell = len(words(query)) >= _ENOUGH_TO_TELL_THE_LANGUAGE
    return can_tell and detect_language(query) not in {*text.languages, UNDETERMINED}


def _softmax(logits: np.ndarray) -> np.ndarray:
    odds = np.exp(logits - logits.max())
    return odds / odds.sum()
