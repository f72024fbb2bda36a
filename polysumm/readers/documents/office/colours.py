"""Whether text can be told from what lies behind it."""

import re
from functools import lru_cache

WHITE = "FFFFFF"
# Stands for the words under a black bar, without which the sentence may say something else.
BLACKED_OUT = "[…]"
# Out of 255, in red, green and blue alike.
DARK, _LEAST_CONTRAST = 80, 16
_HEX = re.compile("#?([0-9A-Fa-f]{6})")


@lru_cache(maxsize=256)
def look_alike(one: bytes | tuple[int, ...], other: bytes | tuple[int, ...]) -> bool:
    """Each starts with its red, green and blue."""
    return all(abs(one[channel] - other[channel]) < _LEAST_CONTRAST for channel in range(3))


def blends_in(colour: str | None, background: str | None) -> bool:
    """A colour is like "FFFFFF" or "#ffffff". Any other, such as "auto", blends in nowhere."""
    ink, paper = _channels(colour), _channels(background)
    return bool(ink and paper and look_alike(ink, paper))


def as_seen(text: str, colour: str | None, background: str | None) -> str:
    if not colour or not blends_in(colour, background):
        return text
    seen = BLACKED_OUT if text.strip() and max(_channels(background)) < DARK else ""
    return " " * text.startswith(" ") + seen + " " * text.endswith(" ")


def _channels(colour: str | None) -> bytes:
    digits = _HEX.fullmatch(colour or "")
    return bytes.fromhex(digits[1]) if digits else b""
