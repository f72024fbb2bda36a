"""The characters of a Word run. In the Symbol font they are stored by their places in it: "m" shows as μ."""

import re
from typing import Any

from polysumm.readers.documents.markup.package import attribute, local_name
from polysumm.readers.documents.office.word_styles import Settings

_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
TEXT_ELEMENTS = {"t", "sym", "symEx", *_CHARACTERS}
_SYMBOLS = dict(zip(
    "abgdezhqiklmnxprstufcywDGLPSFWQ-£³¹±´¸»°®¥Ö·",
    "αβγδεζηθικλμνξπρστυφχψωΔΓΛΠΣΦΩΘ−≤≥≠±×÷≈°→∞√•", strict=True,
))  # fmt: skip
_CODE = re.compile("[0-9A-Fa-f]{2,5}")


def text_of(element: Any, settings: Settings) -> str:
    name = local_name(element)
    if name == "t":
        text = (element.text or "").replace("\n", " ")
        return "".join(map(_symbol, text)) if settings.get("rFonts") == "Symbol" else text
    code = attribute(element, "char") or ""
    if not _CODE.fullmatch(code):
        return _CHARACTERS.get(name, " ")
    character = chr(int(code, 16))
    if attribute(element, "font") == "Symbol":
        return _symbol(character)
    return character if name == "symEx" and character.isprintable() else " "


def _symbol(stored: str) -> str:
    """Word adds F000 to a place, or does not."""
    if "\xff" < stored < "\uf000" or stored > "\uf0ff":
        return stored
    character = chr(ord(stored) % 256)
    return _SYMBOLS.get(character, character if character.isascii() else " ")
