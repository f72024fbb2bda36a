"""What a cheap scanner makes of a PDF's pages: askew, a little blurred, noisy and stored as JPEG."""

import shutil
from collections.abc import Iterator
from html import escape
from pathlib import Path

import numpy as np
import pypdfium2
from PIL import Image, ImageFilter

DPI = 200
_MOST_SKEW_DEGREES = 1.5
_BLUR_PIXELS = 0.6
# Grey levels, out of 255.
_INK, _PAPER, _NOISE = 30, 235, 12


def printed(paragraphs: list[str], path: Path) -> Path:
    from playwright.sync_api import sync_playwright

    body = "".join(f"<p>{escape(paragraph)}</p>" for paragraph in paragraphs)
    with (
        sync_playwright() as driver,
        driver.chromium.launch(executable_path=shutil.which("chromium")) as browser,
    ):
        page = browser.new_page()
        page.set_content(f'<body style="font: 11pt/1.4 DejaVu Serif">{body}')
        page.pdf(path=path, format="A4", margin=dict.fromkeys(["top", "bottom", "left", "right"], "2cm"))
    return path


def scanned_pages(pdf: Path) -> Iterator[Image.Image]:
    random = np.random.default_rng(0)
    for page in pypdfium2.PdfDocument(pdf):
        image = page.render(DPI / 72, grayscale=True).to_pil()
        skew = random.uniform(-_MOST_SKEW_DEGREES, _MOST_SKEW_DEGREES)
        image = image.rotate(skew, Image.Resampling.BICUBIC, fillcolor=255)
        whiteness = np.asarray(image.filter(ImageFilter.GaussianBlur(_BLUR_PIXELS))) / 255
        levels = _INK + (_PAPER - _INK) * whiteness + random.normal(0, _NOISE, whiteness.shape)
        yield Image.fromarray(levels.clip(0, 255).astype(np.uint8))


def write_pages(pages: list[Image.Image], path: Path) -> Path:
    """As a PDF or a TIFF file, or as a PNG or JPEG file if there is one page."""
    more = {"save_all": True, "append_images": pages[1:]} if pages[1:] else {}
    pages[0].save(path, dpi=(DPI, DPI), **more)
    return path
