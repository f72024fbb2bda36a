"""Score summaries with ROUGE in any language, with 95% intervals and a paired test against the first system.

A system is JSON Lines with `id` and `summary`, text with one summary a line, or what fairseq-generate
printed. Files given the same NAME are one system: its parts, or several runs of it.

examples:
  polysumm score lead.jsonl nlssum.jsonl --references test.jsonl
  polysumm score output.txt --references reference1.txt reference2.txt --language tr --stem
  polysumm score lead.jsonl ours=seed1.jsonl ours=seed2.jsonl --references test.jsonl --bertscore
  polysumm score generate-test.txt --bleu --format json
"""

import argparse
import gc
import sys

from polysumm.errors import PolysummError
from polysumm.evaluation import tables
from polysumm.evaluation.inputs import LIST_MEANINGS, read_evaluation
from polysumm.evaluation.metrics import METRICS
from polysumm.evaluation.report import Resampling, evaluate
from polysumm.evaluation.score_table import score_table
from polysumm.readers import ReadOptions, add_reading_arguments
from polysumm.support.console import positive_int
from polysumm.support.named_paths import named_path

_RESAMPLES = range(100, 1_000_001)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("systems", nargs="+", metavar="[NAME=]SYSTEM", help="summaries; - is standard input")
    parser.add_argument(
        "-r",
        "--references",
        nargs="+",
        action="extend",
        default=[],
        metavar="FILE",
        help="documents with a `summary`, or text files with one reference a line; "
        "default: the references in fairseq-generate's output",
    )
    parser.add_argument(
        "--system-field", metavar="NAME", help="the field with a system's summary (default: summary)"
    )
    parser.add_argument(
        "--reference-list",
        choices=LIST_MEANINGS,
        help="what a list in a reference's `summary` holds: several references, or the sentences of one",
    )
    parser.add_argument("--language", metavar="CODE", help="default: the references' own, or else detected")
    for metric in METRICS:
        metric.add_arguments(parser)
    parser.add_argument(
        "--resamples",
        type=positive_int,
        default=1000,
        metavar="N",
        help="for intervals and tests (default: 1000)",
    )
    parser.add_argument("--seed", type=int, default=0, help="for resampling (default: 0)")
    parser.add_argument("--format", choices=tables.FORMATS, default="table", help="default: table")
    parser.add_argument(
        "--plot", metavar="FILE", help="draw the systems and intervals, as .png, .svg or .pdf"
    )
    add_reading_arguments(parser)


def run(args: argparse.Namespace) -> None:
    if args.resamples not in _RESAMPLES:
        raise PolysummError(f"--resamples must be from {_RESAMPLES[0]} to {_RESAMPLES[-1]:,}")
    if args.seed < 0:
        raise PolysummError("--seed must not be negative")
    if args.plot:
        from polysumm.evaluation import plots

        inputs = [*(named_path(system)[1] for system in args.systems), *args.references]
        with plots.figure_file(args.plot, inputs) as figure:
            report = _report(args)
            plots.draw_systems(figure, report)
    else:
        report = _report(args)
    sys.stdout.write(score_table(report, args.format))


def _report(args: argparse.Namespace) -> dict:
    metrics = [metric for kind in METRICS if (metric := kind.from_args(args))]
    gc.disable()  # the records hold no cycles, and looking for some takes a twentieth of the time
    try:
        examples, systems = read_evaluation(
            args.systems,
            args.references,
            ReadOptions.from_args(args),
            system_field=args.system_field,
            reference_list=args.reference_list,
            language=args.language,
            keep_text=any(metric.needs_text for metric in metrics),
        )
        return evaluate(examples, systems, metrics, Resampling(args.resamples, args.seed))
    finally:
        gc.enable()
