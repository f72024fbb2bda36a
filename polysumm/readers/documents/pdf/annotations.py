"""What is laid over a page: a form's answers, typed notes, boxes and strike-outs."""

from typing import Any

from pypdfium2 import raw

from polysumm.readers.documents.pdf.glyphs import Box
from polysumm.readers.documents.pdf.layout.line import Line

# These neither show text nor hide any.
_HARMLESS = (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_TEXT, raw.FPDF_ANNOT_POPUP, raw.FPDF_ANNOT_UNDERLINE)
_FIELDS = (raw.FPDF_ANNOT_WIDGET, raw.FPDF_ANNOT_FREETEXT)


def flattened_page(pdf: Any, index: int) -> tuple[Any, list[Box]]:
    """The page with its annotations drawn into it, and the boxes in which text may have been filled in."""
    page = pdf[index]
    kinds, fields = set(), []
    for number in range(raw.FPDFPage_GetAnnotCount(page.raw)):
        annotation, place = raw.FPDFPage_GetAnnot(page.raw, number), raw.FS_RECTF()
        kind = raw.FPDFAnnot_GetSubtype(annotation)
        kinds.add(kind)
        if kind in _FIELDS and raw.FPDFAnnot_GetRect(annotation, place):
            fields.append(Box(place.left, place.bottom, place.right, place.top))
        raw.FPDFPage_CloseAnnot(annotation)
    if kinds.issubset(_HARMLESS):
        return page, []
    page.render(0.01)  # which gives an appearance to the annotations that lack one
    raw.FPDFPage_Flatten(page.raw, raw.FLAT_NORMALDISPLAY)
    page.close()
    return pdf[index], fields


def with_answers_in_place(lines: list[Line], fields: list[Box]) -> list[Line]:
    """What was filled in is drawn last. Each field's lines go after its label, beside or above it."""
    for field in sorted(fields, key=lambda field: (-field.top, field.left)):
        answer = [line for line in lines if field.holds(line.left + 1, line.baseline)]
        others = [line for line in lines if line not in answer]
        before = [line for line in others if line.baseline > field.bottom and line.left < field.right]
        if answer and before:
            label = min(before, key=lambda line: (max(line.baseline, field.top), -line.left))
            place = others.index(label) + 1
            lines = others[:place] + answer + others[place:]
    return lines
