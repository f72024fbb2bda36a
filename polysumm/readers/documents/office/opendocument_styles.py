"""What the styles of an OpenDocument file say about its text."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from polysumm.readers.documents.markup.package import attribute, local_name
from polysumm.text.document import Kind

# LibreOffice stores the names of its own styles in English, and writes a space as "_20_".
_KIND_BY_STYLE = {
    "Title": Kind.HEADING,
    "Preformatted_20_Text": Kind.CODE,
    "Bibliography_20_1": Kind.REFERENCE,
    **dict.fromkeys(("Subtitle", "Author", "Date"), Kind.ASIDE),
    "Signature": Kind.SIGNATURE,
    **dict.fromkeys(("Caption", "TableCaption", "FigureCaption"), Kind.CAPTION),
}


class Look(NamedTuple):
    is_hidden: bool = False
    is_struck: bool = False
    is_bold: bool = False
    # "sup" or "sub".
    position: str | None = None
    kind: Kind | None = None
    # None for the automatic colour, which always shows.
    colour: str | None = None
    # What lies behind the text. None where that is not known.
    background: str | None = None
    # Of a shape or a slide: "none", "solid", "gradient" and so on, with the colour if it is solid.
    fill: str | None = None
    fill_colour: str | None = None
    is_translucent: bool = False

    @property
    def is_unseen(self) -> bool:
        return self.is_hidden or self.is_struck


class OpenDocumentStyles:
    def __init__(self, roots: Iterable[Any]) -> None:
        styles = (style for root in roots for style in root.iterfind("*/{*}style"))
        self._styles = {attribute(style, "name"): style for style in styles}
        self._known: dict[str | None, dict[str, Any]] = {None: {}}

    def of(self, element: Any, outer: Look) -> Look:
        return self.named(attribute(element, "style-name"), outer)

    def named(self, name: str | None, outer: Look) -> Look:
        changes = self._changes(name)
        return outer._replace(**changes) if changes else outer

    def _changes(self, name: str | None) -> dict[str, Any]:
        if name not in self._known:
            self._known[name] = {}  # in case the style is its own parent
            style = self._styles.get(name)
            changes = self._changes(attribute(style, "parent-style-name")) | _own_changes(style)
            if name in _KIND_BY_STYLE:
                changes["kind"] = _KIND_BY_STYLE[name or ""]
            self._known[name] = changes
        return self._known[name]


def _own_changes(style: Any) -> dict[str, Any]:
    if style is None:
        return {}
    changes = _own_colours(style)
    text = style.find("{*}text-properties")
    if display := attribute(text, "display"):
        changes["is_hidden"] = display == "none"
    if visibility := attribute(style.find("{*}drawing-page-properties"), "visibility"):
        changes["is_hidden"] = visibility == "hidden"
    if display := attribute(style.find("{*}table-properties"), "display"):
        changes["is_hidden"] = display == "false"
    if line := attribute(text, "text-line-through-style") or attribute(text, "text-line-through-type"):
        changes["is_struck"] = line != "none"
    if weight := attribute(text, "font-weight"):
        changes["is_bold"] = weight == "bold"
    if position := attribute(text, "text-position"):
        # "super 58%", or by how much it is raised: "33% 58%", "-8% 58%", "0% 100%".
        if position.startswith(("sub", "-")):
            changes["position"] = "sub"
        else:
            changes["position"] = None if position.startswith("0") else "sup"
    return changes


def _own_colours(style: Any) -> dict[str, Any]:
    changes: dict[str, Any] = {}
    for properties in style:
        if local_name(properties) == "text-properties":
            if attribute(properties, "use-window-font-color") == "true":
                changes["colour"] = None
            elif colour := attribute(properties, "color"):
                changes["colour"] = colour
        if (background := attribute(properties, "background-color")) and background != "transparent":
            changes["background"] = background
        for name, setting in ("fill", "fill"), ("fill-color", "fill_colour"):
            if value := attribute(properties, name):
                changes[setting] = value
    graphic = style.find("{*}graphic-properties")
    if opacity := attribute(graphic, "opacity") or attribute(graphic, "opacity-name"):
        changes["is_translucent"] = opacity != "100%"
    return changes
