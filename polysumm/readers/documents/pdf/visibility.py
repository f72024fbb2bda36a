"""Text that a page has but does not show: white, covered, cropped or too small to read.

Rendering is slow, so only text that may be hidden is tested: it is if the page looks the same without it.
"""

import ctypes
import math
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from pypdfium2 import raw

from polysumm.readers.documents.office.colours import BLACKED_OUT, DARK, look_alike
from polysumm.readers.documents.pdf.drawings import PAPER, Colour, Drawings, Fill, Text
from polysumm.readers.documents.pdf.glyphs import Box, Glyphs

# Pictures that fill this share of a page may be a scan.
SCAN_SHARE = 0.4
# Out of 255.
_LEAST_CHANGE = 12
# In points.
_SMALLEST_LEGIBLE = 1.5
_PIXELS_PER_POINT, _MOST_PIXELS = 1.5, 4_000_000
_BANDS = 40
_CHARACTERS_PER_SAMPLE = 15


def hidden_characters(page: Any, glyphs: Glyphs, drawings: Drawings) -> dict[int, str]:
    """What stands in place of each character that cannot be seen, by its position."""
    surface = _Surface(drawings)
    if not any(surface.may_hide(drawings.text(address)) for address in _sample(glyphs, drawings)):
        return {}
    texts = {address: drawings.text(address) for address in drawings.texts}
    suspects = {address: text for address, text in texts.items() if surface.may_hide(text)}
    recognized = {address for address, text in suspects.items() if surface.is_from_ocr(text)}
    rendering = _Rendering(page, drawings.box, list(suspects.values()))
    hidden: dict[int, str] = {}
    follows_hidden = False
    for position, character in enumerate(glyphs.text):
        if character.isspace():
            continue
        address = glyphs.text_address(position)
        if address in suspects and (ink := glyphs.ink(position)).area:
            if address in recognized:
                is_hidden = rendering.is_dark(ink)
            else:
                is_tiny = glyphs.box(position).height < _SMALLEST_LEGIBLE
                is_hidden = is_tiny or not rendering.shows_text(ink)
            if is_hidden:
                hidden[position] = BLACKED_OUT if not follows_hidden and rendering.is_dark(ink) else ""
        follows_hidden = position in hidden
    return hidden


def _sample(glyphs: Glyphs, drawings: Drawings) -> Iterable[int]:
    """Browsers draw each letter by itself. A sample of those will do, unless a box may hide a short word."""
    positions = range(0, len(glyphs.text), _CHARACTERS_PER_SAMPLE)
    if len(drawings.texts) < 2 * len(positions):
        return drawings.texts
    boxes = [fill.box for fill in drawings.fills if fill.box.area < SCAN_SHARE * drawings.box.area]
    if len(boxes) > 100 or any(map(glyphs.has_text_in, boxes)):
        return drawings.texts
    return drawings.texts.keys() & map(glyphs.text_address, positions)


def _font_size(text: Text) -> float:
    size, matrix = ctypes.c_float(), raw.FS_MATRIX()
    raw.FPDFTextObj_GetFontSize(text.handle, size)
    raw.FPDFPageObj_GetMatrix(text.handle, matrix)
    return abs(size.value) * math.hypot(matrix.c, matrix.d)


class _Surface:
    """What fills a page, by bands from its foot to its top, since a map has thousands of fills."""

    def __init__(self, drawings: Drawings) -> None:
        self._box = drawings.box
        self._may_be_scan = drawings.picture_share > SCAN_SHARE
        self._fills: dict[int, list[Fill]] = defaultdict(list)
        for fill in drawings.fills:
            for band in range(self._band(fill.box.bottom), self._band(fill.box.top) + 1):
                self._fills[band].append(fill)

    def may_hide(self, text: Text) -> bool:
        left, bottom, right, top = text.box
        clip, y = text.clip, (bottom + top) / 2
        if bottom == top:  # a space
            return False
        if left < clip.left - 2 or right > clip.right + 2 or not clip.bottom < y < clip.top:
            return True
        if top - bottom < _SMALLEST_LEGIBLE and _font_size(text) < _SMALLEST_LEGIBLE:
            return True
        fills = self._fills_at(text) if self._fills else []
        if fills and (self._may_be_scan or not text.is_painted) and self.is_from_ocr(text):
            return any(fill.colour and fill.order > text.order for fill in fills)
        background: Colour | None = PAPER
        for fill in fills:
            if fill.order > text.order or (fill.colour and look_alike(fill.colour, text.colour)):
                return True
            if fill.box.holds((left + right) / 2, y):
                background = fill.colour
        return not text.is_painted or (background is not None and look_alike(background, text.colour))

    def is_from_ocr(self, text: Text) -> bool:
        """OCR programs put what they read in a picture behind it, or over it in no ink."""
        pictures = [fill for fill in self._fills_at(text) if fill.colour is None]
        is_behind = self._may_be_scan and any(picture.order > text.order for picture in pictures)
        return is_behind or (bool(pictures) and not text.is_painted)

    def _fills_at(self, text: Text) -> list[Fill]:
        left, bottom, right, top = text.box
        y = (bottom + top) / 2
        return [
            fill
            for fill in self._fills.get(self._band(y), ())
            if fill.box.bottom < y < fill.box.top and fill.box.left < right - 1 and left + 1 < fill.box.right
        ]

    def _band(self, y: float) -> int:
        share = (y - self._box.bottom) / max(self._box.top - self._box.bottom, 1)
        return int(_BANDS * min(max(share, 0), 1))


class _Rendering:
    """A page with and without some of its texts."""

    def __init__(self, page: Any, box: Box, texts: list[Text]) -> None:
        page.set_rotation(0)
        self._scale = min(_PIXELS_PER_POINT, math.sqrt(_MOST_PIXELS / max(box.area, 1)))
        # Only the band of the page that has the texts is rendered.
        top = min(max(*(text.box.top for text in texts), box.bottom + box.height / 10), box.top)
        bottom = max(min(*(text.box.bottom for text in texts), top - box.height / 10), box.bottom)
        self._crop = 0, bottom - box.bottom, 0, box.top - top
        self._box = box._replace(top=top)
        self._with_texts = self._pixels(page)
        for text in texts:
            raw.FPDFPageObj_SetIsActive(text.handle, False)
        self._without_texts = self._pixels(page)

    def shows_text(self, ink: Box) -> bool:
        area = self._area(ink)
        change = self._with_texts[area].astype(int) - self._without_texts[area]
        return bool((abs(change) >= _LEAST_CHANGE).any())

    def is_dark(self, ink: Box) -> bool:
        pixels = self._with_texts[self._area(ink)]
        return bool(pixels.size and pixels.max() < DARK)

    def _pixels(self, page: Any) -> Any:
        """(rows, columns, colours)"""
        return page.render(self._scale, crop=self._crop, draw_annots=False, may_draw_forms=False).to_numpy()

    def _area(self, ink: Box) -> tuple[slice, slice]:
        """Without the character's sides, where its neighbours may show."""
        side = (ink.right - ink.left) / 4
        rows = self._span(self._box.top - ink.top, self._box.top - ink.bottom)
        return rows, self._span(ink.left + side - self._box.left, ink.right - side - self._box.left)

    def _span(self, start: float, end: float) -> slice:
        return slice(max(0, math.floor(start * self._scale)), max(0, math.ceil(end * self._scale)))
