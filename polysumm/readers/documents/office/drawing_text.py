"""Text in DrawingML, the language of PowerPoint's shapes and of SmartArt in any Office file."""

from collections.abc import Callable
from typing import Any

from polysumm.readers.documents.builder import Piece
from polysumm.readers.documents.markup.formulas import from_office_math
from polysumm.readers.documents.markup.inline import plain, shifted
from polysumm.readers.documents.markup.package import Package, attribute, local_name
from polysumm.text.document import Kind

_BULLETS = {"buChar", "buAutoNum", "buBlip"}
# Takes a run's text and its properties, and gives what can be seen of the text.
AsSeen = Callable[[str, Any], str]


def paragraphs_in(
    shape: Any, usual_kind: Kind = Kind.PARAGRAPH, as_seen: AsSeen | None = None
) -> list[Piece]:
    """Each piece's `node` is how far it is indented, in levels."""
    pieces = []
    for paragraph in shape.iter("{*}p"):
        properties = paragraph.find("{*}pPr")
        settings = set() if properties is None else set(map(local_name, properties))
        if paragraph.find("{*}r") is None and paragraph.find("{*}m") is not None:
            kind = Kind.FORMULA
        elif "buNone" in settings:
            kind = Kind.PARAGRAPH
        else:
            kind = Kind.LIST_ITEM if settings & _BULLETS else usual_kind
        indent = "0" if properties is None else properties.get("lvl", "0")
        if text := plain("".join(_run(run, as_seen) for run in paragraph)):
            pieces.append(Piece(text, kind, node=int(indent) if indent.isdecimal() else 0))
    return pieces


def diagram_in(shape: Any, package: Package, relations: dict[str, tuple[str, str]]) -> list[Piece]:
    """The items of the SmartArt diagram that the shape shows, if any."""
    id = attribute(shape.find(".//{*}relIds"), "dm")
    return paragraphs_in(package.xml(relations[id][1]), Kind.LIST_ITEM) if id in relations else []


def _run(run: Any, as_seen: AsSeen | None) -> str:
    name = local_name(run)
    if name == "br":
        return "\n"
    if name == "m":
        return from_office_math(run)
    properties = run.find("{*}rPr")
    text = run.findtext("{*}t") or ""
    if properties is None:
        return text
    if properties.get("strike", "noStrike") != "noStrike":
        return ""
    if as_seen and len(properties):
        text = as_seen(text, properties)
    baseline = properties.get("baseline", "0").strip("0%")
    return shifted(text, "sub" if baseline.startswith("-") else "sup") if baseline else text
