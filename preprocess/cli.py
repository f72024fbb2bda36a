"""Prepare training data for NLSSum and MultiSumm.

example:
  polysumm-preprocess label en.train.jsonl -o en.train.labels.jsonl
"""

from collections.abc import Sequence

from polysumm.support.console import run_program

COMMANDS = {
    "translate": ("polysumm_preprocess.translate", "translate documents and summaries, sentence by sentence"),
    "label": ("polysumm_preprocess.label", "choose the oracle sentences: NLSSum's four label sets"),
    "bpe": ("polysumm_preprocess.bpe", "learn one subword vocabulary for all languages"),
    "binarize": ("polysumm_preprocess.binarize", "write the data that fairseq-train reads"),
    "corpus": ("polysumm_preprocess.corpus", "build description-to-title pairs from saved news"),
}


def main(argv: Sequence[str] | None = None) -> int:
    return run_program("polysumm-preprocess", __doc__, COMMANDS, argv)
