"""The pages of an OpenDocument file, and the shapes on a presentation's: their places and colours."""

import re
from collections.abc import Iterator
from typing import Any

from polysumm.readers.documents.markup.package import attribute, local_name
from polysumm.readers.documents.office.colours import WHITE
from polysumm.readers.documents.office.opendocument_styles import Look, OpenDocumentStyles
from polysumm.readers.documents.office.slide_layout import NO_FILL, UNKNOWN_FILL, Box, Shape, visible_shapes

_LENGTH = re.compile(r"(-?[0-9]*\.?[0-9]+)(cm|mm|in|pt)")
_POINTS = {"cm": 72 / 2.54, "mm": 72 / 25.4, "in": 72, "pt": 1}


class Pages:
    def __init__(self, roots: list[Any], styles: OpenDocumentStyles) -> None:
        self._roots, self._styles = roots, styles
        self._masters = _by_name(roots, "*/{*}master-page")
        self._layouts = _by_name(roots, "*/{*}page-layout")

    def paper(self) -> str | None:
        """The colour of a text's pages, unless one of them has another or a drawing lies behind the text."""
        for root in self._roots:
            for properties in root.iterfind("*/*/*"):
                name = local_name(properties)
                if name in ("page-layout-properties", "drawing-page-properties"):
                    colour = attribute(properties, "background-color") or "#ffffff"
                    is_filled = attribute(properties, "fill") not in (None, "none")
                    if is_filled or colour not in ("#ffffff", "transparent"):
                        return None
                elif name == "graphic-properties" and attribute(properties, "run-through") == "background":
                    return None
        return WHITE

    def visible_shapes(self, slide: Any) -> Iterator[tuple[Shape, str]]:
        master = self._masters.get(attribute(slide, "master-page-name"))
        layout = self._layouts.get(attribute(master, "page-layout-name"))
        size = None if layout is None else layout.find("{*}page-layout-properties")
        width, height = _length(size, "page-width"), _length(size, "page-height")
        fills = (_fill(self._styles.of(page, Look())) for page in (slide, master))
        background = next((fill for fill in fills if fill not in (None, NO_FILL)), WHITE)
        backdrop = Shape(slide, Box(0, 0, width, height) if width and height else None, background)
        is_animated = slide.find(".//{*}set") is not None
        design = [
            shape
            for shape in self._shapes(() if master is None else master, False)
            if not attribute(shape.element, "class")
        ]
        return visible_shapes(list(self._shapes(slide, is_animated)), design, backdrop)

    def _shapes(self, parent: Any, is_animated: bool) -> Iterator[Shape]:
        for child in parent:
            name = local_name(child)
            if ":drawing:" not in child.tag or attribute(child, "display") == "none":
                continue
            if name in ("g", "a"):
                yield from self._shapes(child, is_animated)
                continue
            look = self._styles.of(child, Look())
            is_text_box = child.find("{*}text-box") is not None
            fill = _fill(look) or (NO_FILL if is_text_box else UNKNOWN_FILL)
            if name == "frame" and not is_text_box:  # a picture, a table or a chart
                fill = UNKNOWN_FILL
            outline = attribute(child.find("{*}enhanced-geometry"), "type")
            is_rectangle = is_text_box or name == "rect" or outline in ("rectangle", "ooxml-rect")
            is_opaque = is_rectangle and fill not in (NO_FILL, UNKNOWN_FILL) and not is_animated
            yield Shape(child, _box(child), fill, is_opaque)


def _by_name(roots: list[Any], path: str) -> dict[str | None, Any]:
    return {attribute(element, "name"): element for root in roots for element in root.iterfind(path)}


def _fill(look: Look) -> str | None:
    if look.fill in (None, "none"):
        return look.fill and NO_FILL
    is_plain = look.fill == "solid" and not look.is_translucent
    return look.fill_colour if is_plain and look.fill_colour else UNKNOWN_FILL


def _box(shape: Any) -> Box | None:
    left, top, width, height = (_length(shape, name) for name in ("x", "y", "width", "height"))
    if left is None or top is None or width is None or height is None:
        return None
    return Box(left, top, left + width, top + height)


def _length(element: Any, name: str) -> float | None:
    length = _LENGTH.fullmatch(attribute(element, name) or "")
    return float(length[1]) * _POINTS[length[2]] if length else None
