import math

import pytest

from polysumm.extractive.nlssum.blocking import rank_sentences
from polysumm.extractive.nlssum.settings import NetworkSettings
from polysumm.extractive.split import Place, SplitText


def order(sentences, scores, language="en", **settings):
    text = SplitText(sentences, [Place(0)] * len(sentences), [language])
    logits = {index: math.log((score + 1e-9) / (1 - score)) for index, score in scores.items()}
    ranking = rank_sentences(text, logits, NetworkSettings(**settings))
    assert sorted(ranking.order) == list(range(len(sentences)))
    return ranking.order[: ranking.usable]


def test_a_sign_makes_another_sentence():
    assert order(["Sales +5%.", "Sales -5%."], {0: 0.9, 1: 0.8}) == [0, 1]


@pytest.mark.parametrize(("first", "expected"), [(0.4, [0, 1, 2]), (0.2, [1, 2, 0])])
def test_the_lead_prior_settles_only_a_close_call_for_first_place(first, expected):
    assert order(list("abc"), {0: first, 1: 0.6, 2: 0.3}, lead_prior=1) == expected


def test_a_shared_trigram_puts_a_sentence_off_and_a_repeat_rules_it_out():
    sentences = [
        "The old bridge fell.",
        "Nobody crossed THE old bridge.",
        "The old bridge fell!",
        "The old road.",
    ]
    assert order(sentences, {0: 0.9, 1: 0.8, 2: 0.7, 3: 0.1}) == [0, 3, 1]


def test_a_shared_name_does_not_block_in_chinese_but_a_shared_phrase_does():
    sentences = ["图书馆今天延长开放时间。", "学生欢迎延长开放时间。", "图书馆有很多新书。"]
    assert order(sentences, {0: 0.9, 1: 0.8, 2: 0.7}, "zh") == [0, 2, 1]


def test_a_sections_second_best_counts_half():
    scores = dict(enumerate([0.9, 0.8, 0.1, 0.2, 0.5, 0.3]))
    assert order(list("abcdef"), scores, section_sentences=2) == [0, 4, 1, 3, 5, 2]


def test_a_section_of_scraps_waits():
    sentences = ["The trial ran for two years.", "Most patients recovered fully.", "Ibid.", "In press."]
    assert order(sentences, dict(enumerate([0.5, 0.4, 0.6, 0.1])), section_sentences=2) == [0, 1, 2, 3]


def test_ties_go_to_the_earlier_and_other_sentences_come_last():
    assert order(list("abcd"), {1: 0.5, 2: 0.5, 3: 0.0}) == [1, 2, 3, 0]
