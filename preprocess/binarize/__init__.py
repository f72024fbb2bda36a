"""Write the data that fairseq-train reads.

examples:
  polysumm-preprocess binarize nlssum --train train.labels.jsonl --valid valid.labels.jsonl -o data
  polysumm-preprocess binarize multisumm --help
"""

import argparse

from . import multisumm, nlssum


def add_arguments(parser: argparse.ArgumentParser) -> None:
    models = parser.add_subparsers(required=True, metavar="MODEL")
    for name, module in (("nlssum", nlssum), ("multisumm", multisumm)):
        text = module.__doc__ or ""
        model = models.add_parser(
            name, help=text.splitlines()[0], description=text, formatter_class=parser.formatter_class
        )
        model.set_defaults(binarize=module.run)
        module.add_arguments(model)


def run(args: argparse.Namespace) -> None:
    args.binarize(args)
