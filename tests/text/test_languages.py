import pytest

from polysumm.errors import PolysummError
from polysumm.text.document import Document
from polysumm.text.languages import detect_language, language_of, normalize_language


@pytest.mark.parametrize(
    ("code", "expected"),
    [("pt-BR", "pt"), ("ZH_cn", "zh"), (" De ", "de"), ("zho_Hans", "zh"), ("fr_FR.UTF-8", "fr"),
     ("German", "de"), ("hebrew", "he"), ("ceb", "ceb"), ("swe", "sv"), ("fin", "fi"), ("ell", "el"),
     ("aze_Latn", "az"), ("azj_Latn", "az"), ("ger", "de"), ("cmn", "zh"), ("arb", "ar"), ("tgl", "tl"),
     ("und", "und"), ("Swedish", "sv")],
)  # fmt: skip
def test_codes_are_normalized(code, expected):
    assert normalize_language(code) == expected


@pytest.mark.parametrize("code", ["", "e", "12", "not a language", "../en"])
def test_other_strings_are_refused(code):
    with pytest.raises(PolysummError, match="not a language code"):
        normalize_language(code)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The council voted on Tuesday to rebuild the old bridge.", "en"),
        ("Der Stadtrat hat am Dienstag\x00 den Neubau\x9d der Brücke beschlossen.\ud83d", "de"),
        ("Городской совет во вторник решил восстановить старый мост.", "ru"),
        ("市議會週二投票決定重建這座舊橋。", "zh"),
        ("מועצת העיר החליטה ביום שלישי לבנות מחדש את הגשר הישן.", "he"),
        ("12 + 34", "und"),
        ("", "und"),
    ],
)
def test_detection(text, expected):
    assert detect_language(text) == expected


def test_a_foreign_preface_does_not_decide():
    preface = "This book may be copied and given away by anyone who wishes to. " * 30
    assert detect_language(preface + "Il était une fois un roi qui ne voulait pas régner. " * 500) == "fr"


def test_a_stated_language_wins():
    assert language_of(Document("1", "The council voted to rebuild the bridge.", "PT-br")) == "pt"


def test_an_empty_cell_is_no_code():
    with pytest.raises(PolysummError, match="'nan' is not a language code"):
        normalize_language(float("nan"))
