"""Worked examples for what the pointer network is given, and for its search."""

from itertools import product
from math import log

import numpy as np
import pytest

from polysumm.abstractive.multisumm.description import TargetStatistics
from polysumm.abstractive.multisumm.pointer.candidates import BLOCKED, OutputVocabulary
from polysumm.abstractive.multisumm.pointer.search import beam_search
from polysumm.abstractive.multisumm.pointer.signals import SIGNALS, WordReader
from polysumm.abstractive.multisumm.vocabulary import EOS, PAD, UNK, Vocabulary

VOCABULARY = Vocabulary("", "", ("de",), ("▁Brück", "▁brück", "e", "en", ",", "▁die", "北京", "大学"))


def tokens(pieces):
    return [*VOCABULARY.tokens_of(pieces.split()), EOS]


def test_words_are_counted_beyond_the_window_whatever_their_case_and_pieces():
    source = tokens("▁die ▁Brück e , ▁die ▁brück e ▁Brück en")
    signals = dict(zip(SIGNALS, WordReader(VOCABULARY).signals(source, window=6).T, strict=True))
    assert signals["starts a word"].tolist() == [1, 1, 0, 0, 1, 0]
    assert signals["ends a word"].tolist() == [1, 0, 1, 0, 1, 0]
    assert signals["is a word's first use"].tolist() == [1, 1, 1, 0, 0, 0]
    assert signals["the word's count"] == pytest.approx([log(2), log(2), log(2), 0, log(2), 0])
    assert signals["its stem's count"][1] == pytest.approx(log(1 + 3))


def test_only_whole_words_of_the_summary_are_selected():
    reader = WordReader(VOCABULARY)
    selected = reader.selected(tokens("▁Brück en , ▁Brück e 北京 大学"), tokens("▁brück e , 大学"))
    assert selected.tolist() == [0, 0, 0, 1, 0, 0, 1, 0]


def test_a_word_that_has_no_space_of_its_own_is_known_from_an_ending():
    window = tokens("▁die , e en ▁Brück e 北京")
    spaceless, in_a_word = WordReader(VOCABULARY).word_edges(window, window)
    assert spaceless.tolist() == [0, 0, 1, 0, 0, 0, 0, 0]
    assert (in_a_word != PAD).tolist() == [True, False, True, True, True, True, False, False]


def test_a_token_has_one_slot_and_a_language_only_its_own_output_vocabulary():
    outputs = OutputVocabulary.of([TargetStatistics([20, 10]), TargetStatistics([30])])
    assert outputs.tokens.tolist() == [0, PAD, EOS, UNK, 10, 20, 30]
    assert outputs.priors[0] == pytest.approx([BLOCKED, BLOCKED, 0, 0, -log(2), 0, BLOCKED])
    _, slots = outputs.candidates(np.array([50, 20, 50, UNK, EOS]))
    assert slots.tolist() == [0, PAD, EOS, PAD, 4, 5, 6, 7, 5, 7, PAD, EOS]


@pytest.mark.parametrize("seed", range(5))
def test_a_beam_wide_enough_for_all_finds_the_best_of_all_sequences(seed):
    table = np.log(np.random.default_rng(seed).dirichlet(np.ones(6), size=6))
    table[:, 0] = -np.inf

    def mean_score(sequence):
        return table[[0, *sequence], [*sequence, EOS]].mean()

    best = max((each for length in (2, 3) for each in product((3, 4, 5), repeat=length)), key=mean_score)
    assert beam_search(lambda chosen, _: table[chosen[:, -1]], 40, shortest=2, longest=3) == list(best)
