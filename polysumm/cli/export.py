"""Turn an NLSSum or MultiSumm checkpoint into a folder of safe formats that runs without fairseq or torch.

example:
  polysumm export checkpoints/checkpoint_best.pt my-model
  polysumm summarize article.txt --model my-model
"""

import argparse
from pathlib import Path

from polysumm.models import export_model
from polysumm.support.files import output_directory
from polysumm.support.manifest import MODEL_MANIFEST


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("checkpoint", type=Path, metavar="CHECKPOINT")
    parser.add_argument("directory", type=Path, metavar="DIRECTORY")
    parser.add_argument(
        "--thin", action="store_true", help="leave out the frozen encoder, to be fetched on first use"
    )


def run(args: argparse.Namespace) -> None:
    from polysumm.support.checkpoints import read_checkpoint

    checkpoint = read_checkpoint(args.checkpoint)
    with output_directory(args.directory, MODEL_MANIFEST, [args.checkpoint]) as draft:
        export_model(checkpoint, draft, args.thin)
