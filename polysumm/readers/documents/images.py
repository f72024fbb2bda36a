"""Scans and photographs of pages, in PNG, JPEG or TIFF. Tesseract decodes them; only sizes are read here."""

import struct
from collections.abc import Iterator

from polysumm.errors import PolysummError
from polysumm.readers import ReadOptions
from polysumm.readers.documents.pdf import ocr
from polysumm.readers.documents.pdf.layout import document_from_lines
from polysumm.readers.documents.pdf.ocr.languages import advice_to_install
from polysumm.readers.documents.pdf.ocr.tesseract import Picture, check_size
from polysumm.readers.source import Source
from polysumm.text.document import Document

_PNG, _JPEG = b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff"
_TIFF_BYTE_ORDERS = {b"II*\0": "<", b"MM\0*": ">"}
_TIFF_WIDTH, _TIFF_HEIGHT, _TIFF_SHORT = 256, 257, 3
# The markers of the JPEG segments that start a frame.
_JPEG_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}


def read_image(source: Source, options: ReadOptions) -> Document:
    content = source.whole_bytes()
    try:
        sizes = list(_sizes(content))
    except struct.error:
        sizes = []
    if not sizes:
        raise PolysummError(f"{source.name}: the image is damaged, or is not in PNG, JPEG or TIFF")
    for width, height in sizes:
        check_size(width, height, source.name)
    if advice := advice_to_install(options.language):
        raise PolysummError(f"{source.name}: to read an image, {advice}")
    pictures = [Picture(frame + 1, content, frame) for frame in range(len(sizes))]
    readings = ocr.read_pictures(pictures, len(pictures), source.name, options.language)
    found = ocr.legible_lines(readings)
    ocr.report(readings, source.name, bool(found))
    return document_from_lines([found.get(page, []) for page in readings], source.name)


def _sizes(content: bytes) -> Iterator[tuple[int, ...]]:
    """Each page's width and height."""
    if content.startswith(_PNG):
        yield struct.unpack_from(">II", content, 16)
    elif content.startswith(_JPEG):
        yield _jpeg_size(content)
    elif order := _TIFF_BYTE_ORDERS.get(content[:4]):
        yield from _tiff_sizes(content, order)


def _jpeg_size(content: bytes) -> tuple[int, int]:
    at = 2
    while True:
        marker, length, height, width = struct.unpack_from(">xBHxHH", content, at)
        if marker in _JPEG_FRAMES:
            return width, height
        at += 1 if marker == 0xFF else 2 + length  # a marker may be padded


def _tiff_sizes(content: bytes, order: str) -> Iterator[tuple[int, int]]:
    def number(at: int, code: str) -> int:
        return struct.unpack_from(order + code, content, at)[0]

    seen = {0}
    directory = number(4, "I")
    while directory not in seen:
        seen.add(directory)
        end = directory + 2 + 12 * number(directory, "H")
        values = {
            number(at, "H"): number(at + 8, "H" if number(at + 2, "H") == _TIFF_SHORT else "I")
            for at in range(directory + 2, end, 12)
        }
        yield values.get(_TIFF_WIDTH, 0), values.get(_TIFF_HEIGHT, 0)
        directory = number(end, "I")
