"""Summarize documents in any language, and score summaries.

example:
  polysumm summarize article.txt -n 2
"""

from collections.abc import Sequence

from polysumm.support.console import run_program

COMMANDS = {
    "summarize": ("polysumm.cli.summarize", "summarize files or standard input"),
    "text": ("polysumm.cli.text", "print the text that is read in a file"),
    "score": ("polysumm.cli.score", "score summaries against references"),
    "export": ("polysumm.cli.export", "turn a checkpoint into a model that runs without fairseq"),
    "positions": ("polysumm.cli.positions", "show where in their documents the oracle's sentences lie"),
    "rank": ("polysumm.cli.rank", "write and read sheets for ranking summaries by hand"),
}


def main(argv: Sequence[str] | None = None) -> int:
    return run_program("polysumm", __doc__, COMMANDS, argv)
