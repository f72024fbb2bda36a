from dataclasses import replace

from polysumm.abstractive.window import Window
from polysumm.extractive.baselines import Lead
from polysumm.extractive.summarizing import Extractor
from polysumm.request import Request
from polysumm.text.document import Block, Document, Kind

SENTENCES = [f"This is sentence number {number}." for number in range(9)]
DOCUMENT = Document("1", " ".join(SENTENCES), "en")


class LastFirst:
    def summarize(self, documents, request):
        summaries = Extractor(Lead()).summarize(documents, Request())
        return [replace(each, sentences=each.ranking, ranking=each.ranking[::-1]) for each in summaries]


def window(size, extractor=LastFirst):
    return Window(size, lambda text: len(text.split()), extractor)


def test_a_document_that_fits_is_read_whole_as_one_line_with_no_extractive_model():
    wrapped = Document("1", "The first line is\r\nwrapped.\n\nA  second paragraph.")
    assert window(8, None).fill([wrapped], Request()) == ["The first line is wrapped. A second paragraph."]


def test_a_signature_is_not_read_unless_there_is_nothing_else():
    signed = Document("1", "It rained.\n\nAnn, Sales", blocks=(Block(0, 10), Block(12, 22, Kind.SIGNATURE)))
    alone = Document("2", "Ann, Sales", blocks=(Block(0, 10, Kind.SIGNATURE),))
    assert window(8, None).fill([signed, alone], Request()) == ["It rained.", "Ann, Sales"]


def test_a_longer_one_gives_its_best_sentences_in_their_own_order():
    short = Document("2", "It fits.")
    assert window(14).fill([short, DOCUMENT], Request()) == ["It fits.", " ".join(SENTENCES[-2:])]


def test_one_sentence_is_given_even_if_it_does_not_fit():
    assert window(4).fill([DOCUMENT], Request()) == [SENTENCES[-1]]


def test_a_query_leaves_out_most_of_a_document_that_would_fit():
    (text,) = window(100).fill([DOCUMENT], Request(query="numbers"))
    assert text == " ".join(SENTENCES[:-5:-1])
