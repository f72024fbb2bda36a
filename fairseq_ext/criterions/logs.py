"""Adding up what the batches of one step logged."""

from typing import Any


def total(logging_outputs: list[dict[str, Any]], key: str) -> float:
    return float(sum(log.get(key, 0) for log in logging_outputs))
