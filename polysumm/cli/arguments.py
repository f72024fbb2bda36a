"""Arguments that several commands take."""

import argparse
from typing import Any

from polysumm.readers.inputs import expanded


class ExpandPatterns(argparse.Action):
    """Patterns are expanded here, so that the check against overwriting an input sees the real files."""

    def __call__(self, parser: Any, namespace: argparse.Namespace, values: Any, option: Any = None) -> None:
        setattr(namespace, self.dest, expanded(values))


def add_inputs_argument(parser: argparse.ArgumentParser) -> None:
    help_text = "files, folders or web addresses; default: standard input"
    parser.add_argument(
        "inputs", nargs="*", action=ExpandPatterns, default=["-"], metavar="INPUT", help=help_text
    )
