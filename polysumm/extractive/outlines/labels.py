"""A label for each part that was found by a change of topic: its key words, and its time or page."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np
import regex

from polysumm.encoders.tokenizer import load_tokenizer
from polysumm.extractive import BUNDLED_MODEL
from polysumm.extractive.outlines.parts import Part
from polysumm.extractive.relevance import informativeness
from polysumm.extractive.split import SplitDocument, SplitText
from polysumm.extractive.terms import WordAnalyzer
from polysumm.text.layout import without_label
from polysumm.text.printing import clock
from polysumm.text.speech import ASSENT, NOTE, without_fillers
from polysumm.text.words import is_unspaced

_KEY_WORDS = 3
_WORD = regex.compile(r"[\p{L}\p{M}]{2,}(?![\w'’])")
_HIRAGANA = regex.compile(r"\p{Hiragana}")  # it writes Japanese endings and particles


def labelled(parts: list[Part], split: SplitDocument) -> list[Part]:
    """A lead above a text's own headings needs no label."""
    if any(part.heading for part in parts[1:]) or all(part.heading for part in parts):
        return parts
    counts = [Counter(_words(split.text, part.span)) for part in parts]
    parts_with = Counter(word for own in counts for word in own)
    result = []
    for part, own in zip(parts, counts, strict=True):
        weights = {
            word: math.log1p(count) ** 2 * math.log1p(len(parts) / parts_with[word])
            for word, count in own.items()
        }
        label = " ".join(filter(None, [", ".join(_key_words(weights)), _place(split, part)]))
        result.append(part._replace(heading=part.heading or label or None))
    return result


@cache
def _analyzer() -> WordAnalyzer:
    return WordAnalyzer(load_tokenizer(BUNDLED_MODEL))


def _words(text: SplitText, indices: Sequence[int]) -> Iterator[str]:
    """In a script without spaces, the vocabulary's pieces stand in for words."""
    tokenizer = _analyzer().tokenizer
    for index in indices:
        said = without_label(text.sentences[index], text.places[index].speaker)
        for run in _WORD.findall(without_fillers(NOTE.sub(" ", said), text.language)):
            if any(map(is_unspaced, run)):
                pieces = (tokenizer.spelling(piece).strip() for piece in tokenizer.encode([run])[0].tolist())
                yield from (piece for piece in pieces if len(piece) > 1 and not _HIRAGANA.search(piece))
            elif not ASSENT.match(run):
                yield run


def _key_words(weights: dict[str, float]) -> list[str]:
    """The heaviest that are not common in the language, and no two forms of one word."""
    forms = {word: _analyzer().form(word) for word in weights}
    worth = informativeness(np.array([form.rarity for form in forms.values()])) ** 2 * list(weights.values())
    by_stem: dict[str, str] = {}
    for _, word in sorted(zip(-worth, forms, strict=True)):
        by_stem.setdefault(forms[word].stem, word)
    return list(by_stem.values())[:_KEY_WORDS]


def _place(split: SplitDocument, part: Part) -> str:
    block = split.blocks[part.span.start]
    if block.time is not None:
        return f"({clock(block.time)})"
    return "" if block.page is None else f"(page {block.page})"
