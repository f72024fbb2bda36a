"""What the styles of an OpenDocument file say about its text."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from polysumm.readers.documents.markup.package import attribute
from polysumm.text.document import Kind

# LibreOffice stores the names of its own styles in English, and writes a space as "_20_".
_KIND_BY_STYLE = {
    "Title": Kind.HEADING,
    "Preformatted_20_Text": Kind.CODE,
    "Bibliography_20_1": Kind.REFERENCE,
    **dict.fromkeys(("Subtitle", "Author", "Date", "Signature"), Kind.ASIDE),
    **dict.fromkeys(("Caption", "TableCaption", "FigureCaption"), Kind.CAPTION),
}


class Look(NamedTuple):
    is_hidden: bool = False
    is_struck: bool = False
    is_bold: bool = False
    # "sup" or "sub".
    position: str | None = None
    kind: Kind | None = None

    @property
    def is_unseen(self) -> bool:
        return self.is_hidden or self.is_struck


class OpenDocumentStyles:
    def __init__(self, roots: Iterable[Any]) -> None:
        self._styles = {
            attribute(style, "name"): style for root in roots for style in root.iterfind("*/{*}style")
        }
        self._known: dict[str | None, dict[str, Any]] = {None: {}}

    def of(self, element: Any, outer: Look) -> Look:
        return outer._replace(**self._changes(attribute(element, "style-name")))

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
    changes: dict[str, Any] = {}
    text = style.find("{*}text-properties")
    if display := attribute(text, "display"):
        changes["is_hidden"] = display == "none"
    if visibility := attribute(style.find("{*}drawing-page-properties"), "visibility"):
        changes["is_hidden"] = visibility == "hidden"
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
