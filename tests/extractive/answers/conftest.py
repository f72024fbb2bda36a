import pytest

from polysumm import Summarizer


@pytest.fixture(scope="package")
def default():
    return Summarizer.load()


@pytest.fixture(scope="package", params=["default", "fast"])
def summarizer(request):
    return request.getfixturevalue("default") if request.param == "default" else Summarizer.load("fast")
