"""What CSS does to the meaning of text: it hides it, strikes it out, raises it or lowers it."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

import cssselect2
import tinycss2

Style = dict[str, str]

# Other rules are not worth parsing.
_OF_INTEREST = re.compile(
    r"(?i)display|visibility|text-decoration|vertical-align|mso-hide|opacity|overflow|size\s*:\s*[01]|:\s*-"
    r"|white|#fff|255"
)
_STYLING_ATTRIBUTES = frozenset({"class", "id", "style", "hidden", "color"})
_CLASS_OR_ID = re.compile(r"[.#][\w-]+")
_SHOWING_CLASS = re.compile(r":(?:block|inline|flex|grid|table|contents)|\bd-(?:sm|md|lg|xl)-")
_ZERO = re.compile(r"0(?:\.0*)?[a-z%]*")
_SMALL = re.compile(r"smaller|xx?-small|[5-8]\d%|0?\.[5-8]\d*r?em")
_OFF_THE_SCREEN = re.compile(r"-\d{4,}px|-\d{3,}r?em")
_WHITE = re.compile(r"(?i)white|#fff(?:fff)?|rgb\(255, ?255, ?255\)")
_BACKGROUND = re.compile(r"(?i)background[\w-]*\s*:\s*([^;}!]*)")

# What the usual frameworks mean by a class. A saved page seldom holds their style sheets.
_HIDING = (".hidden", ".d-none", ".sr-only", ".visually-hidden", ".visuallyhidden", ".screen-reader-text")
_STRIKING = (".line-through", ".text-decoration-line-through", ".strikethrough", ".strikeout")
_USUAL_STYLES = {
    **{name: {"display": "none"} for name in _HIDING},
    **{name: {"text-decoration": "line-through"} for name in _STRIKING},
    **{name: {"vertical-align": "super"} for name in (".sup", ".superscript", ".align-super")},
}


class Sheet:
    """A style sheet, parsed once for all the pages that share it."""

    def __init__(self, text: str) -> None:
        self.matcher = cssselect2.Matcher()
        # The classes and ids that are shown on some screens, or after a click.
        self.sometimes_shown: set[str] = set()
        self.has_background = _has_background(text)
        for selector, style, is_conditional in _rules(tinycss2.parse_stylesheet(text)):
            # A state such as ":not(.open)" or ":checked ~ p" may change.
            is_conditional = is_conditional or ":" in selector or "~" in selector
            if not is_conditional:
                with suppress(cssselect2.SelectorError):
                    self.matcher.add_selector(cssselect2.compile_selector_list(selector)[0], style)
            is_shown = style.get("display", "none") != "none" or style.get("visibility") == "visible"
            if is_shown and (is_conditional or len(_CLASS_OR_ID.findall(selector)) > 1):
                self.sometimes_shown.update(_CLASS_OR_ID.findall(selector.rpartition(" ")[2]))


class Styles:
    """The styles of one page's elements. `linked` are the sheets in other files, where these are at hand."""

    def __init__(self, tree: Any, linked: Iterable[Sheet]) -> None:
        own = "".join(style.text or "" for style in tree.iter("style") if style.get("media") != "print")
        self._sheets = [*linked, Sheet(own)] if own else list(linked)
        self._declared = _cascaded(tree, [sheet.matcher for sheet in self._sheets if sheet.matcher.order])
        self._has_scripts = tree.find(".//script") is not None
        has_links = tree.find(".//link[@rel='stylesheet']") is not None
        self._is_on_white = not has_links and not any(sheet.has_background for sheet in self._sheets)

    def of(self, element: Any) -> Style:
        if _STYLING_ATTRIBUTES.isdisjoint(element.keys()):
            return self._declared.get(element, {})
        names = [f".{name}" for name in element.get("class", "").split()]
        style: Style = {}
        for name in names:
            style |= _USUAL_STYLES.get(name, {})
        if style and _SHOWING_CLASS.search(element.get("class")):
            style["display"] = ""
        style |= self._declared.get(element, {})
        names.append(f"#{element.get('id')}")
        if style and any(not sheet.sometimes_shown.isdisjoint(names) for sheet in self._sheets):
            style |= {"display": "", "visibility": ""}
        if element.get("hidden") not in (None, "until-found"):
            style["display"] = "none"
        if color := element.get("color"):
            style["color"] = color
        return style | _declarations(element.get("style", ""))

    def is_unseen(self, element: Any, style: Style) -> bool:
        if style.get("display") == "none" or style.get("visibility") in ("hidden", "collapse"):
            return True
        if style.get("mso-hide") == "all" or _OFF_THE_SCREEN.fullmatch(style.get("left", "")):
            return True
        # A script may fade these in or unfold them.
        is_folded = style.get("overflow") == "hidden" and _ZERO.fullmatch(style.get("max-height", ""))
        if (is_folded or _ZERO.fullmatch(style.get("opacity", ""))) and not self._has_scripts:
            return True
        size = style.get("font-size", "")
        is_tiny = size == "1px" or _ZERO.fullmatch(size)
        is_white = self._is_on_white and _WHITE.fullmatch(style.get("color", ""))
        # Elements inside may set a size and a colour of their own.
        if not (is_tiny or is_white) or any(
            (inner.text or "").strip() for inner in element.iterdescendants()
        ):
            return False
        return bool(is_tiny) or not any(map(_is_painted, [element, *element.iterancestors()]))


def is_struck(style: Style) -> bool:
    return "line-through" in style.get("text-decoration", "") + style.get("text-decoration-line", "")


def is_block(style: Style) -> bool:
    """A block that floats, such as a large first letter, does not break its line."""
    return style.get("display") == "block" and style.get("float", "none") == "none"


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


def _cascaded(tree: Any, matchers: list[cssselect2.Matcher]) -> dict[Any, Style]:
    """What the sheets declare for each element that they select."""
    declared: dict[Any, Style] = {}
    if not matchers:
        return declared
    for wrapper in cssselect2.ElementWrapper.from_html_root(tree).iter_subtree():
        matches = [match for matcher in matchers for match in matcher.match(wrapper)]
        for _specificity, _order, _pseudo_element, style in sorted(matches, key=lambda match: match[0]):
            declared.setdefault(wrapper.etree_element, {}).update(style)
    return declared


def _rules(nodes: list[Any], is_conditional: bool = False) -> Iterator[tuple[str, Style, bool]]:
    """Each selector with its style, and whether it stands inside another rule, such as @media."""
    for node in nodes:
        if node.type == "at-rule" and node.content:
            yield from _rules(tinycss2.parse_rule_list(node.content), is_conditional=True)
        elif node.type == "qualified-rule" and (style := _declarations(tinycss2.serialize(node.content))):
            for selector in tinycss2.serialize(node.prelude).split(","):
                yield selector.strip(), style, is_conditional


@lru_cache(maxsize=4096)
def _declarations(text: str) -> Style:
    nodes = tinycss2.parse_blocks_contents(text.lower()) if _OF_INTEREST.search(text) else []
    return {node.name: tinycss2.serialize(node.value).strip() for node in nodes if node.type == "declaration"}


def _is_painted(element: Any) -> bool:
    colour = element.get("bgcolor") or element.get("background") or "white"
    return not _WHITE.fullmatch(colour) or _has_background(element.get("style", ""))


def _has_background(css: str) -> bool:
    return not all(_WHITE.fullmatch(value.strip()) for value in _BACKGROUND.findall(css))
