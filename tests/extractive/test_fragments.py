import pytest

from polysumm.extractive.fragments import prose_indices
from polysumm.extractive.split import Place, SplitText
from polysumm.text.document import Kind


def prose(sentences, places=None):
    return prose_indices(SplitText(sentences, places or [Place(0)] * len(sentences), ["en"]))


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
        (["So ordered.", "Costs are refused.", "So ordered.", "Appeal dismissed.", "So ordered."], [1, 3]),
        (["Present: Ana Reis, Bo Li, Cem Ak, Di Fox, Ed Orr, Flo Wu.", "The board met on Monday."], [1]),
        (
            ["Ana, Bo, Cem, Di, Ed, and Flo were all fined.", "IT COVERS FIRE, HAIL, ICE, RAIN, SNOW, WIND."],
            [0, 1],
        ),
    ],
)
def test_prose(sentences, expected):
    assert prose(sentences) == expected


@pytest.mark.parametrize("kind", Kind)
def test_only_some_kinds_of_block_are_prose(kind):
    sentences = [
        "The council met on Monday to plan the budget.",
        "The hall was rebuilt in the year after that.",
    ]
    is_prose = kind in (Kind.PARAGRAPH, Kind.LIST_ITEM, Kind.TURN)
    assert prose(sentences, [Place(0), Place(1, kind)]) == [0, 1][: 1 + is_prose]
    assert prose(sentences, [Place(0, kind), Place(1, kind)]) == [0, 1]


def test_a_list_item_needs_no_full_stop_and_a_turn_needs_more_than_its_label():
    sentences = [
        "The board met on Monday and took three decisions.",
        "- Close the Leeds office",
        "Project Manager: Yeah .",
    ]
    assert prose(
        sentences, [Place(0), Place(1, Kind.LIST_ITEM), Place(2, Kind.TURN, 0, "Project Manager")]
    ) == [0, 1]


def test_a_transcribers_notes_do_not_make_a_scrap_long_enough():
    turns = [
        "[laughter] We should close the Leeds office.",
        "[crosstalk] Right, yes. [inaudible 00:12]",
        "{noise} And so {gap} yeah.",
    ]
    assert prose(turns, [Place(number, Kind.TURN) for number in range(3)]) == [0]
