"""NLSSum: the network, sentence selection, export and run time."""

from pathlib import Path

BUNDLED_MODEL = Path(__file__).parent / "bundled" / "weights"
