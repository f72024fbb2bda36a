"""The selection alone, on scores that the tests choose."""

import numpy as np
import pytest

from polysumm.extractive.selection.coverage import Coverage
from polysumm.extractive.selection.greedy import Candidates, greedy_ranking
from polysumm.readers.groups import group_of
from polysumm.text.document import Document


def scores_for(prose, reference, dependent=()):
    """Sure of the reference's terms, and that it has each only once."""
    terms = np.full((prose.terms.count, 2), -9.0)
    terms[prose.terms.counts_in(reference) > 0, 0] = 9
    count = len(prose.sentences)
    return Candidates(terms, np.ones(count), np.isin(np.arange(count), dependent))


def order(prose, reference, dependent=()):
    ranking = greedy_ranking(prose, scores_for(prose, reference, dependent))
    assert sorted(ranking.order) == list(range(len(prose.text.sentences)))
    return ranking.order


def test_expected_overlap_on_a_worked_example(prose_of):
    terms = prose_of("Dam dam held. Dam fell.", 1).terms
    chances = np.full((terms.count, 2), 1e-9)
    chances[terms.counts_in("dam") > 0] = 0.8, 0.5
    coverage = Coverage(terms.postings, np.log(chances / (1 - chances)))
    assert coverage.gains() == pytest.approx([0.8 + 0.4, 0.8])
    coverage.take(0)
    assert coverage.gain(1) == pytest.approx(0.2)


def test_what_is_covered_is_not_taken_again(prose_of):
    prose = prose_of("The old dam held firm. Firm, old, the dam. Schools stay shut. Birds sang all day.", 2)
    assert order(prose, "the old dam held firm and schools shut")[:2] == [0, 2]


DEPENDENT = (
    "Birds sang all day. The mayor spoke at noon. He promised a new dam. Rain is due soon. Shops were shut."
)


def test_a_dependent_sentence_comes_with_the_one_before(prose_of):
    assert order(prose_of(DEPENDENT, 2), "promised a new dam", dependent=[2])[:2] == [1, 2]


def test_or_not_at_all_where_there_is_no_room(prose_of):
    assert order(prose_of(DEPENDENT, 1), "promised a new dam, rain", dependent=[2])[0] == 3


LIST = """Leave is earned by every worker:

- after six months of work
- after an illness

Pay goes on meanwhile."""


def test_an_introduction_comes_with_its_whole_list(prose_of):
    assert order(prose_of(LIST, 3), "leave is earned by every worker")[:3] == [1, 2, 0]


def summary(prose, reference):
    return sorted(greedy_ranking(prose, scores_for(prose, reference)).chosen)


def test_or_with_the_item_that_matters_and_neither_comes_alone(prose_of):
    reference = "leave is earned by every worker after an illness"
    assert summary(prose_of(LIST, 2), reference) == [0, 2]
    assert summary(prose_of(LIST, 1), reference) == [3]


def test_a_list_is_weighed_whole_against_other_sentences(prose_of):
    text = "Thanks for coming.\n\nDecisions:\n- Close the factory\n- Cut many jobs\n\nCoffee was served."
    assert summary(prose_of(text, 3), "close the factory, cut many jobs, coffee") == [1, 2, 3]
    assert summary(prose_of(text, 2), "thanks for coming, coffee was served, factory") == [0, 4]


def test_a_clause_without_a_colon_can_introduce_a_list_too(prose_of):
    text = LIST.replace(
        "every worker:",
        "every worker of the firm who is on its books at the start of the year, for each month",
    )
    assert summary(prose_of(text, 1), "leave is earned by every worker") == [3]


def test_a_sentence_that_is_too_long_gives_way_to_one_that_fits(prose_of):
    text = "Above the town the dam held firm all night. The dam held firm. Birds sang all day long."
    prose = prose_of(text, words=6)
    assert summary(prose, "town the dam held firm all night") == [1]
    assert greedy_ranking(prose, scores_for(prose, "above the town")).chosen is None


def test_what_another_source_has_said_in_other_words_is_put_off(prose_of):
    texts = [
        "An earthquake and a tsunami killed 384 people in Palu.",
        "In Palu 384 were killed, by tsunami and by earthquake, officials said. The airport is closed.",
    ]
    prose = prose_of(group_of([Document("", text, "en") for text in texts], ""), 2)
    assert order(prose, f"{texts[0]} officials said, closed")[:2] == [0, 2]


@pytest.mark.parametrize(("words", "expected"), [(8, 0), (40, 1)])
def test_the_top_heading_can_be_chosen_only_as_a_headline(prose_of, words, expected):
    prose = prose_of("# Old dam holds in flood\n\nThe dam above the town held through the rain.", words=words)
    assert order(prose, "old dam holds in flood")[0] == expected


def test_a_group_is_not_filled_up_with_repeats(prose_of):
    texts = [
        "The dam broke on Monday and killed 12 people.",
        "On Monday the dam broke, and it killed 12 people.",
    ]
    prose = prose_of(group_of([Document("", text, "en") for text in texts], ""), 3)
    assert len(summary(prose, texts[0])) == 1


@pytest.mark.parametrize(
    "texts",
    [
        ["I would recommend this pump to a friend.", "I would not recommend this pump to a friend."],
        ["The dam broke on Monday and killed 12 people.", "The dam broke on Monday and killed 31 people."],
        ["我会向朋友推荐这台水泵。", "我不会向朋友推荐这台水泵。"],
    ],
)
def test_a_denial_or_another_number_is_no_repeat(prose_of, texts):
    prose = prose_of(group_of([Document("", text, "en") for text in [*texts, *texts]], ""), 4)
    assert sorted(prose.text.sentences[index] for index in summary(prose, texts[0])) == sorted(texts)


def test_each_of_a_few_sources_gets_a_line_where_there_is_room(prose_of):
    texts = ["Sales rose sharply. Profit doubled too. Debt fell again.", "Rain is due.", "Birds sang loudly."]
    group = group_of([Document("", text, "en") for text in texts], "")
    assert summary(prose_of(group, 3), texts[0])[1:] == [3, 4]
    assert sum(index < 3 for index in summary(prose_of(group, 2), texts[0])) == 1
