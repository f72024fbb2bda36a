import numpy as np
import pytest
from scipy import stats

from polysumm.evaluation.inputs import Example, System
from polysumm.evaluation.report import Settings, evaluate
from polysumm.rouge.significance import bootstrap_means, interval, p_value, swapped_means


def p_values(differences, resamples=1000):
    return p_value(differences.mean(0), swapped_means(differences, resamples, np.random.PCG64(0)))


def test_two_equal_systems_differ_about_5_percent_of_the_time():
    """Through the whole report: in each trial, both systems draw their words in the same way."""
    rng = np.random.default_rng(0)

    def texts():
        return [" ".join(rng.choice(list("abcdefgh"), size)) + "\n." for size in rng.integers(4, 20, 24)]

    examples = [
        Example(str(i), [text], "", "", "en", "en" if i < 8 else "de") for i, text in enumerate(texts())
    ]
    rejections = []
    for seed in range(600):
        systems = [System(name, texts(), [""] * 24) for name in "ab"]
        rows = evaluate(examples, systems, Settings(resamples=200, seed=seed))["systems"]
        assert (rows[3]["language"], rows[5]["language"]) == ("de", "mean")
        rejections.append([rows[index]["rougeL"]["p_value"] < 0.05 for index in (3, 5)])
    assert np.mean(rejections, 0) == pytest.approx([0.05, 0.05], abs=0.025)


def test_the_level_holds_for_skewed_scores_and_a_real_gain_is_found():
    first, second = 100 * np.random.default_rng(0).beta(1, 6, (2, 150, 4000))
    assert (p_values(second - first) < 0.05).mean() == pytest.approx(0.05, abs=0.01)
    assert (p_values(second + 6 - first) < 0.05).mean() > 0.95
    assert (p_values(first - first) == 1).all()


def test_the_p_value_agrees_with_an_exact_permutation_test():
    differences = np.random.default_rng(1).normal(0.5, 1, 12)
    exact = stats.permutation_test([differences], np.mean, permutation_type="samples", n_resamples=np.inf)
    assert p_values(differences[:, None], 50_000)[0] == pytest.approx(exact.pvalue, abs=0.004)


@pytest.mark.parametrize("count", [101, 70_001])
def test_the_interval_agrees_with_the_standard_error(count):
    values = np.random.default_rng(0).normal(30, 10, (count, 1))
    [[low, high]] = interval(bootstrap_means(values, 1000, np.random.PCG64(0)))
    error = values.std() / count**0.5
    assert (np.array([low, high]) - values.mean()) / error == pytest.approx([-1.96, 1.96], abs=0.25)


def test_95_percent_of_intervals_hold_the_true_mean():
    values = np.random.default_rng(0).beta(2, 6, (300, 2000))
    low, high = interval(bootstrap_means(values, 1000, np.random.PCG64(0))).T
    assert ((low < 0.25) & (high > 0.25)).mean() == pytest.approx(0.95, abs=0.015)
