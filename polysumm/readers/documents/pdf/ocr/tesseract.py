"""The Tesseract program: its data, and what it sees in the picture of one page."""

import os
import re
import shutil
import subprocess
import tempfile
from functools import cache
from pathlib import Path
from typing import NamedTuple

from polysumm.errors import PolysummError

# With this data, Tesseract tells a page's script and which way is up.
ORIENTATION_DATA = "osd"
MOST_PIXELS = 100_000_000


class Picture(NamedTuple):
    # From 1.
    page: int
    # A PNG, JPEG, TIFF or PGM file. Tesseract would take any other for a list of files and addresses to read.
    content: bytes
    # Among the pictures of a TIFF file.
    frame: int = 0
    # The length on the page of one pixel, in any unit that the pages share.
    pixel_size: float = 1
    # A few lines of the page as such a file, where they can be cut out. They show its language sooner.
    strip: bytes | None = None
    # Whether it may lie on its side or upside down, which takes time to find out.
    may_be_turned: bool = True


class Unreadable(Exception):
    """Tesseract failed on a picture. The message is its last one."""


def is_installed() -> bool:
    return shutil.which("tesseract") is not None


@cache
def installed_data() -> list[str]:
    return _run(["--list-langs"]).splitlines()[1:]


def check_size(width: int, height: int, place: str) -> None:
    if width * height > MOST_PIXELS:
        raise PolysummError(
            f"{place}: a picture of {width:,} by {height:,} pixels is past the limit of "
            f"{MOST_PIXELS // 10**6} million; scale it down"
        )


def script_in(picture: Picture) -> str | None:
    """Tesseract's name for it. This is a guess, and there is none for a page with few letters."""
    try:
        found = re.search(r"(?m)^Script: (\w+)", _run(_arguments(picture, "stdout", 0), picture.content))
    except Unreadable:
        return None
    return found[1] if found else None


def recognize(picture: Picture, data: str, by_local_contrast: bool = False) -> tuple[bytes, str]:
    """The page in hOCR, which has each word's place, and as text, which alone has the spaces."""
    settings = ["tessedit_create_hocr=1", "tessedit_create_txt=1", "preserve_interword_spaces=1"]
    if by_local_contrast:
        settings.append("thresholding_method=2")  # Sauvola's
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "page")
        mode = 1 if picture.may_be_turned and ORIENTATION_DATA in installed_data() else 3
        arguments = [*_arguments(picture, str(output), mode), "-l", data]
        _run([*arguments, *(word for setting in settings for word in ("-c", setting))], picture.content)
        return output.with_suffix(".hocr").read_bytes(), output.with_suffix(".txt").read_text("utf-8")


def _arguments(picture: Picture, output: str, mode: int) -> list[str]:
    return ["stdin", output, "--psm", str(mode), "-c", f"tessedit_page_number={picture.frame}"]


def _run(arguments: list[str], content: bytes = b"") -> str:
    # Its own threads mostly wait for each other, so pages are read side by side instead.
    environment = os.environ | {"OMP_THREAD_LIMIT": "1"}
    result = subprocess.run(["tesseract", *arguments], input=content, capture_output=True, env=environment)
    if result.returncode:
        messages = result.stderr.decode(errors="replace").strip().splitlines()
        raise Unreadable(messages[0] if messages else f"it ended with status {result.returncode}")
    return result.stdout.decode(errors="replace")
