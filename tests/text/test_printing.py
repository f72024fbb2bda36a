import pytest

from polysumm.text.printing import printed, printed_lines
from polysumm.text.summary import ScoredSentence


def sentence(text, speaker=None):
    return ScoredSentence(0, 0, len(text), 1.0, text, speaker=speaker)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It opened in 1840.[41][42]", "It opened in 1840."),
        ("Trade grew,[3] and the port[4] with it.", "Trade grew, and the port with it."),
        ("Blocks are hashed [2-5], then published [6, 7].", "Blocks are hashed, then published."),
        ("桥于去年关闭[1]。", "桥于去年关闭。"),
        ("It is large.[41]: 12 Most is forest.[1]–[3][a][citation needed]", "It is large. Most is forest."),
        ("The UK[3] grew by 5%[12] then.", "The UK grew by 5% then."),
        ("We compare with [3] and [4].", None),
        ("The score lies within [1, 5], and is in items[1].", None),
        ("取值范围为[1,5]。", None),
        ("As [3] shows, the method is described in [4].", None),
        ("The value a[3] lies within [0, 1].", None),
        ("She said it [the dam] held.", None),
        ("# Seagrass returns", "Seagrass returns"),
        ("# of users rose.", None),
        ("# 1 is the dam.", None),
        ("[1] The dam held.", None),
    ],
)
def test_citation_marks_go_and_other_brackets_stay(text, expected):
    assert printed(sentence(text)) == (expected or text)


def test_a_line_names_its_speaker_where_the_speaker_changes():
    said = [("Ana: We sell.", "Ana"), ("It is\nall for the best.", "Ana"), ("I disagree.", "Ben")]
    lines = printed_lines(sentence(*each) for each in said)
    assert lines == "Ana: We sell.\nIt is all for the best.\nBen: I disagree."


def test_a_name_inside_a_word_is_no_label():
    assert (
        printed_lines([sentence("Billing is slow.", "B"), sentence("A: All right.", "A")])
        == "B: Billing is slow.\nA: All right."
    )
