"""Arguments that several commands take."""

import argparse


def add_inputs_argument(parser: argparse.ArgumentParser) -> None:
    help_text = "files, folders or web addresses; default: standard input"
    parser.add_argument("inputs", nargs="*", default=["-"], metavar="INPUT", help=help_text)
