"""Labels from the sentences that a record itself marks, by quotes from its text."""

import json
import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from polysumm.errors import PolysummError
from polysumm.readers.records.parsing import field_key
from polysumm.text.document import Document
from polysumm.text.words import words

KEY, ALSO, DEPENDENT = "key_sentences", "also_sentences", "dependent_sentences"


class Marked(NamedTuple):
    """Indices of sentences, in the order of their quotes."""

    key: list[int]
    also: list[int]
    # None where the record does not say.
    dependent: list[int] | None


def quotes_of(document: Document, field: str) -> list[str] | None:
    """From a list, or from a table's cell with one quote a line. None if the record lacks the field."""
    cell = next((cell for name, cell in document.columns if field_key(name) == field_key(field)), None)
    if cell is None:
        return None
    if not re.match(r'\s*\[\s*(?:["\[{].*|[\d, ]*)\]\s*$', str(cell), re.DOTALL):
        return [line for line in str(cell).splitlines() if line.strip()]
    try:
        quotes = json.loads(cell)
    except ValueError:
        quotes = [None]
    if not all(isinstance(quote, str) for quote in quotes):
        raise PolysummError(f"{document.origin}: {field} must be a list of quotes from the text")
    return [quote for quote in quotes if quote.strip()]


def labellable(document: Document) -> Document | PolysummError:
    """The document, or what keeps it from being labelled."""
    try:
        quoted = [
            (field, quote) for field in (KEY, ALSO, DEPENDENT) for quote in quotes_of(document, field) or ()
        ]
    except PolysummError as error:
        return error
    if not document.summary and not any(field == KEY for field, _ in quoted):
        return PolysummError(
            f"{document.origin}: the document has no summary and no {KEY}; "
            "in a file of records, name the summary's field with --summary-field"
        )
    text = _letters(document.text) if quoted else ""
    for field, quote in quoted:
        if not _letters(quote) or _letters(quote) not in text:
            return PolysummError(
                f"{document.origin}: {field} quotes {quote[:60]!r}, which is not in the text"
            )
    return document


def marked_sentences(document: Document, sentences: Sequence[str]) -> Marked | None:
    """A quote marks each sentence that it touches, wherever it stands."""
    if not quotes_of(document, KEY):
        return None
    letters = [_letters(sentence) for sentence in sentences]
    whole, ends = "".join(letters), list(accumulate(map(len, letters)))

    def found(field: str) -> list[int]:
        indices: list[int] = []
        for quote in quotes_of(document, field) or ():
            for match in re.finditer(re.escape(_letters(quote)), whole):
                indices += range(bisect_right(ends, match.start()), bisect_right(ends, match.end() - 1) + 1)
        return list(dict.fromkeys(indices))

    key = found(KEY)
    also = [index for index in found(ALSO) if index not in key]
    return Marked(key, also, None if quotes_of(document, DEPENDENT) is None else found(DEPENDENT))


def _letters(text: str) -> str:
    """What a quote must get right: not its spaces, punctuation or letter case."""
    return "".join(words(text))
