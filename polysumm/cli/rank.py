"""Have people rank several systems' summaries without knowing which is which.

`write` makes a sheet, and a key to keep from them. Each person fills in the `rank` column of a copy:
1 for the best summary of a document, equal numbers for ties. `read` adds the sheets up.

examples:
  polysumm rank write lead.jsonl nlssum.jsonl --documents test.jsonl -o sheet.csv --key key.json
  polysumm rank read filled/*.csv --key key.json
"""

import argparse
import sys
from pathlib import Path

from polysumm.cli.arguments import ExpandPatterns
from polysumm.errors import PolysummError
from polysumm.evaluation import tables
from polysumm.evaluation.inputs import read_evaluation
from polysumm.evaluation.ranking import ranking_table, tally
from polysumm.evaluation.sheets import KEY_FORMAT, Key, make_sheet, read_ranks
from polysumm.readers import ReadOptions, add_reading_arguments
from polysumm.support.console import positive_int
from polysumm.support.files import output_file


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION")
    write, read = (
        actions.add_parser(name, help=summary, description=__doc__, formatter_class=parser.formatter_class)
        for name, summary in (("write", "make a blinded sheet and its key"), ("read", "add filled sheets up"))
    )
    write.set_defaults(action=_write)
    write.add_argument("systems", nargs="+", metavar="[NAME=]SYSTEM", help="summaries, as for `score`")
    write.add_argument("--documents", nargs="+", required=True, metavar="FILE", help="what was summarized")
    write.add_argument("--system-field", metavar="NAME", help="as for `score` (default: summary)")
    write.add_argument("-n", type=positive_int, default=20, help="documents to draw (default: 20)")
    write.add_argument("--seed", type=int, default=0, help="for the draw and the order (default: 0)")
    write.add_argument("-o", "--output", required=True, metavar="FILE", help="the sheet, a new CSV file")
    write.add_argument("--key", required=True, metavar="FILE", help="the key, a new JSON file")
    add_reading_arguments(write)

    read.set_defaults(action=_read)
    read.add_argument(
        "sheets",
        nargs="+",
        action=ExpandPatterns,
        metavar="SHEET",
        help="one filled CSV or TSV file for each person",
    )
    read.add_argument("--key", required=True, metavar="FILE", help="the key that `write` made")
    read.add_argument("--format", choices=tables.FORMATS, default="table", help="default: table")


def run(args: argparse.Namespace) -> None:
    args.action(args)


def _write(args: argparse.Namespace) -> None:
    for path in (args.output, args.key):
        if Path(path).is_file():  # it may hold someone's ranks, or be the only key to them
            raise PolysummError(f"{path}: already exists; name a new file")
    if Path(args.output).resolve() == Path(args.key).resolve():
        raise PolysummError(f"{args.key}: the sheet and the key need a file each")
    options = ReadOptions.from_args(args)
    examples, systems = read_evaluation(
        args.systems, args.documents, options, system_field=args.system_field, scoring=False, keep_text=True
    )
    for system in systems:
        if len(system.runs) > 1:
            raise PolysummError(
                f"{system.name}: people rank one run of a system; give each a name of its own"
            )
    if len(systems) < 2:
        raise PolysummError("ranking needs at least two systems")
    sheet, key = make_sheet(examples, systems, args.n, args.seed)
    with output_file(args.output) as sheet_stream, output_file(args.key) as key_stream:
        sheet_stream.write(sheet)
        key_stream.write(tables.as_json(KEY_FORMAT.stamp(vars(key))).encode())


def _read(args: argparse.Namespace) -> None:
    paths = [Path(sheet).resolve() for sheet in args.sheets]
    for sheet, path in zip(args.sheets, paths, strict=True):
        if paths.count(path) > 1:
            raise PolysummError(f"{sheet}: given twice")
    key = Key.read(args.key)
    result = tally(key.systems, [read_ranks(sheet, key) for sheet in args.sheets])
    sys.stdout.write(ranking_table(result, args.format))
