import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster, linkage

from polysumm.extractive.groups.clusters import clusters_of


@pytest.mark.parametrize("least", [0.1, 0.4, 0.8])
def test_the_clusters_are_scipys(least):
    vectors = np.random.default_rng(0).normal(size=(200, 6))
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    labels = fcluster(linkage(vectors, "average", "cosine"), 1 - least, "distance")
    expected = sorted(np.flatnonzero(labels == label).tolist() for label in set(labels))
    assert sorted(map(sorted, clusters_of(vectors @ vectors.T, least))) == expected
