"""The named variants against the packages that they are named for."""

import random
import sys

import numpy as np
import pytest
from rouge import Rouge
from rouge_score.rouge_scorer import RougeScorer

from polysumm import PolysummError, rouge
from polysumm.readers import read_documents
from polysumm.text.sentences import sentences_of
from polysumm.text.words import words

# Few words, so that n-grams repeat and an LCS has many ties.
ENGLISH = "the The a cat cats running runs generously it's 3.5 x_y U.S. - , . ... ’ ½ dying".split()  # noqa: SIM905
OTHER = [*ENGLISH, "Кошка", "İyi", "ΣΟΦΟΣ", "猫", "e\u0301", "é"]
GAPS = [" "] * 12 + ["\n", "\n\n", ". ", " .", "\t", "\u00a0", ""]


def generated(seed, vocabulary, count=150):
    rng = random.Random(seed)

    def text():
        if rng.random() < 0.1:  # one sentence with more words than a machine integer has bits
            return " ".join(rng.choices(vocabulary[:7], k=rng.randint(45, 110)))
        return "".join(rng.choice(vocabulary) + rng.choice(GAPS) for _ in range(rng.randint(0, 40)))

    return [(text(), text()) for _ in range(count)]


def real(path):
    for document in read_documents([path]):
        sentences = sentences_of(document, document.language)
        yield "\n".join(sentence.text for sentence in sentences[:3]), document.summary


def by_rouge_score(pairs, stem=False):
    scorer = RougeScorer(list(rouge.MEASURES), use_stemmer=stem)
    listed = [(summary, [own] if isinstance(own, str) else own) for summary, own in pairs]
    return 100 * np.array([list(scorer.score_multi(own, summary).values()) for summary, own in listed])


def by_rouge(pairs):
    scores = [Rouge().get_scores(summary.lower(), reference.lower())[0] for summary, reference in pairs]
    keys = ("rouge-1", "rouge-2", "rouge-l", "rouge-l")
    return 100 * np.array([[[score[key][part] for part in "prf"] for key in keys] for score in scores])


def assert_equal(pairs, expected, variant, stem=False):
    """Together and one at a time, since few sentences take another path than many."""
    assert expected.mean() > 1
    np.testing.assert_allclose(rouge.score_all(pairs, variant, stem), expected, rtol=0, atol=1e-9)
    alone = [list(rouge.score(*pair, variant=variant, stem=stem).values()) for pair in pairs]
    np.testing.assert_allclose(alone, expected, rtol=0, atol=1e-9)


@pytest.mark.parametrize(("seed", "stem"), [(0, False), (1, False), (2, True)])
def test_rouge_score_on_generated_text(seed, stem):
    pairs = generated(seed, ENGLISH)
    assert_equal(pairs, by_rouge_score(pairs, stem), "rouge-score", stem)


def test_rouge_score_with_several_references():
    pairs = zip(generated(3, ENGLISH), generated(4, ENGLISH), strict=True)
    pairs = [(summary, [first, *more][: 1 + len(first) % 3]) for (summary, first), more in pairs]
    assert_equal(pairs, by_rouge_score(pairs), "rouge-score")


def test_mlsum_folds_no_arabic_as_its_package_folds_none():
    pairs = [("كَتَبَ الطالب \u06a9تاب", "كتب الطالب \u0643تاب")]
    assert_equal(pairs, by_rouge(pairs), "mlsum")


@pytest.mark.parametrize("stem", [False, True])
def test_rouge_score_on_real_news(corpora, stem):
    pairs = [
        pair for pair in real(corpora / "news/en.test.jsonl.gz") if "".join(words(" ".join(pair))).isascii()
    ]
    assert len(pairs) > 350
    assert_equal(pairs, by_rouge_score(pairs, stem), "rouge-score", stem)


@pytest.mark.parametrize("text", ["kış", "Кошка", "猫", "cafe\u0301", "٣"])
def test_rouge_score_refuses_letters_that_it_would_drop(text):
    for pair in ((text, "cat"), ("cat", text)):
        with pytest.raises(PolysummError, match=r"would drop .* default variant, unicode"):
            rouge.score(*pair, variant="rouge-score")


@pytest.mark.parametrize("seed", [0, 1])
def test_mlsum_on_generated_text(seed):
    pairs = [pair for pair in generated(seed, OTHER) if all(text.strip(".").strip() for text in pair)]
    assert_equal(pairs, by_rouge(pairs), "mlsum")


@pytest.mark.parametrize(
    "name", ["news/en", "news/fr", *(f"headlines/{code}" for code in ("de", "es", "ru", "tr"))]
)
def test_mlsum_on_real_news(corpora, name):
    pairs = list(real(corpora / f"{name}.valid.jsonl.gz"))[:100]
    assert_equal(pairs, by_rouge(pairs), "mlsum")


@pytest.mark.parametrize("empty", ["", ".", "..."])
def test_mlsum_scores_what_the_package_finds_empty(empty):
    with pytest.raises(ValueError, match="at least 1 sentence"):
        by_rouge([(empty, "a cat")])
    assert not rouge.score_all([(empty, "a cat. ")], "mlsum").any()


def test_mlsum_scores_a_sentence_that_overflows_the_package():
    pairs = [(" ".join(map(str, range(sys.getrecursionlimit() + 100))), "0 2 1 x")]
    with pytest.raises(RecursionError):
        by_rouge(pairs)
    assert rouge.score(*pairs[0], variant="mlsum")["rougeL"].recall == 50
