"""The colour behind a Word document's text, where the file leaves no doubt of it."""

from functools import cached_property
from typing import Any

from polysumm.readers.documents.markup.package import attribute, local_name
from polysumm.readers.documents.office.colours import WHITE
from polysumm.readers.documents.office.word_styles import Settings, WordStyles, settings_in

_HIGHLIGHTS = {"white": WHITE, "black": "000000", "yellow": "FFFF00", "red": "FF0000", "blue": "0000FF"}
# About as many paragraphs as a page holds.
_PAGE_OF_PARAGRAPHS = 30
# In Word's units for drawings: ten centimetres.
_TALLEST_LETTERHEAD = 3_600_000


class Backgrounds:
    def __init__(self, body: Any, headers: list[Any], styles: WordStyles) -> None:
        self._styles = styles
        self._page: str | None = attribute(body.getparent().find("{*}background"), "color") or WHITE
        sizes = (size for header in headers for size in header.iterfind(".//{*}anchor/{*}extent"))
        if any(float(size.get("cy", 0)) > _TALLEST_LETTERHEAD for size in sizes):
            self._page = None
        self._body = body

    def behind(self, paragraph: Any, run: Settings) -> str | None:
        """`run` has the settings of one of the paragraph's runs. None where a drawing may lie there."""
        if (highlight := run.get("highlight", "none")) != "none":
            return _HIGHLIGHTS.get(highlight)
        if shading := run.get("shd"):
            return shading
        outermost = paragraph
        for ancestor in paragraph.iterancestors():
            name = local_name(ancestor)
            if name == "txbxContent":
                return None
            if name in ("tc", "tbl") and (shading := settings_in(ancestor.find(f"{{*}}{name}Pr")).get("shd")):
                return shading
            if name == "tbl" and self._styles.shades_cells(ancestor):
                return None
            if name not in ("body", "document"):
                outermost = ancestor
        return None if outermost in self._near_drawings else self._page

    @cached_property
    def _near_drawings(self) -> set[Any]:
        """Which page a paragraph is on is not stored, so these are all that may share a drawing's."""
        children, near = list(self._body), set()
        for index, child in enumerate(children):
            if any(map(_may_be_behind_text, child.iter("{*}anchor", "{*}pict"))):
                near.update(children[max(0, index - _PAGE_OF_PARAGRAPHS) : index + _PAGE_OF_PARAGRAPHS])
        return near


def _may_be_behind_text(drawing: Any) -> bool:
    if local_name(drawing) == "anchor":
        return drawing.get("behindDoc") in ("1", "true")
    return any("z-index:-" in shape.get("style", "") for shape in drawing)  # as older files say it
