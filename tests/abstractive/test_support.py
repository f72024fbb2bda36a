import pytest

from polysumm.abstractive.support import written_summary
from polysumm.text.document import Document

REPORT = Document(
    "report",
    "The council of Linz met on Monday. It voted to build a bridge over the Danube. "
    "The bridge will cost 1,200.50 euros for each resident of the U.S. quarter. "
    "Mayor Anna Berger said that work would take three years. Austria will pay for 40% of it.",
    "en",
)


def unsupported(sentence, source=REPORT.text, language="en", source_language=None, is_common=None):
    document = Document("1", source, source_language or language)
    (written,) = written_summary(document, sentence, language, is_common=is_common).written
    return written.unsupported


def test_each_sentence_points_to_its_support():
    text = (
        "The council of Linz voted to build a bridge over the Danube. Work would take three years. Cats purr."
    )
    summary = written_summary(REPORT, text, "en")
    assert summary.text.splitlines() == [each.text for each in summary.written]
    assert [[each.index for each in line.support] for line in summary.written] == [[1, 0], [3], []]
    (support,) = summary.written[1].support
    assert support.score == 1
    assert REPORT.text[support.start : support.end] == support.text


def test_a_sentence_without_words_has_no_support():
    assert [each.support for each in written_summary(REPORT, "…", "en").written] == [()]
    assert written_summary(REPORT, "", "en").written == ()


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Mayor Berger of Linz's council gave 3 years and 1200.5 euros to the US quarter.", ()),
        ("The Austrian state pays 40 percent.", ()),
        ("It costs 1,200 euros, and Australia pays 4% in five years.", ("1,200", "Australia", "4", "five")),
        (
            "It was Karl-Heinz Huber, Merkel and NATO that met Anna Schmidt.",
            ("Karl-Heinz Huber", "Merkel", "NATO", "Schmidt"),
        ),
        ('Yesterday she said: "Nobody objects."', ()),
        ("Linz Approves Costly New Bridge", ()),
    ],
)
def test_names_and_numbers_that_the_source_lacks(sentence, expected):
    assert unsupported(sentence) == expected


def test_a_vocabulary_tells_a_name_at_the_start_from_a_common_word():
    is_common = {"residents"}.__contains__
    assert unsupported("Huber will pay.", is_common=is_common) == ("Huber",)
    assert unsupported("Residents will pay.", "Linz will pay.", is_common=is_common) == ()


@pytest.mark.parametrize(
    ("language", "source", "sentence", "expected"),
    [
        ("ru", "Путин прибыл в Москву.", "Встреча с Путиным в Москве и в Казани.", ("Казани",)),
        ("de", "Die Stadt zahlt 1.200 Euro.", "Die Gemeinde zahlt der EU 1 200 Euro.", ("EU",)),
        (
            "ja",
            "トヨタは２０２０年に発表した。",
            "トヨタとホンダが2020年と2021年に発表。",
            ("ホンダ", "2021"),
        ),
        ("ar", "وصل ٢٥ شخصا.", "وصل 25 من 30 شخصا.", ("30",)),
    ],
)
def test_other_languages(language, source, sentence, expected):
    assert unsupported(sentence, source, language) == expected


def test_across_languages_only_numbers_are_checked():
    assert unsupported("He left Moscow in 2019, not 2020.", "Он покинул Москву в 2019 году.", "en", "ru") == (
        "2020",
    )
