"""Bilingual dictionaries in MUSE's format, and word-by-word replacement with them."""

import csv
import logging
import random
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import islice

import regex

from polysumm.errors import PolysummError
from polysumm.files import PathLike
from polysumm.text.reading import read_lines
from polysumm.text.words import ALONE, kind_of

logger = logging.getLogger(__name__)

Dictionary = dict[str, list[str]]

_WORD = regex.compile(r"([\p{L}\p{M}\p{N}]+)")
_FIRST_UNSPACED_LETTER = "\u0e00"
_LONGEST_UNSPACED_WORD = 12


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
            _add(dictionary, *fields)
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


def invert(dictionary: Dictionary) -> Dictionary:
    inverse: Dictionary = {}
    for word, translations in dictionary.items():
        for translation in translations:
            _add(inverse, translation, word)
    return inverse


def _add(dictionary: Dictionary, word: str, translation: str) -> None:
    translations = dictionary.setdefault(_key(word), [])
    translation = unicodedata.normalize("NFC", translation)
    if translation not in translations:
        translations.append(translation)


def _key(word: str) -> str:
    return word.lower() if word.isascii() else unicodedata.normalize("NFC", word).replace("İ", "i").lower()


def replace_words(text: str, dictionaries: Sequence[Dictionary], rate: float, rng: random.Random) -> str:
    """Replace each word with probability `rate`, drawing a dictionary that has it, then a translation.

    Punctuation, spacing and an initial capital stay. Scripts without spaces are cut at the longest entries.
    """
    pieces = _WORD.split(text)  # words are at the odd places
    for place in range(1, len(pieces), 2):
        word = pieces[place]
        if word.isascii() or not _is_unspaced(word):
            pieces[place] = _replace(word, dictionaries, rate, rng)
        else:
            parts = _longest_entries(word, dictionaries)
            replaced = [_replace(part, dictionaries, rate, rng) for part in parts]
            pieces[place] = word if "".join(replaced) == word else " ".join(replaced)
    return "".join(pieces)


def _replace(word: str, dictionaries: Sequence[Dictionary], rate: float, rng: random.Random) -> str:
    # Only `random()` is promised to give the same numbers in every version of Python.
    if rng.random() >= rate:
        return word
    key = _key(word)
    entries = [dictionary[key] for dictionary in dictionaries if key in dictionary]
    if not entries:
        return word
    translations = entries[int(rng.random() * len(entries))]
    translation = translations[int(rng.random() * len(translations))]
    return translation[0].title() + translation[1:] if word[0].isupper() else translation


def _is_unspaced(word: str) -> bool:
    return max(word) >= _FIRST_UNSPACED_LETTER and any(kind_of(letter) == ALONE for letter in word)


def _longest_entries(run: str, dictionaries: Sequence[Dictionary]) -> Iterator[str]:
    """Cut `run` into the longest words that a dictionary has, and the stretches between them."""
    done = start = 0
    while start < len(run):
        ends = range(min(len(run), start + _LONGEST_UNSPACED_WORD), start, -1)
        end = next((end for end in ends if any(run[start:end] in known for known in dictionaries)), None)
        if end is None or not _is_unspaced(run[start:end]):
            start += 1
            continue
        if done < start:
            yield run[done:start]
        yield run[start:end]
        done = start = end
    if done < len(run):
        yield run[done:]
