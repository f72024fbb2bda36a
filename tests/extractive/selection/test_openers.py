import pytest

from polysumm.extractive.selection.openers import points_back


@pytest.mark.parametrize(
    ("sentence", "language", "expected"),
    [
        ("He raised that point.", "en", True),
        ("He llegado tarde.", "es", False),
        ("Help came late.", "en", False),
        ("Sin embargo, llegó tarde.", "es", True),
        ("然而他迟到了。", "zh", True),
    ],
)
def test_first_words_that_point_back(sentence, language, expected):
    assert points_back(sentence, language) == expected
