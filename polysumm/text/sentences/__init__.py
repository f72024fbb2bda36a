"""Split a text into sentences, with exact offsets and nothing left out but the space between them."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise

from polysumm.text.document import Block, Document, Kind, Sentence
from polysumm.text.languages import normalize_language
from polysumm.text.layout import MOST_PIECES, blocks_of, label_length, too_many
from polysumm.text.layout.lines import lines_of
from polysumm.text.marks import BLANKS, is_one_line, joiner, unwrap
from polysumm.text.sentences.boundaries import Boundaries

__all__ = [
    "LONGEST_SENTENCE",
    "sentence_texts",
    "sentences_in_blocks",
    "sentences_of",
    "split_sentences",
    "unwrap",
]

# In characters. Anything longer is cut, at a clause if there is one.
LONGEST_SENTENCE = 1000
_HAS_WORD = re.compile(r"[^\W_]")
_NOT_SPLIT = (Kind.FORMULA, Kind.CODE, Kind.CONTENTS)


def split_sentences(text: str, language: str) -> list[Sentence]:
    if is_one_line(text):  # it has no layout to work out
        return _in_paragraph(text, 0, Boundaries(text, normalize_language(language)).ends(text))
    return sentences_of(Document("", text), language)


def sentence_texts(text: str, language: str) -> list[str]:
    """The texts of `split_sentences`, found sooner, but with any space around them left on."""
    if is_one_line(text):
        return _pieces(text, Boundaries(text, normalize_language(language)).ends(text))
    return [sentence.text for sentence in split_sentences(text, language)]


def sentences_of(document: Document, language: str) -> list[Sentence]:
    """The document's own sentences if it came already split, and ours otherwise."""
    if document.sentences is None:
        return _split(document, blocks_of(document), language)
    sentences, start = [], 0
    for text in document.sentences:
        sentences.append(Sentence(start, start + len(text), text))
        start += len(text) + 1
    return sentences


def sentences_in_blocks(document: Document, language: str) -> tuple[list[Sentence], list[Block]]:
    """The document's sentences, and for each the block in which it starts."""
    blocks = blocks_of(document)
    is_split = document.sentences is not None
    sentences = sentences_of(document, language) if is_split else _split(document, blocks, language)
    later_starts = [block.start for block in blocks[1:]]
    return sentences, [blocks[bisect_right(later_starts, sentence.start)] for sentence in sentences]


def _split(document: Document, blocks: Sequence[Block], language: str) -> list[Sentence]:
    text = document.text
    sentences: list[Sentence] = []
    boundaries = Boundaries(text, normalize_language(language))
    for block, end in _passages(blocks):
        passage = text[block.start : end]
        paragraph = unwrap(passage)
        ends = [] if block.kind in _NOT_SPLIT else boundaries.ends(paragraph, label_length(text, block))
        if len(sentences) + len(ends) > MOST_PIECES:
            raise too_many(document, "sentences")
        if paragraph is passage:
            sentences += _in_paragraph(paragraph, block.start, ends)
        else:
            sentences += _wrapped_again(_in_paragraph(paragraph, 0, ends), passage, block.start)
    return sentences


def _passages(blocks: Sequence[Block]) -> Iterator[tuple[Block, int]]:
    """Each block that does not continue another, and the end of the last one that continues it."""
    first = 0
    for after in range(1, len(blocks) + 1):
        if after == len(blocks) or not blocks[after].continues:
            yield blocks[first], blocks[after - 1].end
            first = after


def _wrapped_again(sentences: list[Sentence], passage: str, offset: int) -> Iterator[Sentence]:
    """Sentences of the unwrapped passage, as spans of the text in which it starts at `offset`."""
    lines = lines_of(passage)
    starts = [0]
    for line, following in pairwise(lines):
        starts.append(starts[-1] + len(line.text) + len(joiner(line.text, following.text)))

    def in_passage(position: int) -> int:
        index = bisect_right(starts, position) - 1
        return lines[index].start + position - starts[index]

    for sentence in sentences:
        start, end = in_passage(sentence.start), in_passage(sentence.end - 1) + 1
        yield Sentence(offset + start, offset + end, passage[start:end])


def _in_paragraph(paragraph: str, offset: int, ends: list[int]) -> list[Sentence]:
    """The paragraph's sentences, given where all but the last end."""
    sentences = []
    for piece in _pieces(paragraph, ends):
        if text := piece.strip(BLANKS):
            start = offset + piece.index(text[0])
            sentences.append(Sentence(start, start + len(text), text))
        offset += len(piece)
    return sentences


def _pieces(paragraph: str, ends: list[int]) -> list[str]:
    """The whole paragraph, cut into its sentences."""
    pieces: list[str] = []
    start = 0
    for end in _with_words(paragraph, ends):
        while end - start > LONGEST_SENTENCE:
            cut = _cut(paragraph, start)
            pieces.append(paragraph[start:cut])
            start = cut
        pieces.append(paragraph[start:end])
        start = end
    return pieces


def _with_words(paragraph: str, ends: list[int]) -> list[int]:
    """Stray punctuation is no sentence: it goes with the one before, or at the start with the next."""
    if not ends:
        return [len(paragraph)]
    starts, start = [], 0
    for end in [*ends, len(paragraph)]:
        # Most sentences show at a glance that they have a word.
        if (start + 1 < end and paragraph[start + 1].isalpha()) or _HAS_WORD.search(paragraph, start, end):
            starts.append(start)
        start = end
    return [*starts[1:], len(paragraph)]


def _cut(paragraph: str, start: int) -> int:
    """The best place in the second half of the longest sentence allowed."""
    limit = start + LONGEST_SENTENCE
    for mark in ("; ", "；", ", ", "，", "、", " "):
        if (found := paragraph.rfind(mark, limit - LONGEST_SENTENCE // 2, limit)) >= 0:
            return found + 1
    return limit
