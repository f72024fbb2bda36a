"""What a reader needs beside the sentence that answers."""

from itertools import takewhile

import numpy as np

from polysumm.extractive.answers.passages import Passages, is_question
from polysumm.extractive.fragments import COLONS
from polysumm.text.document import Kind

# The most sentences of a list that are given for its introduction.
_LONGEST_LIST = 10


def with_lead_in(passages: Passages, index: int) -> list[int]:
    """The sentence, then its table's header, its list's introduction or the question that it replies to."""
    return [index, *passages.lead_ins[index]]


def with_context(passages: Passages, index: int, matches: np.ndarray) -> list[int]:
    """The same with what it refers back to, and with what it only announces. `matches` is (sentences,)."""
    lead_in = passages.lead_ins[index]
    is_item = lead_in and passages.text.places[index].kind == Kind.LIST_ITEM
    if is_item and matches[lead_in[-1]] >= matches[index]:  # the query is about the whole list
        return [index, *lead_in, *_announced(passages, lead_in[-1])]
    before = [index - 1] if _refers_back(passages, index, matches) else []
    return [index, *lead_in, *before, *_announced(passages, index)]


def _refers_back(passages: Passages, index: int, matches: np.ndarray) -> bool:
    """Whether the sentence before names the subject: as a question, or in the same paragraph."""
    if not passages.follows(index) or matches[index - 1] <= matches[index]:
        return False
    text = passages.text
    return is_question(text.sentences[index - 1]) or text.places[index - 1].block == text.places[index].block


def _announced(passages: Passages, index: int) -> list[int]:
    text = passages.text
    following = takewhile(passages.follows, range(index + 1, index + 1 + _LONGEST_LIST))
    if items := list(takewhile(lambda other: index in passages.lead_ins[other], following)):
        return items
    sentence = text.sentences[index]
    announces = text.places[index].kind == Kind.HEADING or sentence.endswith(COLONS) or is_question(sentence)
    return [index + 1] if announces and passages.follows(index + 1) else []
