"""The linear models that weigh the evidence for an answer. examples/questions/fit.py writes their file."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np

WEIGHTS = Path(__file__).with_name("weights.txt")

# By name, (cases,) or (cases, width).
Features = Mapping[str, np.ndarray]


def weighed(model: str, features: Features) -> np.ndarray:
    """(cases,): the logits."""
    return np.column_stack(list(features.values())) @ np.concatenate(
        [_weights()[model, name] for name in features]
    )


@cache
def _weights() -> dict[tuple[str, str], np.ndarray]:
    lines = map(str.split, WEIGHTS.read_text("utf-8").splitlines())
    return {(model, feature): np.array(values, float) for model, feature, *values in lines}
