import pytest

from polysumm import Summarizer


@pytest.fixture(scope="session")
def default():
    return Summarizer.load()
