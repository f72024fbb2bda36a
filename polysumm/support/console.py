"""What both commands share: dispatch, exits, safe printing, option types and progress bars."""

import argparse
import atexit
import errno
import gc
import io
import logging
import os
import re
import signal
import sys
from collections.abc import Iterable, Mapping, Sequence
from importlib import import_module
from typing import Any, NoReturn, TypeVar

from polysumm import __version__
from polysumm.errors import PolysummError

Item = TypeVar("Item")

# The extra that brings each optional module.
_EXTRAS = {
    **dict.fromkeys(["torch", "transformers"], "convert"),
    **dict.fromkeys(["fairseq", "omegaconf", "hydra", "onnxscript", "tensorboardX"], "train"),
    **dict.fromkeys(["dask", "distributed"], "dask"),
    "pymarian": "marian",
    "pyarrow": "parquet",
    "matplotlib": "plots",
}
# All but the tab and the line feed, and with those that reorder what follows them on the line.
CONTROL_CHARACTER = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
# At Python's own 700, it searches a batch's many sentences for cycles again and again.
OBJECTS_BETWEEN_COLLECTIONS = 50_000


def printable(text: str) -> str:
    """`text` with nothing in it that a terminal would obey, but for tabs and line feeds."""
    if text.isprintable():
        return text
    return CONTROL_CHARACTER.sub(_stand_in, _COLOUR.sub("", text))


def printable_line(text: str) -> str:
    """The same for a name or a message, which must not pass for several lines."""
    return printable(text).replace("\n", " ")


def _stand_in(control: re.Match[str]) -> str:
    if control[0].isspace():
        return " "
    # Honest right-to-left text has direction controls too, where nobody sees them.
    return "" if control[0] > "\xff" else "\ufffd"


def run_program(
    program: str, description: str, commands: Mapping[str, tuple[str, str]], argv: Sequence[str] | None
) -> int:
    """Run one of `commands` (name: module, one-line help) and return the exit status.

    A command's module has `add_arguments(parser)` and `run(args)`; its docstring is its help.
    """
    atexit.register(gc.freeze)  # or Python would search all that was imported for cycles, only to exit
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    argv = sys.argv[1:] if argv is None else argv
    _fill_closed_streams()
    if isinstance(sys.stdout, io.TextIOWrapper):  # on Windows, a file or pipe would get the local code page
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    handler = logging.StreamHandler()
    handler.setFormatter(_LineFormatter(f"{program}: %(message)s"))
    logging.basicConfig(handlers=[handler])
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
        return 141  # as if by SIGPIPE, which Windows lacks
    except (PolysummError, OSError, ModuleNotFoundError, MemoryError) as error:
        print(f"{program}: error: {printable_line(_explained(error))}", file=sys.stderr)
        return 1
    finally:
        _drop_unwritable_output()
    return 0


def _explained(error: Exception) -> str:
    if isinstance(error, ModuleNotFoundError):
        module = (error.name or "").partition(".")[0]
        if module in _EXTRAS:
            return f"this needs {module}; install Polysumm's {_EXTRAS[module]} extra"
        return f"{error}; install that package, or install Polysumm again"
    if isinstance(error, MemoryError):
        return "out of memory; try a smaller input, or fewer --workers"
    if not isinstance(error, OSError) or not error.strerror:
        return str(error)
    if error.errno == errno.EBADF and not error.filename:
        return "standard input or output is closed; name a file instead"
    place = f"{error.filename}: " if error.filename else ""
    advice = "; free some space and run again" if error.errno in (errno.ENOSPC, errno.EDQUOT) else ""
    return f"{place}{error.strerror}{advice}"


def _fill_closed_streams() -> None:
    """Python makes a closed stream None, and then `print` loses its text without a word.

    Input and output are opened the wrong way round, so that only a command that uses them fails.
    """
    for name, flags, mode in (
        ("stdin", os.O_WRONLY, "r"),
        ("stdout", os.O_RDONLY, "w"),
        ("stderr", os.O_WRONLY, "w"),
    ):
        if getattr(sys, name) is None:
            setattr(sys, name, os.fdopen(os.open(os.devnull, flags), mode, encoding="utf-8"))


def _drop_unwritable_output() -> None:
    """Python flushes standard output once more as it exits, and would report the same failure again."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


class _LineFormatter(logging.Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:
        return printable_line(super().formatMessage(record))


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(printable_line(message))


def _parser(
    program: str, description: str, commands: Mapping[str, tuple[str, str]], argv: Sequence[str]
) -> argparse.ArgumentParser:
    layout = argparse.RawDescriptionHelpFormatter
    parser = _Parser(prog=program, description=description, formatter_class=layout)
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


def counted(documents: Iterable[Item], total: int | None = None, title: str | None = None) -> Iterable[Item]:
    """With a progress bar that costs nothing where nobody sees it: its import takes a while."""
    return (
        progress(documents, total=total, desc=title, unit=" documents") if sys.stderr.isatty() else documents
    )
