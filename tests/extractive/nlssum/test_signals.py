import numpy as np
import pytest

from polysumm.extractive.nlssum.signals import SIGNAL_COUNT, sentence_signals


@pytest.mark.parametrize("sentences", [[[]], [[7]], [[7, 7], [7, 7]], [[1, 2, 3], [], [2, 3, 9]]])
def test_degenerate_sections_have_finite_signals(sentences):
    signals = sentence_signals([np.array(ids, np.int32) for ids in sentences], 0)
    assert signals.shape == (len(sentences), SIGNAL_COUNT)
    assert np.isfinite(signals).all()


def test_signals_do_not_depend_on_which_words_are_used():
    rng = np.random.default_rng(0)
    sentences = [rng.integers(0, 30, rng.integers(3, 12)) for _ in range(9)]
    other_language = rng.permutation(30) + 100_000
    renamed = sentence_signals([other_language[ids] for ids in sentences], 0)
    assert renamed == pytest.approx(sentence_signals(sentences, 0), abs=1e-4)


def test_only_the_documents_first_sentence_is_first():
    sentences = [np.array([1, 2]), np.array([2, 3])]
    assert sentence_signals(sentences, 0)[:, 0].tolist() == [1, 0]
    assert sentence_signals(sentences, 80)[:, 0].tolist() == [0, 0]
