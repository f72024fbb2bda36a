import pickle

import pytest

from polysumm import PolysummError
from polysumm.text.document import Document
from polysumm.text.summary import Original, OutlineEntry, ScoredSentence, Summary
from polysumm.translation.summaries import SummaryTranslator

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
