"""The CSS selectors that are made of tags, classes and ids alone, such as "article > p.old"."""

import re
from itertools import islice
from typing import Any, NamedTuple

_STEP = r"(?=[\w.#])\w*+(?:[.#][\w-]++)*+"
_SELECTOR = re.compile(rf"{_STEP}(?:(?:\s*+>\s*+|\s++){_STEP})*+")
_NAME = re.compile(r"[.#]?[\w-]+")
# Ancestors farther away are not looked at, since unclosed tags nest a page thousands deep.
_FARTHEST = 20


class Step(NamedTuple):
    # As `names_in` spells them.
    names: list[str]
    # Whether it must be the parent of the step before, and not just any ancestor.
    is_parent: bool


def steps_of(selector: str) -> list[Step]:
    """From the element itself outwards; none for a selector of another kind."""
    if not _SELECTOR.fullmatch(selector):
        return []
    steps = re.findall(r"([^\s>]++)\s*+(>?)", selector)
    return [Step(_NAME.findall(names), bool(sign)) for names, sign in reversed(steps)]


def names_in(element: Any) -> list[str]:
    """Such as ["p", ".old", "#price"]."""
    names = [element.tag, *(f".{name}" for name in element.get("class", "").split())]
    return [*names, f"#{id}"] if (id := element.get("id")) else names


def selects(steps: list[Step], element: Any) -> bool:
    candidates = iter([element])
    for step in steps:
        wanted = set(step.names)
        near = islice(candidates, 1 if step.is_parent else _FARTHEST)
        element = next((each for each in near if wanted.issubset(names_in(each))), None)
        if element is None:
            return False
        candidates = element.iterancestors()
    return True
