"""Word-by-word replacement with bilingual dictionaries."""

import random
import unicodedata
from collections.abc import Iterator, Sequence

import regex

from polysumm.text.words import ALONE, kind_of

Dictionary = dict[str, list[str]]

_WORD = regex.compile(r"([\p{L}\p{M}\p{N}]+)")
_FIRST_UNSPACED_LETTER = "\u0e00"
_LONGEST_UNSPACED_WORD = 12


def invert(dictionary: Dictionary) -> Dictionary:
    inverse: Dictionary = {}
    for word, translations in dictionary.items():
        for translation in translations:
            add_translation(inverse, translation, word)
    return inverse


def add_translation(dictionary: Dictionary, word: str, translation: str) -> None:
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
