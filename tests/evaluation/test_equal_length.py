import pytest

from polysumm.evaluation.equal_length import Ranked, equal_length_scores, nearest_summary

SENTENCES = ["a b c", "d e", "f g h i j k"]


@pytest.mark.parametrize(
    ("order", "reference", "expected"),
    [
        ([1, 0, 2], "x x x x", "a b c\nd e"),
        ([1, 0, 2], "x x x", "d e"),
        ([0, 1, 2], "x x x x", "a b c"),
        ([2, 1, 0], "x", "f g h i j k"),
    ],
)
def test_the_nearest_length_is_taken(order, reference, expected):
    assert nearest_summary(Ranked(SENTENCES, order, reference, "en")) == expected


def test_worked_example():
    # "a b c" against "a b x": 2 of 3 words, and 1 of 2 pairs.
    (score,) = equal_length_scores([Ranked(SENTENCES, [0, 1, 2], "a b x", "en")])
    assert score == pytest.approx(100 * (2 / 3 + 1 / 2) / 2)
