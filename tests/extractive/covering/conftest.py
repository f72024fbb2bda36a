import pytest

from polysumm.encoders.tokenizer import load_tokenizer
from polysumm.extractive.covering.prose import Prose
from polysumm.extractive.covering.terms import Speller
from polysumm.extractive.ranking import Budget
from polysumm.extractive.split import split_document
from polysumm.models import BUNDLED_MODEL
from polysumm.text.document import Document


@pytest.fixture(scope="session")
def speller():
    return Speller(load_tokenizer(BUNDLED_MODEL))


@pytest.fixture(scope="session")
def prose_of(speller):
    def prose(text, sentences=None, words=None):
        document = text if isinstance(text, Document) else Document("", text, "en")
        return Prose(split_document(document).text, speller, Budget(sentences, words))

    return prose
