import numpy as np
import pytest

from polysumm.extractive.answers.shared_words import shared_words


def test_a_worked_example(analyzer):
    # " dam" and "dam " are twice in one of three passages, which is half as long again as the average.
    expected = 2 * 2.2 / (2 + 1.2 * (0.8 + 0.2 * 1.5))
    scores = shared_words(["dam on dam", "rain fell", "snow"], "Dam?", analyzer)
    assert scores == pytest.approx([expected, 0, 0])


@pytest.mark.parametrize(
    ("query", "passage", "other"),
    [
        ("What are the fees?", "A fee applies.", "What are these?"),
        ("Urlaub", "Der Erholungsurlaub beträgt 24 Tage.", "Der Lohn bleibt."),
        ("ставка", "Решение о ставке принято.", "Цены растут."),
        ("会议在哪里", "下周的会议改期。", "他会说，也议论。"),
        ("회의는 언제", "회의를 내일 합니다.", "비가 옵니다."),
    ],
)
def test_other_forms_and_compounds_count_for_more_than_common_words(analyzer, query, passage, other):
    assert np.argmax(shared_words([other, passage, "1"], query, analyzer)) == 1
