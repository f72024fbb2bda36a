"""What every extractive model does alike."""

import pytest

from polysumm import Summarizer
from polysumm.text.document import Block, Document, Kind
from polysumm.text.words import words


@pytest.mark.parametrize("model", ["lead", "oracle", "fast"])
def test_what_was_only_added_to_a_text_is_never_filler(model):
    blocks = Block(0, 31, Kind.NOTICE), Block(32, 60), Block(61, 80, Kind.SIGNATURE)
    text = "This mail came from outside us.\nThe ferry stops in November.\nKind regards, Sales"
    document = Document("", text, "en", summary=text, blocks=blocks)
    assert Summarizer.load(model).summarize(document, 99) == "The ferry stops in November."


def test_a_list_keeps_the_heading_that_introduces_it():
    text = "# Don't\n\n- Pour acid down the sink.\n- Leave the burner on.\n"
    fast = Summarizer.load("fast")
    assert fast.summarize(text, 2) != fast.summarize(text.replace("Don't", "Do"), 2)
    assert fast.summarize(text, 1) in ("Don't: Pour acid down the sink.", "Don't: Leave the burner on.")
    assert len(words(fast.summarize(text, words=10))) <= 10


def test_speech_is_printed_fluently_and_its_text_stays_exact():
    text = "Ana: Um , we {vocalsound} close the the Leeds office .\nBen: Right .\nAna: Okay .\nBen: Good ."
    (summary,) = Summarizer.load("fast").summarize_all([text], 1, language="en")
    assert summary.text == "Ana: We close the Leeds office."
    assert summary.sentences[0].text == text.partition("\n")[0]
