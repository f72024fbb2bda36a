import numpy as np
import pytest
from scipy import stats

from polysumm.rouge.significance import bootstrap_means, interval, p_value, swapped_means


def p_values(differences, resamples=1000):
    return p_value(differences.mean(0), swapped_means(differences, resamples, np.random.PCG64(0)))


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
