"""Both networks as one: NLSSum reads the prose beside the word network's states, and corrects its logits."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from polysumm.encoders.tokenizer import Tokenizer
from polysumm.extractive.nlssum.ranker import SentenceEngine, section_logits
from polysumm.extractive.nlssum.sections import Section, section_spans
from polysumm.extractive.nlssum.settings import NetworkSettings
from polysumm.extractive.nlssum.windows import pack_windows
from polysumm.extractive.ranking import Budget, Ranking
from polysumm.extractive.split import SplitText
from polysumm.extractive.words.inputs import STATE_WIDTH, WordInput, WordScores
from polysumm.extractive.words.ranker import Scored, WordRanker, word_ranking
from polysumm.extractive.words.settings import Weighting, WordSettings
from polysumm.support.parallel import chunks_of

JOINED_WEIGHTING = Weighting(chance=1.0, overlap=0.25)
# Of a longer text the encoder reads about this many words, a few sentences from each stretch.
_MOST_WORDS_READ, _READ_FROM_A_STRETCH = 32_000, 8
# Taken off the logit of a sentence that it did not read.
_UNREAD_PENALTY = 2
# Enough short texts to keep every thread busy.
_TEXTS_AT_ONCE = 32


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
        rankings = []
        for batch in chunks_of(map(self._words.score, texts, budgets), _TEXTS_AT_ONCE):
            rankings += map(self._ranking, batch, self._corrections(batch))
        return rankings

    def _corrections(self, batch: list[Scored]) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """For each text, the sentences that NLSSum reads, and its two outputs for each of them."""
        tokenizer, settings = self._nlssum.tokenizer, self._nlssum.settings
        read = [sentences_to_read(prose.terms.lengths, scores.key) for prose, _, scores in batch]
        sections = []
        for (prose, inputs, scores), indices in zip(batch, read, strict=True):
            ids = tokenizer.encode([prose.sentences[index] for index in indices])
            sections.append(joined_sections(ids, word_signals(inputs, scores)[indices], tokenizer, settings))
        outputs = iter(section_logits(self._nlssum, [section for own in sections for section in own]))
        for indices, own in zip(read, sections, strict=True):
            yield indices, np.concatenate([next(outputs) for _ in own])

    def _ranking(self, scored: Scored, corrections: tuple[np.ndarray, np.ndarray]) -> Ranking:
        prose, _, scores = scored
        read, outputs = corrections
        key, independence = scores.key - _UNREAD_PENALTY, scores.independence.copy()
        key[read] = scores.key[read] + outputs[:, 0]
        independence[read] += outputs[:, 1]
        return word_ranking(prose, scores._replace(key=key, independence=independence), JOINED_WEIGHTING)


def sentences_to_read(lengths: np.ndarray, logits: np.ndarray) -> np.ndarray:
    """Indices in order: all, or of a book the best of each stretch. Both arguments are (sentences,)."""
    indices = np.arange(len(lengths))
    share = _MOST_WORDS_READ / max(lengths.sum(), 1)
    if share >= 1:
        return indices
    stretches = np.array_split(indices, math.ceil(len(indices) * share / _READ_FROM_A_STRETCH))
    best = [own[np.argsort(-logits[own], kind="stable")[: math.ceil(len(own) * share)]] for own in stretches]
    return np.sort(np.concatenate(best))
