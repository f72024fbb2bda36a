from tests.evaluation.conftest import rows, score, write

__all__ = ["rows", "score", "write"]
