"""Putting a function of ours around one of fairseq's."""

from collections.abc import Callable
from functools import wraps
from typing import Any


def wrap(owner: Any, name: str, wrapper: Callable[..., Any], applies: Callable[..., bool]) -> None:
    """Call `wrapper(original, *arguments)` in place of `owner.name`, whenever `applies(*arguments)`."""
    original = getattr(owner, name)

    @wraps(original)
    def wrapped(*args: Any, **kwargs: Any) -> Any:
        if applies(*args, **kwargs):
            return wrapper(original, *args, **kwargs)
        return original(*args, **kwargs)

    setattr(owner, name, wrapped)


def is_ours(task: type) -> bool:
    return hasattr(task, "resume_from")
