import numpy as np
import pytest

from polysumm.extractive.answers.subject import focused
from polysumm.extractive.fragments import prose_indices
from polysumm.extractive.ranking import Budget
from polysumm.extractive.split import Place, SplitText
from polysumm.text.document import Kind


@pytest.fixture
def offered(analyzer):
    """What a ranker may take of 60 sentences, of which numbers 20 and 22 match."""

    def offer(kind, budget):
        sentences = [f"This is the sentence that has number {number}." for number in range(60)]
        text = SplitText(sentences, [Place(number, kind) for number in range(60)], ["en"])
        matches = np.where(np.isin(np.arange(60), [20, 22]), 4.0, -0.1)
        return prose_indices(focused(text, "dams", matches, analyzer, budget))

    return offer


def test_only_what_matches_or_stands_near_it_is_offered(offered):
    assert {20, 21, 22} <= set(offered(Kind.PARAGRAPH, Budget(1))) <= set(range(16, 27))


def test_there_is_always_a_choice(offered):
    assert len(offered(Kind.PARAGRAPH, Budget(2))) == len(offered(Kind.PARAGRAPH, Budget(words=16))) == 20


def test_a_conversation_is_kept_whole(offered):
    assert len(offered(Kind.TURN, Budget(1))) == 60
