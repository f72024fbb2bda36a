"""Translate sentences of any length and language, each distinct one once."""

import logging
import textwrap
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from polysumm.text.marks import unwrap
from polysumm.translation.engines import TranslationEngine
from polysumm.translation.placeholders import masked
from polysumm.translation.scripts import converted

logger = logging.getLogger(__name__)

# No engine is given a longer line. It is within every model's window, so nothing is cropped.
MAX_CHARACTERS = 500


class Text(NamedTuple):
    text: str
    language: str


def translate_all(engine: TranslationEngine, sentences: Iterable[Text], to: str) -> dict[Text, str]:
    """Each translation is one line. `to` is the tag that the engine was opened with."""
    parts = {sentence: _parts(sentence) for sentence in sentences}
    distinct = dict.fromkeys(part for own in parts.values() for part in own)
    translated: dict[Text, str] = {}
    for language in dict.fromkeys(part.language for part in distinct):
        alike = [part for part in distinct if part.language == language]
        lines = _translate(engine, [part.text for part in alike], language, to)
        translated.update(zip(alike, lines, strict=True))
    return {
        sentence: " ".join(word for part in own for word in translated[part].split())
        for sentence, own in parts.items()
    }


def _translate(engine: TranslationEngine, lines: list[str], language: str, to: str) -> list[str]:
    knows = cache(engine.knows)
    inputs = [masked(line, knows) for line in lines]
    outputs = engine.translate([each.text for each in inputs], language)
    translations, lost = [], []
    for line, own, output in zip(lines, inputs, outputs, strict=True):
        translation = own.restored(converted(output, to))
        if translation is None:
            lost.append(", ".join(own.originals.values()))
        translations.append(line if translation is None else translation)
    if lost:
        message = "%d of %d sentences stay untranslated, since the model would lose text such as: %.60s"
        logger.warning(message, len(lost), len(lines), lost[0])
    return translations


def _parts(sentence: Text) -> list[Text]:
    line = " ".join(unwrap(sentence.text).split())
    parts = [line] if 0 < len(line) <= MAX_CHARACTERS else textwrap.wrap(line, MAX_CHARACTERS)
    return [Text(part, sentence.language) for part in parts]
