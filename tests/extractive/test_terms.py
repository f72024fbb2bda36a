from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from polysumm.extractive.relevance import bm25, word_relevance
from polysumm.extractive.terms import Terms
from polysumm.extractive.words.inputs import word_input
from polysumm.extractive.words.settings import FEATURES
from polysumm.text.document import Document
from polysumm.text.words import words

TEXTS = st.lists(st.sampled_from(["Dam", "dam", "held", "é", "É", "橋", "7", ",", "-"]), max_size=8).map(
    " ".join
)


def grams(text):
    return Counter([*words(text), *pairwise(words(text))])


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(TEXTS, min_size=1, max_size=4), TEXTS)
def test_entries_and_counts_give_the_overlap_that_rouge_counts(analyzer, sentences, reference):
    terms = Terms(sentences, analyzer)
    counts, entries = terms.counts_in(reference), terms.postings
    overlaps = terms.by_sentence(np.minimum(entries.times, counts[entries.term]))
    assert overlaps.tolist() == [(grams(each) & grams(reference)).total() for each in sentences]


def test_bm25_on_a_worked_example(analyzer):
    terms = Terms(["dam dam held", "rain fell", "rain"], analyzer)
    # One of three sentences has the word, twice, and is half as long again as the average.
    expected = np.log(1 + 2.5 / 1.5) * 2 * 2.2 / (2 + 1.2 * (0.25 + 0.75 * 1.5))
    assert bm25(terms, terms.counts_in("dam")) == pytest.approx([expected, 0, 0])


def test_a_query_matches_other_forms_of_its_words_and_hardly_its_common_ones(analyzer):
    terms = Terms(["It is one of the best.", "An engineer resigned.", "Rain fell."], analyzer)
    assert word_relevance(terms, "What is said of the engineers?").argsort().tolist() == [2, 0, 1]


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(TEXTS.filter(str.strip), min_size=1, max_size=5))
def test_signals_are_finite_whatever_the_text(prose_of, sentences):
    prose = prose_of(Document("", "\n".join(sentences), "en", tuple(sentences)), 3)
    assert all(np.isfinite(array).all() for array in word_input(prose, FEATURES))
