"""What a page draws, in order: text, filled shapes, pictures and thin lines."""

import ctypes
from typing import Any, NamedTuple

from pypdfium2 import PdfMatrix, raw

from polysumm.readers.documents.pdf.glyphs import Box

# In points.
_THICKEST_RULE, _SHORTEST_RULE, _LARGEST_DOT = 2.5, 3, 9
# Red, green, blue and opacity, each up to 255.
Colour = tuple[int, int, int, int]
PAPER = (255, 255, 255, 255)


class Fill(NamedTuple):
    # Among all that the page draws: a later one covers an earlier one.
    order: int
    box: Box
    # None for a picture or a gradient.
    colour: Colour | None


class Text(NamedTuple):
    # PDFium's page object.
    handle: Any
    order: int
    box: Box
    colour: Colour
    # Nothing of it shows outside this box.
    clip: Box
    is_painted: bool


class _Group(NamedTuple):
    """The page, or a drawing that it includes."""

    matrix: PdfMatrix | None
    clip: Box

    def on_page(self, box: Box) -> Box:
        return Box(*self.matrix.on_rect(*box)) if self.matrix else box


class Drawings:
    def __init__(self, page: Any) -> None:
        self.box = Box(*page.get_bbox())
        self.fills: list[Fill] = []
        # Thin level lines.
        self.rules: list[Box] = []
        # Shapes as small as a list's bullets, which browsers draw instead of writing them.
        self.dots: list[Box] = []
        # The share of the page that pictures fill.
        self.picture_share = 0.0
        # By their addresses. `text` describes one, which takes longer.
        self.texts: dict[int, tuple[Any, int, _Group]] = {}
        self._order = 0
        # For PDFium's answers.
        self._floats = [ctypes.c_float() for _ in range(4)]
        self._channels = [ctypes.c_uint() for _ in range(4)]
        self._modes = ctypes.c_int(), ctypes.c_int()
        count = raw.FPDFPage_CountObjects(page.raw)
        self._add([raw.FPDFPage_GetObject(page.raw, index) for index in range(count)], _Group(None, self.box))

    def text(self, address: int) -> Text:
        handle, order, group = self.texts[address]
        colour = self._colour(handle)
        mode = raw.FPDFTextObj_GetTextRenderMode(handle)
        is_painted = mode != raw.FPDF_TEXTRENDERMODE_INVISIBLE and colour[3] > 10
        return Text(handle, order, self._box(handle, group), colour, self._clip(handle, group), is_painted)

    def _add(self, handles: list[Any], group: _Group) -> None:
        for handle in handles:
            self._order += 1
            kind = raw.FPDFPageObj_GetType(handle)
            if kind == raw.FPDF_PAGEOBJ_TEXT:
                self.texts[ctypes.addressof(handle.contents)] = handle, self._order, group
            elif kind == raw.FPDF_PAGEOBJ_PATH:
                self._add_path(handle, self._box(handle, group))
            elif kind == raw.FPDF_PAGEOBJ_FORM:
                self._add_group(handle, group)
            else:
                box = self._box(handle, group)
                self.fills.append(Fill(self._order, box, None))
                if kind == raw.FPDF_PAGEOBJ_IMAGE:
                    self.picture_share += box.area / max(self.box.area, 1)

    def _add_group(self, form: Any, outer: _Group) -> None:
        own = raw.FS_MATRIX()
        raw.FPDFPageObj_GetMatrix(form, own)
        matrix = PdfMatrix.from_raw(own).multiply(outer.matrix or PdfMatrix())
        handles = [raw.FPDFFormObj_GetObject(form, at) for at in range(raw.FPDFFormObj_CountObjects(form))]
        self._add(handles, _Group(matrix, self._clip(form, outer)))

    def _add_path(self, path: Any, box: Box) -> None:
        if box.height >= _THICKEST_RULE:
            if box.height < _LARGEST_DOT and abs(box.width - box.height) < 0.5:
                self.dots.append(box)
            fill_mode, is_stroked = self._modes
            raw.FPDFPath_GetDrawMode(path, fill_mode, is_stroked)
            if fill_mode.value and box.width >= _THICKEST_RULE:
                colour = self._colour(path)
                if colour != PAPER or self.texts or self.fills:
                    self.fills.append(Fill(self._order, box, colour))
        elif box.width > _SHORTEST_RULE:
            self.rules.append(box)

    def _box(self, handle: Any, group: _Group) -> Box:
        left, bottom, right, top = self._floats
        raw.FPDFPageObj_GetBounds(handle, left, bottom, right, top)
        return group.on_page(Box(left.value, bottom.value, right.value, top.value))

    def _colour(self, handle: Any) -> Colour:
        red, green, blue, opacity = self._channels
        raw.FPDFPageObj_GetFillColor(handle, red, green, blue, opacity)
        return red.value, green.value, blue.value, opacity.value

    def _clip(self, handle: Any, group: _Group) -> Box:
        """By the clipping paths that are rectangles."""
        clip, paths = group.clip, raw.FPDFPageObj_GetClipPath(handle)
        for path in range(raw.FPDFClipPath_CountPaths(paths)):
            if raw.FPDFClipPath_CountPathSegments(paths, path) in (4, 5):
                xs, ys = zip(*(self._corner(paths, path, corner) for corner in range(4)), strict=True)
                clip = clip.within(group.on_page(Box(min(xs), min(ys), max(xs), max(ys))))
        return clip

    def _corner(self, paths: Any, path: int, corner: int) -> tuple[float, float]:
        x, y = self._floats[:2]
        raw.FPDFPathSegment_GetPoint(raw.FPDFClipPath_GetPathSegment(paths, path, corner), x, y)
        return x.value, y.value
