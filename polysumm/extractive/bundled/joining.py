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
from polysumm.extractive.words.inputs import STATE_WIDTH, WordScores
from polysumm.extractive.words.ranker import WordRanker, word_ranking

WORD_SIGNALS = STATE_WIDTH + 1


def joined_sections(
    sentences: Sequence[np.ndarray], scores: WordScores, tokenizer: Tokenizer, settings: NetworkSettings
) -> list[Section]:
    """NLSSum's input, from the token ids of the sentences that `scores` is about."""
    signals = np.column_stack([scores.states, scores.sentences])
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
        prose, scores = self._words.score(text, budget)
        tokenizer = self._nlssum.tokenizer
        sections = joined_sections(
            tokenizer.encode(prose.sentences), scores, tokenizer, self._nlssum.settings
        )
        corrections = np.concatenate(section_logits(self._nlssum, sections))
        return word_ranking(prose, scores._replace(sentences=scores.sentences + corrections))
