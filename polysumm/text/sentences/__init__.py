"""Split a text into sentences, with exact offsets and nothing left out but the space between them."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from polysumm.text.document import Block, Document, Sentence
from polysumm.text.languages import normalize_language
from polysumm.text.layout import BLANK, BREAKS, HARD_STOPS, STOPS, Line, blocks, blocks_of, joiner, unwrap
from polysumm.text.sentences.boundaries import Boundaries
from polysumm.text.sentences.thai import UNPUNCTUATED

__all__ = ["LONGEST_SENTENCE", "sentences_in_blocks", "sentences_of", "split_sentences", "unwrap"]

# In characters. Anything longer is cut, at a clause if there is one.
LONGEST_SENTENCE = 1000
_TRIMMED = re.compile(rf"[^{BLANK}](?:.*[^{BLANK}])?")
# A shortcut for headlines and summaries: one trimmed line with no stop but at its end.
_PLAIN_SENTENCE = re.compile(
    rf"(?![{BLANK}])[^{STOPS}{HARD_STOPS};{BREAKS}]{{1,{LONGEST_SENTENCE - 1}}}"
    rf"[{STOPS}{HARD_STOPS}]?(?<![{BLANK}])"
)
_HAS_WORD = re.compile(r"[^\W_]")


def split_sentences(text: str, language: str) -> list[Sentence]:
    language = normalize_language(language)
    if language not in UNPUNCTUATED and _PLAIN_SENTENCE.fullmatch(text):
        return [Sentence(0, len(text), text)]
    boundaries = Boundaries(text, language)
    return [
        Sentence(start, end, text[start:end])
        for block in blocks(text)
        for start, end in _spans_in_text(block, boundaries)
    ]


def sentences_of(document: Document, language: str) -> list[Sentence]:
    """The document's own sentences if it came already split, and ours otherwise."""
    if document.sentences is None:
        return split_sentences(document.text, language)
    sentences, start = [], 0
    for text in document.sentences:
        sentences.append(Sentence(start, start + len(text), text))
        start += len(text) + 1
    return sentences


def sentences_in_blocks(document: Document, language: str) -> tuple[list[Sentence], list[Block]]:
    """The document's sentences, and for each the block in which it starts."""
    sentences, found = sentences_of(document, language), blocks_of(document)
    starts = [block.start for block in found]
    return sentences, [found[max(bisect_right(starts, each.start) - 1, 0)] for each in sentences]


def _spans_in_text(block: list[Line], boundaries: Boundaries) -> Iterator[tuple[int, int]]:
    """Split the block as if it had never been wrapped, and map the result back."""
    parts, starts = [block[0].text], [0]
    length = len(block[0].text)
    for line in block[1:]:
        gap = joiner(parts[-1], line.text)
        parts += gap, line.text
        starts.append(length + len(gap))
        length = starts[-1] + len(line.text)

    def in_text(offset: int) -> int:
        index = bisect_right(starts, offset) - 1
        return block[index].start + offset - starts[index]

    paragraph = "".join(parts)
    for start, end in _spans(paragraph, boundaries.ends(paragraph)):
        yield in_text(start), in_text(end - 1) + 1


def _spans(paragraph: str, ends: list[int]) -> Iterator[tuple[int, int]]:
    # Stray punctuation is no sentence: it goes with the one before it, or at the start with the one after.
    starts = [
        start for start, end in zip([0, *ends], ends, strict=False) if _HAS_WORD.search(paragraph, start, end)
    ]
    for start, end in zip([0, *starts[1:]], [*starts[1:], len(paragraph)], strict=True):
        while start < end:
            cut = end if end - start <= LONGEST_SENTENCE else _cut(paragraph, start)
            if piece := _TRIMMED.search(paragraph, start, cut):
                yield piece.span()
            start = cut


def _cut(paragraph: str, start: int) -> int:
    """The best place in the second half of the longest sentence allowed."""
    limit = start + LONGEST_SENTENCE
    for mark in ("; ", "；", ", ", "，", "、", " "):
        if (found := paragraph.rfind(mark, limit - LONGEST_SENTENCE // 2, limit)) >= 0:
            return found + 1
    return limit
