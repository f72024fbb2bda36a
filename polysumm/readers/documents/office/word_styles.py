"""The formatting of a Word document's paragraphs and runs, with what they inherit from their styles."""

import re
from typing import Any

from polysumm.readers.documents.markup.package import attribute, local_name
from polysumm.readers.documents.markup.untagged import TEXT_KINDS
from polysumm.text.document import Kind

# Each setting's value by its element's name, such as {"vanish": "1", "vertAlign": "superscript"}.
Settings = dict[str, str]

# Word stores the names of its own styles in English, whatever its language.
_KIND_BY_STYLE = {
    r"title": Kind.HEADING,
    r"\w* ?caption": Kind.CAPTION,
    r"(?:toc|contents|index) (?:\d|heading)|table of (?:figures|authorities)": Kind.CONTENTS,
    r".*bibliography.*": Kind.REFERENCE,
    r"(?:foot|end)note(?: text)?": Kind.FOOTNOTE,
    r"subtitle|author|date": Kind.ASIDE,
    r"signature": Kind.SIGNATURE,
    r"(?:source )?code|macro|(?:html )?preformatted(?: text)?": Kind.CODE,
    r"list(?: bullet| number)?(?: \d)?": Kind.LIST_ITEM,
}
_BODY_LEVEL = 9


class WordStyles:
    def __init__(self, styles: Any) -> None:
        """`styles` is the root of the styles part, or None."""
        found = [] if styles is None else styles.findall("{*}style")
        self._styles = {attribute(style, "styleId"): style for style in found}
        self._known: dict[str | None, Settings] = {None: {}}

    def of_paragraph(self, paragraph: Any) -> Settings:
        own = settings_in(paragraph.find("{*}pPr"))
        return self._of_style(own.get("pStyle")) | own

    def of_table(self, table: Any) -> Settings:
        return self._of_style(attribute(table.find("{*}tblPr/{*}tblStyle"), "val"))

    def shades_cells(self, table: Any) -> bool:
        """Whether the table's style gives a colour to any of its cells, such as those of its first row."""
        id = attribute(table.find("{*}tblPr/{*}tblStyle"), "val")
        return "shadesCells" in self._of_style(id)

    def of_run(self, run: Any, paragraph: Settings) -> Settings:
        properties = run.find("{*}rPr")
        if properties is None:
            return paragraph
        own = settings_in(properties)
        return paragraph | self._of_style(own.get("rStyle")) | own

    def _of_style(self, id: str | None) -> Settings:
        if id not in self._known:
            self._known[id] = {}  # in case the style is based on itself
            if (style := self._styles.get(id)) is not None:
                inherited = self._of_style(attribute(style.find("{*}basedOn"), "val"))
                own = settings_in(style.find("{*}pPr")) | settings_in(style.find("{*}rPr"))
                if attribute(style, "type") == "table" and style.find(".//{*}shd") is not None:
                    own["shadesCells"] = "1"
                name = (attribute(style.find("{*}name"), "val") or "").lower()
                self._known[id] = inherited | own | _implied_by(name)
        return self._known[id]


def is_on(settings: Settings, name: str) -> bool:
    return settings.get(name, "0") not in ("0", "false", "off")


def kind_and_level(settings: Settings) -> tuple[Kind, int]:
    kind = Kind(settings.get("kind", Kind.PARAGRAPH))
    outline = settings.get("outlineLvl", "")
    is_in_outline = outline.isdecimal() and int(outline) < _BODY_LEVEL
    if is_in_outline and kind in TEXT_KINDS:
        return Kind.HEADING, int(outline) + 1
    if kind is Kind.PARAGRAPH and is_on(settings, "numId"):
        return Kind.LIST_ITEM, 0
    return kind, 0


def _implied_by(name: str) -> Settings:
    if heading := re.fullmatch(r"heading ([1-9])", name):
        return {"kind": Kind.PARAGRAPH, "outlineLvl": str(int(heading[1]) - 1)}
    if name in ("footnote reference", "endnote reference", "annotation reference"):
        return {"noteMark": "1"}
    for pattern, kind in _KIND_BY_STYLE.items():
        if re.fullmatch(pattern, name):
            return {"kind": kind, "outlineLvl": "0"} if kind is Kind.HEADING else {"kind": kind}
    return {}


def settings_in(properties: Any) -> Settings:
    settings = {}
    for setting in () if properties is None else properties:
        name = local_name(setting)
        if name == "numPr":
            settings["numId"] = attribute(setting.find("{*}numId"), "val") or "1"
        elif name == "rFonts":
            settings[name] = attribute(setting, "ascii") or ""
        elif name == "framePr":
            settings["dropCap"] = attribute(setting, "dropCap") or "none"
        elif name == "shd":
            if shading := _shading(setting):
                settings[name] = shading
        else:
            settings[name] = attribute(setting, "val") or "1"
    return settings


def _shading(element: Any) -> str:
    """A colour, a pattern's name, or "" for none."""
    pattern, fill = attribute(element, "val") or "clear", attribute(element, "fill") or "auto"
    if pattern == "solid":
        return attribute(element, "color") or pattern
    if pattern == "clear":
        return "" if fill == "auto" else fill
    return "" if pattern == "nil" else pattern
