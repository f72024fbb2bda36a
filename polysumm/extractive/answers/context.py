"""What a reader needs beside the sentence that answers."""

from itertools import takewhile

import numpy as np

from polysumm.extractive.answers.passages import SCRAP, Passages, has_digit, is_question, size_of
from polysumm.extractive.fragments import COLONS
from polysumm.extractive.split import SplitText, list_headings
from polysumm.text.document import Kind

# The most sentences of a list that are given for its introduction.
_LONGEST_LIST = 10


def with_lead_in(passages: Passages, index: int) -> list[int]:
    """The sentence, then its table's header, its list's introduction or the question that it replies to."""
    return [index, *passages.lead_ins[index]]


def with_context(passages: Passages, index: int, matches: np.ndarray) -> list[int]:
    """The same with what it refers back to, and with what it only announces. `matches` is (sentences,)."""
    before = [index - 1] if _refers_back(passages, index, matches) else []
    around = _whole_list(passages, index, matches) or [*before, *_announced(passages, index)]
    return [*with_lead_in(passages, index), *around]


def _whole_list(passages: Passages, index: int, matches: np.ndarray) -> list[int]:
    """Its list's items, if the query matches the introduction or the heading no less than this item."""
    text, lead_in = passages.text, passages.lead_ins[index]
    if text.places[index].kind != Kind.LIST_ITEM:
        return []
    if lead_in:
        return _announced(passages, lead_in[-1]) if matches[lead_in[-1]] >= matches[index] else []
    headings = list_headings(text)
    if (
        index not in headings
        or size_of(text.sentences[index]) >= SCRAP
        or matches[headings[index]] < matches[index]
    ):
        return []
    return [item for item, heading in headings.items() if heading == headings[index]][:_LONGEST_LIST]


def _refers_back(passages: Passages, index: int, matches: np.ndarray) -> bool:
    """Whether the sentence before names the subject: as a question, or in the same paragraph."""
    if not passages.follows(index):
        return False
    text, names_subject = passages.text, matches[index - 1] > matches[index]
    if text.places[index - 1].block == text.places[index].block:
        return names_subject or _says_little(text, index)
    return names_subject and is_question(text.sentences[index - 1])


def _announced(passages: Passages, index: int) -> list[int]:
    following = list(takewhile(passages.follows, range(index + 1, index + 1 + _LONGEST_LIST)))
    if items := list(takewhile(lambda other: index in passages.lead_ins[other], following)):
        return items
    text = passages.text
    sentence, place = text.sentences[index], text.places[index]
    if place.kind == Kind.HEADING or sentence.endswith(COLONS) or is_question(sentence):
        return following[:1]
    if _says_little(text, index):  # "Not everyone is pleased."
        return [other for other in following[:1] if text.places[other].block == place.block]
    return []


def _says_little(text: SplitText, index: int) -> bool:
    sentence = text.sentences[index]
    return text.places[index].kind == Kind.PARAGRAPH and size_of(sentence) < SCRAP and not has_digit(sentence)
