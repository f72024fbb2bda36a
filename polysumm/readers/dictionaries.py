"""Bilingual dictionaries in MUSE's format."""

import csv
import logging
from itertools import islice

from polysumm.errors import PolysummError
from polysumm.readers import read_lines
from polysumm.support.files import PathLike
from polysumm.text.dictionary import Dictionary, add_translation

logger = logging.getLogger(__name__)


def read_dictionary(path: PathLike) -> Dictionary:
    """Each lower-cased word's translations, from one pair a line.

    Spaces, a tab, a semicolon or a comma part the two. Where spaces do, nothing tells which side a third word
    belongs to, so such a line is left out.
    """
    lines = [(number, line) for number, line in enumerate(read_lines(path), 1) if line.strip(" \t;,")]
    sample = [line for _, line in islice(lines, 200)]
    separator = next(
        (mark for mark in "\t;," if 2 * sum(mark in line for line in sample) > len(sample)), None
    )
    dictionary: Dictionary = {}
    unclear = []
    for number, line in lines:
        fields = _fields(line, separator)
        if len(fields) == 2:
            add_translation(dictionary, *fields)
        else:
            unclear.append(f"{path}:{number}: expected a word and its translation, not {line[:60]!r}")
    if 2 * len(unclear) > len(lines):
        raise PolysummError(unclear[0])
    if unclear:
        logger.warning("%s; left out %d such of %d lines", unclear[0], len(unclear), len(lines))
    if not dictionary:
        raise PolysummError(f"{path}: the dictionary is empty")
    return dictionary


def _fields(line: str, separator: str | None) -> list[str]:
    if separator is None or separator not in line:
        return line.split()
    cells = (
        next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        if '"' in line
        else line.split(separator)
    )
    return [cell.strip() for cell in cells if cell.strip()]
