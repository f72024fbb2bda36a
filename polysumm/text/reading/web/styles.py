"""What CSS does to the meaning of text: it hides it, strikes it out, raises it or lowers it."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->", re.DOTALL)
_UP_TO_BRACE = re.compile(r"([^{}]*+)([{}]|\Z)")
_SIMPLE_SELECTOR = re.compile(r"\w*+[.#][\w-]++")
_NAME = re.compile(r"[.#][\w-]+")
_OF_INTEREST = re.compile("display|visibility|text-decoration|vertical-align|mso-hide")
# What the usual frameworks, whose style sheets a saved page seldom holds, keep from sight.
_HIDING_CLASSES = {"hidden", "d-none", "sr-only", "visually-hidden", "visuallyhidden", "screen-reader-text"}
_SHOWING_CLASS = re.compile(r":(?:block|inline|flex|grid|table|contents)|\bd-(?:sm|md|lg|xl)-")

Style = dict[str, str]


class Styles:
    """Follows inline styles, and the rules for one class or id that no other rule might undo."""

    def __init__(self, sheets: Iterable[str] = ()) -> None:
        self._rules: dict[str, Style] = {}
        self._sometimes_shown: set[str] = set()
        for sheet in sheets:
            for selector, style, is_conditional in _rules(sheet):
                self._add(selector, style, is_conditional)

    def of(self, element: Any) -> Style:
        classes = element.get("class", "")
        names = [f".{name}" for name in classes.split()]
        if id := element.get("id"):
            names.append(f"#{id}")
        style: Style = {}
        if not _HIDING_CLASSES.isdisjoint(classes.split()) and not _SHOWING_CLASS.search(classes):
            style["display"] = "none"
        for name in names:
            style |= self._rules.get(name, {}) | self._rules.get(element.tag + name, {})
        if not self._sometimes_shown.isdisjoint(names):
            style |= {"display": "", "visibility": ""}
        if element.get("hidden") not in (None, "until-found"):
            style["display"] = "none"
        return style | _declarations(element.get("style", ""))

    def _add(self, selector: str, style: Style, is_conditional: bool) -> None:
        if not is_conditional and _SIMPLE_SELECTOR.fullmatch(selector):
            self._rules.setdefault(selector, {}).update(style)
        elif style.get("display", "none") != "none" or style.get("visibility") == "visible":
            subject = selector.rpartition(" ")[2]
            self._sometimes_shown.update(_NAME.findall(subject))


def is_unseen(style: Style) -> bool:
    return (
        style.get("display") == "none"
        or style.get("visibility") in ("hidden", "collapse")
        or style.get("mso-hide") == "all"
    )


def is_struck(style: Style) -> bool:
    return "line-through" in style.get("text-decoration", "") + style.get("text-decoration-line", "")


def _rules(sheet: str) -> Iterator[tuple[str, Style, bool]]:
    """Each selector with its style, and whether it stands inside another rule, such as @media."""
    opened: list[str] = []
    for text, brace in _UP_TO_BRACE.findall(_COMMENT.sub("", sheet)):
        if brace == "{":
            opened.append(text.rpartition(";")[2])
        elif opened:
            selectors = opened.pop()
            if style := _declarations(text):
                for selector in selectors.split(","):
                    yield selector.strip(), style, bool(opened)


def _declarations(text: str) -> Style:
    text = text.lower()
    if not _OF_INTEREST.search(text):
        return {}
    pairs = (declaration.partition(":") for declaration in text.split(";"))
    return {name.strip(): value.partition("!")[0].strip() for name, _, value in pairs}
