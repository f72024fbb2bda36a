"""The public name of MultiSumm's run time."""

from polysumm.abstractive.multisumm.runtime import AbstractiveModel

__all__ = ["AbstractiveModel"]
