"""ROUGE in any language, the oracle, and tests of significance."""

from polysumm.rouge.scorer import MEASURES, Pair, Score, score, score_all

__all__ = ["MEASURES", "Pair", "Score", "score", "score_all"]
