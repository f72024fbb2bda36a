import pytest
from hypothesis import given
from hypothesis import strategies as st

from polysumm.translation.placeholders import masked


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ("It rose by ≥ 2.5%, to ¥ 300.", "It rose by X1, to X2."),
        ("Model X1 costs 20 €.", "Model X1 costs 20 X2."),
        ("“Don’t” take 5–10", """"Don't" take 5-10"""),
        ("≤ 5 left", "X1 left"),
    ],
)
def test_what_a_model_that_knows_only_ascii_gets(line, text):
    assert masked(line, str.isascii).text == text


def test_only_the_rare_character_of_a_chinese_sentence_is_masked():
    assert masked("王燊来了", lambda character: character != "燊").text == "王X1来了"


@pytest.mark.parametrize("translation", ["kostet Euro", "X1 kostet X1", "kostet X12"])
def test_a_placeholder_has_to_come_back_once(translation):
    assert masked("costs ¥5", str.isascii).restored(translation) is None


@given(st.lists(st.text("aX12.,%¥é<^]\\~&|★中", min_size=1, max_size=5), min_size=1, max_size=12))
def test_a_model_that_copies_gives_the_line_back(words):
    line = " ".join(words)
    own = masked(line, "aX12.,%".__contains__)
    assert set(own.text) <= set("aX0123456789.,% ")
    assert own.restored(own.text) == line
