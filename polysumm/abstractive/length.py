"""Length limits for a model that writes."""

from collections.abc import Sequence

from polysumm.request import Length
from polysumm.text.document import Document
from polysumm.text.words import words


def most_words(length: Length, document: Document) -> int | None:
    if length.ratio is None:
        return length.words
    share = max(int(length.ratio * len(words(document.text))), 1)
    return min(share, length.words or share)


def number_within(sentences: Sequence[str], most_sentences: int | None, most_words: int | None) -> int:
    """How many of the first sentences keep to the limits. The very first always does."""
    sentences = sentences[:most_sentences]
    count = 0
    for number, sentence in enumerate(sentences):
        count += len(words(sentence))
        if number and most_words and count > most_words:
            return number
    return len(sentences)
