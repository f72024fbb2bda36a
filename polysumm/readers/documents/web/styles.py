"""What CSS does to the meaning of text: it hides it, strikes it out, raises it or lowers it."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from polysumm.readers.documents.web.selectors import Step, names_in, selects, steps_of

_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->", re.DOTALL)
_UP_TO_BRACE = re.compile(r"([^{}]*+)([{}]|\Z)")
_CLASS_OR_ID = re.compile(r"[.#][\w-]+")
_OF_INTEREST = re.compile(r"display|visibility|text-decoration|vertical-align|mso-hide|size\s*:\s*0|:\s*-")
_SHOWING_CLASS = re.compile(r":(?:block|inline|flex|grid|table|contents)|\bd-(?:sm|md|lg|xl)-")
_ZERO = re.compile(r"0[a-z%]*")
_SMALL = re.compile(r"smaller|xx?-small|[5-8]\d%|0?\.[5-8]\d*r?em")
_OFF_THE_SCREEN = re.compile(r"-\d{4,}px|-\d{3,}r?em")
# The most rules that are followed for one class or id, so that the work stays linear.
_MOST_RULES = 10

Style = dict[str, str]

# What the usual frameworks mean by a class. A saved page seldom holds their style sheets.
_HIDING = (".hidden", ".d-none", ".sr-only", ".visually-hidden", ".visuallyhidden", ".screen-reader-text")
_STRIKING = (".line-through", ".text-decoration-line-through", ".strikethrough", ".strikeout")
_USUAL_STYLES = {
    **{name: {"display": "none"} for name in _HIDING},
    **{name: {"text-decoration": "line-through"} for name in _STRIKING},
    **{name: {"vertical-align": "super"} for name in (".sup", ".superscript", ".align-super")},
}


class Styles:
    """Follows inline styles, and the rules for a class or an id that no other rule might undo."""

    def __init__(self, sheets: Iterable[str] = ()) -> None:
        # By the last class or id that the selector names.
        self._rules: dict[str, list[tuple[list[Step], Style]]] = {}
        self._sometimes_shown: set[str] = set()
        for sheet in sheets:
            for selector, style, is_conditional in _rules(sheet):
                self._add(selector, style, is_conditional)

    def of(self, element: Any) -> Style:
        names = names_in(element)[1:]
        style: Style = {}
        for name in names:
            style |= _USUAL_STYLES.get(name, {})
        if style and _SHOWING_CLASS.search(element.get("class")):
            style["display"] = ""
        rules = [rule for name in names for rule in self._rules.get(name, ())[:_MOST_RULES]]
        # A selector with more names overrules one with fewer.
        for steps, declared in sorted(rules, key=lambda rule: sum(len(step.names) for step in rule[0])):
            if selects(steps, element):
                style |= declared
        if not self._sometimes_shown.isdisjoint(names):
            style |= {"display": "", "visibility": ""}
        if element.get("hidden") not in (None, "until-found"):
            style["display"] = "none"
        return style | _declarations(element.get("style", ""))

    def _add(self, selector: str, style: Style, is_conditional: bool) -> None:
        steps = [] if is_conditional else steps_of(selector)
        if steps:
            self._rules.setdefault(steps[0].names[-1], []).append((steps, style))
        is_shown = style.get("display", "none") != "none" or style.get("visibility") == "visible"
        # A script may add the other classes that such a selector asks for.
        if is_shown and (len(steps) != 1 or len(_CLASS_OR_ID.findall(selector)) > 1):
            self._sometimes_shown.update(_CLASS_OR_ID.findall(selector.rpartition(" ")[2]))


def is_unseen(style: Style, element: Any) -> bool:
    return bool(
        style.get("display") == "none"
        or style.get("visibility") in ("hidden", "collapse")
        or style.get("mso-hide") == "all"
        or _OFF_THE_SCREEN.fullmatch(style.get("left", ""))
        # Around other elements this only closes the gaps between them.
        or (_ZERO.fullmatch(style.get("font-size", "")) and not len(element))
    )


def is_struck(style: Style) -> bool:
    return "line-through" in style.get("text-decoration", "") + style.get("text-decoration-line", "")


def position_of(style: Style) -> str:
    """Either "sup", "sub" or nothing."""
    alignment = style.get("vertical-align", "")
    is_lifted = alignment in ("top", "text-top") or style.get("top", "").startswith("-")
    is_lifted_by_length = alignment.lstrip("0.")[:1].isdigit()
    # Type of the usual size is shifted only to line it up.
    is_small = _SMALL.fullmatch(style.get("font-size", ""))
    if alignment == "super" or ((is_lifted or is_lifted_by_length) and is_small):
        return "sup"
    return "sub" if alignment == "sub" else ""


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
