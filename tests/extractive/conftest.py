import pytest

from polysumm.encoders.tokenizer import load_tokenizer
from polysumm.extractive.prose import Prose
from polysumm.extractive.ranking import Budget
from polysumm.extractive.split import split_document
from polysumm.extractive.terms import WordAnalyzer
from polysumm.models import BUNDLED_MODEL
from polysumm.text.document import Document


@pytest.fixture(scope="session")
def analyzer():
    return WordAnalyzer(load_tokenizer(BUNDLED_MODEL))


@pytest.fixture(scope="session")
def prose_of(analyzer):
    def prose(text, sentences=None, words=None):
        document = text if isinstance(text, Document) else Document("", text, "en")
        return Prose(split_document(document).text, analyzer, Budget(sentences, words))

    return prose
