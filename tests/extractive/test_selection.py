import pytest

from polysumm.extractive.fragments import prose_indices
from polysumm.extractive.nlssum.settings import NetworkSettings
from polysumm.extractive.selection import rank_sentences


def order(sentences, scores, language="en", **settings):
    ranking = rank_sentences(sentences, scores, language, NetworkSettings(**settings))
    assert sorted(ranking.order) == list(range(len(sentences)))
    return ranking.order[: ranking.usable]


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


@pytest.mark.parametrize(
    ("sentences", "expected"),
    [
        (["By our reporter", "The council met on Monday to plan the budget.", "Photo: the hall", "---"], [1]),
        (['She said: "We will rebuild it all."', "It cost a million.[12]", "(It was worth it.)"], [0, 1, 2]),
        (["A long standfirst that needs no full stop", "The council met on Monday at noon."], [0, 1]),
        (["本报记者", "图书馆今天延长了开放时间。", "（完）"], [1]),
        (["buy milk and bread", "call the bank", "fix the door"], [0, 1, 2]),
        (["It runs well.", ", above all in town.", "and so on.", "iPhone sales rose."], [0, 3]),
        (["it runs well.", "sales rose.", "They fell later."], [0, 1, 2]),
        (["123", "456"], [0, 1]),
    ],
)
def test_prose(sentences, expected):
    assert prose_indices(sentences) == expected
