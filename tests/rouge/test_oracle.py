import random

import pytest

from benchmarks.labelling import plain_oracle
from polysumm.readers import read_documents
from polysumm.rouge.oracle import Problem, greedy_oracle, sentence_gains, solve
from polysumm.text.sentences import sentences_of


def test_a_worked_example():
    sentences = ["x y", "d e", "a b c", "a b c"]
    # "d e" has 2 of 5 words and 1 of 4 bigrams; "a b c" has 3 and 2.
    gains = [0, (4 / 7 + 2 / 5) / 2, (6 / 8 + 4 / 6) / 2, (6 / 8 + 4 / 6) / 2]
    assert sentence_gains(sentences, "a b c d e", "en") == pytest.approx(gains)
    assert greedy_oracle(sentences, "a b c d e", "en") == [2, 1]
    assert greedy_oracle(sentences, "a b c d e", "en", limit=1) == [2]


@pytest.mark.parametrize(("sentences", "summary"), [([], "a"), (["a"], ""), (["", "!"], "a"), (["b"], "a")])
def test_nothing_is_chosen_where_nothing_matches(sentences, summary):
    assert greedy_oracle(sentences, summary, "en") == []


def test_any_script():
    assert greedy_oracle(["今天下雨。", "北京欢迎你。"], "欢迎来北京", "zh") == [1]
    assert greedy_oracle(["işik", "IŞIK"], "ışık", "tr") == [1]


def assert_as_plain(problems, limit):
    expected = [
        [plain_oracle(each.sentences, summary, limit) for summary in each.summaries] for each in problems
    ]
    assert [[solution.chosen for solution in own] for own in solve(problems, limit)] == expected


@pytest.mark.parametrize("limit", [1, 3, 6])
def test_equals_a_plain_oracle_on_generated_text(limit):
    rng = random.Random(limit)

    def texts(most):
        vocabulary = ["a", "B", "b", "c", "d", "e", "ß", "ss", "f,", "g", "h", "-"]
        return [" ".join(rng.choices(vocabulary, k=rng.randrange(8))) for _ in range(rng.randrange(most))]

    assert_as_plain([Problem(texts(12), texts(4), "en") for _ in range(1000)], limit)


@pytest.mark.parametrize("name", ["news/en", "news/fr", "headlines/ru"])
def test_equals_a_plain_oracle_on_real_news(corpora, name):
    documents = read_documents([corpora / f"{name}.valid.jsonl.gz"])
    problems = [
        Problem(
            [sentence.text for sentence in sentences_of(each, each.language)], [each.summary], each.language
        )
        for each in documents
    ]
    assert_as_plain(problems, 3)
