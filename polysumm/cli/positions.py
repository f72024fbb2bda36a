"""Show where the oracle's sentences lie in their documents, for each label set and language.

Reads what `polysumm-preprocess label` wrote. A position runs from 0, the start, to 1, the end.

example:
  polysumm positions en.train.labels.jsonl --plot positions.png
"""

import argparse
import sys
from itertools import chain

from polysumm.cli.arguments import ExpandPatterns
from polysumm.errors import PolysummError
from polysumm.evaluation import tables
from polysumm.evaluation.oracle_positions import Positions, oracle_positions
from polysumm.extractive.labels import read_labelled
from polysumm.support.console import counted


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "labels", nargs="+", action=ExpandPatterns, metavar="LABELS", help="files of label sets"
    )
    parser.add_argument("--plot", metavar="FILE", help="draw the densities, as .png, .svg or .pdf")
    parser.add_argument("--format", choices=tables.FORMATS, default="table", help="default: table")


def run(args: argparse.Namespace) -> None:
    if args.plot:
        from polysumm.evaluation import plots

        with plots.figure_file(args.plot, args.labels) as figure:
            series = _series(args.labels)
            plots.draw_positions(figure, series)
    else:
        series = _series(args.labels)
    rows = [(own.label_set, own.language, int(own.counts.sum()), round(own.mean, 3)) for own in series]
    if args.format == "json":
        keys = ("label_set", "language", "sentences", "mean_position")
        sys.stdout.write(tables.as_json({"positions": [dict(zip(keys, row, strict=True)) for row in rows]}))
    else:
        cells = [
            {"Label set": name, "Language": language, "Sentences": str(count), "Mean position": f"{mean:.3f}"}
            for name, language, count, mean in rows
        ]
        sys.stdout.write(tables.table(cells, [], args.format, labels=2))


def _series(paths: list[str]) -> list[Positions]:
    documents = chain.from_iterable(map(read_labelled, paths))
    if not (series := oracle_positions(counted(documents, None, "Positions"))):
        raise PolysummError(f"{paths[0]}: no sentence is labelled")
    return series
