"""Both networks as one: NLSSum reads the prose beside the word network's states, and corrects its logits."""

from collections.abc import Sequence

import numpy as np

from polysumm.encoders.tokenizer import Tokenizer
from polysumm.extractive.nlssum.ranker import SentenceEngine, section_logits
from polysumm.extractive.nlssum.sections import Section, section_spans
from polysumm.extractive.nlssum.settings import NetworkSettings
from polysumm.extractive.nlssum.windows import pack_windows
from polysumm.extractive.ranking import Budget, Ranking
from polysumm.extractive.split import SplitText
from polysumm.extractive.words.inputs import STATE_WIDTH, WordInput, WordScores
from polysumm.extractive.words.ranker import WordRanker, word_ranking
from polysumm.extractive.words.settings import Weighting, WordSettings

JOINED_WEIGHTING = Weighting(chance=1.0, overlap=0.25, independence=0.1)


def joined_shape(words: WordSettings) -> tuple[int, int]:
    """NLSSum's numbers of signals and of outputs. It corrects a sentence's logit, and its independence."""
    return len(words.feature_names.sentence) + STATE_WIDTH + 1, 2


def word_signals(inputs: WordInput, scores: WordScores) -> np.ndarray:
    """(sentences, signals): what the word network read of each sentence, and what it made of that."""
    return np.column_stack([inputs.sentences, scores.states, scores.sentences / 3])


def joined_sections(
    sentences: Sequence[np.ndarray], signals: np.ndarray, tokenizer: Tokenizer, settings: NetworkSettings
) -> list[Section]:
    """NLSSum's input, from the sentences' token ids."""
    return [
        Section(pack_windows(sentences[span], tokenizer, settings.window), signals[span])
        for span in section_spans(len(sentences), settings)
    ]


class JoinedRanker:
    follows_queries = True

    def __init__(self, words: WordRanker, nlssum: SentenceEngine) -> None:
        self._words, self._nlssum, self.analyzer = words, nlssum, words.analyzer

    def rank(self, texts: Sequence[SplitText], budgets: Sequence[Budget]) -> list[Ranking]:
        return list(map(self._rank, texts, budgets))

    def _rank(self, text: SplitText, budget: Budget) -> Ranking:
        prose, inputs, scores = self._words.score(text, budget)
        tokenizer, settings = self._nlssum.tokenizer, self._nlssum.settings
        sections = joined_sections(
            tokenizer.encode(prose.sentences), word_signals(inputs, scores), tokenizer, settings
        )
        logits, independence = np.concatenate(section_logits(self._nlssum, sections)).T
        scores = scores._replace(
            sentences=scores.sentences + logits, independence=scores.independence + independence
        )
        return word_ranking(prose, scores, JOINED_WEIGHTING)
