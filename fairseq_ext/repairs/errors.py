"""One-line errors from fairseq's commands."""

import pickle
import sys
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

from fairseq import checkpoint_utils

from polysumm.errors import PolysummError

from .wrapping import wrap


@cache
def report_errors_plainly() -> None:
    wrap(checkpoint_utils, "load_checkpoint_to_cpu", _refuse_plainly, lambda *_, **__: True)
    sys.excepthook = partial(_report_in_one_line, sys.excepthook)


def _refuse_plainly(load: Callable[..., Any], path: str, *args: Any, **kwargs: Any) -> Any:
    """torch's own message suggests turning its safe loader off."""
    try:
        return load(path, *args, **kwargs)
    except (pickle.UnpicklingError, EOFError):
        raise PolysummError(f"{path}: not a checkpoint, damaged, or holding code to run") from None


def _report_in_one_line(report: Callable[..., None], kind: type, error: BaseException, trace: Any) -> None:
    if isinstance(error, PolysummError):
        print(f"{Path(sys.argv[0]).name}: error: {error}", file=sys.stderr)
    else:
        report(kind, error, trace)
