import pickle

import pytest

from polysumm import PolysummError
from polysumm.text.document import Document
from polysumm.text.summary import Original, OutlineEntry, ScoredSentence, Summary
from polysumm.translation.summaries import SummaryTranslator
from tests.translation.wrapping import wrap_marian

T5 = SummaryTranslator("google-t5/t5-small")
ENGLISH, GERMAN = Document("1", "The house is small.", "en"), Document("2", "Der Hund bellt.", "de")


def sentence(document, position=0):
    return ScoredSentence(0, 0, len(document.text), 1.0, document.text, position)


def test_line_for_line_with_the_outline_and_the_original():
    text = "The house is small.\n1984"
    entry = OutlineEntry("The garden", 1, 0, 0, 19, ENGLISH.text, (sentence(ENGLISH),))
    empty = OutlineEntry(None, 1, 0, 19, 19, "", ())
    translator = pickle.loads(pickle.dumps(T5))
    (summary,) = translator.translate([Summary(ENGLISH, "en", text, outline=(entry, empty))], "de")
    assert (summary.language, summary.text) == ("de", "Das Haus ist klein.\n1984")
    assert summary.original == Original("en", text)
    assert [(each.heading, each.text) for each in summary.outline] == [
        ("Der Garten", "Das Haus ist klein."),
        (None, ""),
    ]


def test_a_summary_in_that_language_needs_no_model():
    summaries = [Summary(GERMAN, "de", GERMAN.text)]
    assert SummaryTranslator("/no/model").translate(summaries, "de") == summaries


def test_each_sentence_of_a_group_is_in_its_sources_language():
    group = Document("3", f"{GERMAN.text}\n\n{ENGLISH.text}", documents=(GERMAN, ENGLISH))
    mixed = Summary(group, "de", f"{GERMAN.text}\n{ENGLISH.text}", (sentence(GERMAN), sentence(ENGLISH, 1)))
    assert T5.translate([mixed], "de")[0].text == "Der Hund bellt.\nDas Haus ist klein."
    with pytest.raises(PolysummError, match="the text is in de, but the translation model reads en"):
        T5.translate([mixed], "fr")


SIMPLIFIED, TRADITIONAL = "这里的经济发展很快。", "這裡的經濟發展很快。"


def translated(translator, text, language, to):
    (summary,) = translator.translate([Summary(Document("1", text, language), language, text)], to)
    return summary.text, summary.language


@pytest.mark.parametrize(
    ("text", "to", "expected"),
    [
        (SIMPLIFIED, "zh-TW", (TRADITIONAL, "zh-Hant")),
        (SIMPLIFIED, "zh-HK", (TRADITIONAL, "zh-Hant")),
        (TRADITIONAL, "zh-CN", (SIMPLIFIED, "zh")),
        (TRADITIONAL, "zh", (TRADITIONAL, "zh")),
        ("于先生說台灣的經濟發展很快。", "zh-TW", ("于先生說台灣的經濟發展很快。", "zh-Hant")),
    ],
)
def test_chinese_changes_its_script_with_no_model(text, to, expected):
    assert translated(SummaryTranslator("/no/model"), text, "zh", to) == expected


def test_a_model_that_writes_simplified_chinese_gives_traditional(toy_marian, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", wrap_marian(tmp_path, f"cat >/dev/null; echo {SIMPLIFIED}")["PATH"])
    assert translated(SummaryTranslator(str(toy_marian)), "one", "en", "zh-TW") == (TRADITIONAL, "zh-Hant")


def test_a_text_in_the_languages_other_script_is_not_passed_off():
    assert translated(T5, "Kuća je mala.", "sr", "sr-Latn") == ("Kuća je mala.", "sr-Latn")
    with pytest.raises(PolysummError, match="not sr-Latn"):
        translated(T5, "Кућа је мала.", "sr", "sr-Latn")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Inflation stayed < 5% for the whole year.", "Die Inflation blieb < 5% für das ganze Jahr."),
        ("Tickets cost ¥1,500 for adults.", "Tickets kosten ¥1,500 für Erwachsene."),
        ("Mayor Muñoz said it.", "Bürgermeister Muñoz sagte es."),
        ("The fee is 10³.", "Die Gebühr beträgt 10³."),
        ("★ The house is small. 😀", "★ Das Haus ist klein. 😀"),
    ],
)
def test_what_the_vocabulary_lacks_is_carried_over(text, expected):
    assert translated(T5, text, "en", "de") == (expected, "de")


def test_a_sentence_that_would_lose_a_sign_stays_as_it_is_with_a_warning(toy_marian, caplog):
    text, _ = translated(SummaryTranslator(str(toy_marian)), "one ¥5 two\nthree", "en", "de")
    assert text == "one ¥5 two\ndrei"
    assert "1 of 2 sentences stay untranslated, since the model would lose text such as: ¥5" in caplog.text
