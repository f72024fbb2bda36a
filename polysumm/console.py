"""What both commands share: dispatch, exits, option types and progress bars."""

import argparse
import logging
import os
import signal
import sys
from collections.abc import Mapping, Sequence
from importlib import import_module
from typing import Any

from polysumm import __version__
from polysumm.errors import PolysummError


def run_program(
    program: str, description: str, commands: Mapping[str, tuple[str, str]], argv: Sequence[str] | None
) -> int:
    """Run one of `commands` (name: module, one-line help) and return the exit status.

    A command's module has `add_arguments(parser)` and `run(args)`; its docstring is its help.
    """
    argv = sys.argv[1:] if argv is None else argv
    logging.basicConfig(format=f"{program}: %(message)s")
    for package in ("polysumm", "polysumm_preprocess"):
        logging.getLogger(package).setLevel(logging.INFO)
    # Unwind on a polite kill too, so that unfinished output is removed.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        args = _parser(program, description, commands, argv).parse_args(argv)
        args.run(args)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    except BrokenPipeError:
        # Python flushes standard output once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (PolysummError, OSError) as error:
        named = isinstance(error, OSError) and error.filename
        message = f"{error.filename}: {error.strerror}" if isinstance(error, OSError) and named else error
        print(f"{program}: error: {message}", file=sys.stderr)
        return 1
    except ModuleNotFoundError as error:
        print(f"{program}: error: this needs {error.name}; install Polysumm's train extra", file=sys.stderr)
        return 1
    return 0


def _parser(
    program: str, description: str, commands: Mapping[str, tuple[str, str]], argv: Sequence[str]
) -> argparse.ArgumentParser:
    layout = argparse.RawDescriptionHelpFormatter
    parser = argparse.ArgumentParser(prog=program, description=description, formatter_class=layout)
    parser.add_argument("--version", action="version", version=f"{program} {__version__}")
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, (module_name, summary) in commands.items():
        command = subparsers.add_parser(name, help=summary, formatter_class=layout)
        if argv and argv[0] == name:  # import only the chosen command
            module = import_module(module_name)
            command.description = module.__doc__
            command.set_defaults(run=module.run)
            module.add_arguments(command)
    return parser


def positive_int(value: str) -> int:
    """An argparse type."""
    if not value.isdecimal() or int(value) < 1:
        raise argparse.ArgumentTypeError(f"{value!r} is not a whole number of at least 1")
    return int(value)


def progress(iterable: Any = None, **options: Any) -> Any:
    """A tqdm bar on standard error, shown only on a terminal and only for work that takes a while."""
    from tqdm import tqdm

    return tqdm(iterable, disable=None, delay=1, leave=False, **options)
