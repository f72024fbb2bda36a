"""A PowerPoint slide's shapes, with the places and colours that they inherit."""

from collections.abc import Iterator
from typing import Any

from polysumm.readers.documents.markup.package import Package, local_name
from polysumm.readers.documents.office.colours import WHITE, as_seen
from polysumm.readers.documents.office.slide_layout import NO_FILL, UNKNOWN_FILL, Box, Shape

_NAMED_COLOURS = {"white": WHITE, "black": "000000"}
_SEE_THROUGH = ("{*}spPr/{*}solidFill//{*}alpha", "{*}spPr/{*}gradFill", "{*}spPr/{*}blipFill")
_FILLS = ("solidFill", "noFill", "gradFill", "blipFill", "pattFill", "grpFill")


class Design:
    """What the slides with one layout inherit."""

    def __init__(self, package: Package, layout: str | None) -> None:
        # The layout, and its master.
        self._templates: list[Any] = []
        # By the names that shapes use, such as "bg1".
        self._colours = dict(_NAMED_COLOURS)
        if layout and (master := package.related(layout, "slideMaster")):
            self._templates = [package.xml(layout), package.xml(master)]
            theme = package.related(master, "theme")
            for colour in package.xml(theme).iterfind("*/{*}clrScheme/*/*") if theme else ():
                self._colours[local_name(colour.getparent())] = colour.get("lastClr") or colour.get("val")
            for mapping in self._templates[1].iterfind("{*}clrMap"):
                self._colours |= {
                    name: self._colours.get(target, UNKNOWN_FILL) for name, target in mapping.items()
                }
        elements = [element for root in reversed(self._templates) for element in shape_elements(root)]
        self.decorations = [self._shape(element, False) for element in elements if role_of(element) is None]

    def background(self, slide: Any) -> str:
        if any(root.find("*/{*}overrideClrMapping") is not None for root in (slide, *self._templates)):
            return UNKNOWN_FILL
        for root in (slide, *self._templates):
            if (own := root.find("*/{*}bg/{*}bgPr")) is not None:
                return self._fill(own) or UNKNOWN_FILL
            if (themed := root.find("*/{*}bg/{*}bgRef")) is not None:
                # A theme's first background is plain, and the others are gradients or pictures.
                return self._colour(themed) if themed.get("idx") == "1001" else UNKNOWN_FILL
        return WHITE

    def shapes(self, root: Any) -> list[Shape]:
        # Anything may be uncovered in the course of an animation.
        is_animated = root.find("{*}timing//{*}spTgt") is not None
        return [self._shape(element, is_animated) for element in shape_elements(root)]

    def _fill(self, properties: Any) -> str | None:
        """The fill that the properties of a shape, a cell or a run state, if they do."""
        for child in () if properties is None else properties:
            name = local_name(child)
            if name in _FILLS:
                return {"solidFill": self._colour(child), "noFill": NO_FILL}.get(name, UNKNOWN_FILL)
        return None

    def as_seen(self, background: str, text: str, properties: Any) -> str:
        colour = self._fill(properties)
        if colour == NO_FILL and properties.find("{*}ln/{*}solidFill") is None:
            return ""
        highlight = properties.find("{*}highlight")
        return as_seen(text, colour, background if highlight is None else self._colour(highlight))

    def _shape(self, element: Any, is_animated: bool) -> Shape:
        likes = [element, *self._placeholders_for(element)]
        box = next(filter(None, map(_box, likes)), None)
        fill = next(filter(None, (self._fill(like.find("{*}spPr")) for like in likes)), None)
        is_drawn = local_name(element) == "sp"
        if not fill:
            is_themed = (
                element.find("{*}style/{*}fillRef") is not None
                and element.find("{*}style/{*}fillRef[@idx='0']") is None
            )
            fill = NO_FILL if is_drawn and not is_themed else UNKNOWN_FILL
        is_rectangle = element.find("{*}spPr/{*}prstGeom[@prst='rect']") is not None
        is_turned = element.find("{*}spPr/{*}xfrm[@rot]") is not None
        # A picture may be transparent in any part.
        is_solid = (
            is_drawn and fill != NO_FILL and not any(element.find(path) is not None for path in _SEE_THROUGH)
        )
        return Shape(element, box, fill, is_solid and is_rectangle and not is_turned and not is_animated)

    def _placeholders_for(self, element: Any) -> Iterator[Any]:
        """The layout's is matched by its number, and the master's by its type."""
        own = element.find("*/*/{*}ph")
        for root, key, default in zip(self._templates, ("idx", "type"), ("0", "body"), strict=False):
            for other in () if own is None else root.iterfind(".//{*}ph"):
                if other.get(key, default) == own.get(key, default):
                    yield other.getparent().getparent().getparent()
                    break

    def _colour(self, parent: Any) -> str:
        if len(parent) != 1 or len(parent[0]):  # a tint, or half transparent
            return UNKNOWN_FILL
        value = parent[0].get("lastClr") or parent[0].get("val", UNKNOWN_FILL)
        return self._colours.get(value, value)


def role_of(element: Any) -> str | None:
    """What the slide's layout means the shape for, or None for a free text box."""
    placeholder = element.find("*/*/{*}ph")
    return None if placeholder is None else placeholder.get("type", "body")


def shape_elements(parent: Any) -> Iterator[Any]:
    """Those that are not marked as hidden, in the order of their drawing."""
    for child in parent:
        name = local_name(child)
        if name in ("sp", "graphicFrame", "pic", "grpSp"):
            description = child.find("*/{*}cNvPr")
            if description is not None and description.get("hidden") in ("1", "true"):
                continue
        if name in ("sp", "graphicFrame", "pic"):
            yield child
        elif name in ("cSld", "spTree", "grpSp", "AlternateContent", "Choice"):
            yield from shape_elements(child)


def _box(element: Any) -> Box | None:
    """A group has coordinates of its own, which it moves and stretches to its place."""
    box = _rectangle(element, "off", "ext")
    for group in element.iterancestors("{*}grpSp"):
        outer, inner = _rectangle(group, "off", "ext"), _rectangle(group, "chOff", "chExt")
        if not (box and outer and inner):
            return None
        across = (outer.right - outer.left) / (inner.right - inner.left or 1)
        down = (outer.bottom - outer.top) / (inner.bottom - inner.top or 1)
        left, right = (outer.left + (x - inner.left) * across for x in (box.left, box.right))
        top, bottom = (outer.top + (y - inner.top) * down for y in (box.top, box.bottom))
        box = Box(left, top, right, bottom)
    return box


def _rectangle(element: Any, corner_name: str, size_name: str) -> Box | None:
    for path in ("{*}spPr/{*}xfrm", "{*}grpSpPr/{*}xfrm", "{*}xfrm"):
        if (transform := element.find(path)) is not None:
            corner, size = transform.find("{*}" + corner_name), transform.find("{*}" + size_name)
            if corner is not None and size is not None:
                left, top = float(corner.get("x", 0)), float(corner.get("y", 0))
                return Box(left, top, left + float(size.get("cx", 0)), top + float(size.get("cy", 0)))
    return None
