"""The part of a text that the word network reads: its prose, with the headings beside it."""

from itertools import groupby
from math import inf

import numpy as np

from polysumm.extractive.fragments import is_finished, prose_indices
from polysumm.extractive.ranking import Budget
from polysumm.extractive.relevance import word_relevance
from polysumm.extractive.split import SplitText
from polysumm.extractive.terms import Terms, WordAnalyzer
from polysumm.text.document import Kind
from polysumm.text.layout import without_label
from polysumm.text.words import UNICODE, words

# A limit in sentences stands for a reference of this many words, plus this share of those sentences' words.
# Written summaries are terser than the text, but even one sentence is to say more than a headline.
_BEYOND_A_HEADLINE, _WRITTEN_SHARE = 14, 0.55


class Prose:
    def __init__(self, text: SplitText, analyzer: WordAnalyzer, budget: Budget) -> None:
        self.budget = budget
        self.text, self.title, self.query = text, text.title, text.query
        # The text's sentences, in an order that does not depend on that of a group's sources.
        self.everything = _in_canonical_order(text)
        is_prose = set(prose_indices(text))
        if _asks_for_a_headline(text, budget):
            is_prose.add(0)
        # The indices in the text of the sentences that are prose. All else here counts among those.
        self.indices: list[int] = []
        # For each, how many headings its source has before it.
        self.sections: list[int] = []
        # For each, the number of the heading above it among `headings`, or -1.
        self.heading_numbers: list[int] = []
        self.headings: list[str] = []
        for _, own in groupby(self.everything, lambda index: text.places[index].source):
            section = 0
            for index in own:
                if index in is_prose:
                    self.indices.append(index)
                    self.sections.append(section)
                    self.heading_numbers.append(len(self.headings) - 1 if section else -1)
                elif text.places[index].kind == Kind.HEADING:
                    self.headings.append(text.sentences[index])
                    section += 1
        self.sentences = [text.sentences[index] for index in self.indices]
        self.places = [text.places[index] for index in self.indices]
        self.terms = Terms(self.sentences, analyzer)
        # (terms,)
        self.in_title = self.terms.counts_in(self.title) > 0
        self.is_finished = np.array([is_finished(sentence) for sentence in self.sentences])
        self.is_turn = np.array([place.kind == Kind.TURN for place in self.places])
        # Where each letter counts as a word, a headline must still look as short as a headline.
        self.word_size = 1 + self.terms.token_traits.is_unspaced.sum() / (len(self.terms.tokens) + 1)
        sentence_words = max(self.terms.lengths.mean(), 1)
        # About how many sentences fit.
        self.summary_sentences = max(min(budget.sentences or inf, (budget.words or inf) / sentence_words), 1)
        self.summary_words = _summary_words(budget, self.terms.lengths.mean())
        # (sentences,) from 0 to 1, where there is a query.
        self.relevance: np.ndarray | None = None
        if text.relevance is not None:
            self.relevance = text.relevance[self.indices]
        elif text.query:
            self.relevance = word_relevance(self.terms, text.query)

    def label_words(self) -> np.ndarray:
        """(sentences,): how many of its first words only name its speaker."""
        counts = np.zeros(len(self.sentences), np.int64)
        if turns := self.is_turn.nonzero()[0].tolist():
            said = [without_label(self.sentences[index], self.places[index].speaker) for index in turns]
            labels = [self.sentences[index].removesuffix(own) for index, own in zip(turns, said, strict=True)]
            counts[turns] = UNICODE.count(labels)
        return counts


def _summary_words(budget: Budget, sentence_words: float) -> float:
    """The length of the reference that the budget stands for."""
    limits = [] if budget.words is None else [budget.words]
    if budget.sentences:
        limits.append(_BEYOND_A_HEADLINE + budget.sentences * _WRITTEN_SHARE * (sentence_words + 1))
    return min(limits)


def _asks_for_a_headline(text: SplitText, budget: Budget) -> bool:
    """Whether the limit is so short that the text's own top heading may be its best summary."""
    if budget.words is None or text.places[0].kind != Kind.HEADING or text.is_group:
        return False
    return budget.words <= 2 * len(words(text.sentences[0]))


def _in_canonical_order(text: SplitText) -> list[int]:
    indices = range(len(text.sentences))
    sources = [list(own) for _, own in groupby(indices, lambda index: text.places[index].source)]
    if len(sources) > 1:
        sources.sort(key=lambda own: [text.sentences[index] for index in own])
    return [index for own in sources for index in own]
