"""Translate sentences of any length and language, each distinct one once."""

import textwrap
from collections.abc import Iterable
from typing import NamedTuple

from polysumm.text.marks import unwrap
from polysumm.translation.engines import TranslationEngine

# No engine is given a longer line. It is within every model's window, so nothing is cropped.
MAX_CHARACTERS = 500


class Text(NamedTuple):
    text: str
    language: str


def translate_all(engine: TranslationEngine, sentences: Iterable[Text]) -> dict[Text, str]:
    """Each translation is one line."""
    parts = {sentence: _parts(sentence) for sentence in sentences}
    distinct = dict.fromkeys(part for own in parts.values() for part in own)
    translated: dict[Text, str] = {}
    for language in dict.fromkeys(part.language for part in distinct):
        alike = [part for part in distinct if part.language == language]
        translated.update(zip(alike, engine.translate([part.text for part in alike], language), strict=True))
    return {
        sentence: " ".join(word for part in own for word in translated[part].split())
        for sentence, own in parts.items()
    }


def _parts(sentence: Text) -> list[Text]:
    line = " ".join(unwrap(sentence.text).split())
    parts = [line] if 0 < len(line) <= MAX_CHARACTERS else textwrap.wrap(line, MAX_CHARACTERS)
    return [Text(part, sentence.language) for part in parts]
