"""Whether text can be told from what lies behind it."""

import re
from functools import lru_cache

WHITE = "FFFFFF"
# Out of 255, in red, green and blue alike.
_LEAST_CONTRAST = 16
_HEX = re.compile("#?([0-9A-Fa-f]{6})")


@lru_cache(maxsize=256)
def look_alike(one: bytes | tuple[int, ...], other: bytes | tuple[int, ...]) -> bool:
    """Each starts with its red, green and blue."""
    red, green, blue = one[0] - other[0], one[1] - other[1], one[2] - other[2]
    return max(abs(red), abs(green), abs(blue)) < _LEAST_CONTRAST


def blends_in(colour: str | None, background: str | None) -> bool:
    """Of colours such as "FFFFFF" or "#ffffff". One that is not known, such as "auto", blends with none."""
    one, other = _HEX.fullmatch(colour or ""), _HEX.fullmatch(background or "")
    return bool(one and other and look_alike(bytes.fromhex(one[1]), bytes.fromhex(other[1])))
