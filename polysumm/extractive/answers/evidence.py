"""What speaks for a sentence as the answer to a query, before the two are read together."""

import numpy as np
import regex

from polysumm.extractive.answers.passages import SCRAP, Passages, is_question, size_of
from polysumm.extractive.answers.weights import Features
from polysumm.text.document import Kind
from polysumm.text.layout import without_label

# How far a block only names a subject. A quoted reply counts just enough to lose to what it quotes.
_ASIDE = {Kind.HEADING: 1.0, Kind.CONTENTS: 1.0, Kind.REFERENCE: 1.0, Kind.QUOTED_REPLY: 0.1}
_NAME_AND_VALUE = regex.compile(r"\p{L}[^:：|]*(?:[:|] |：).*\w")


def form_features(passages: Passages) -> Features:
    """A name with its value is complete, however short it is."""
    text = passages.text
    said = map(without_label, text.sentences, (place.speaker for place in text.places))
    is_complete = [_NAME_AND_VALUE.search(sentence[:SCRAP]) is not None for sentence in said]
    sizes = np.where(is_complete, SCRAP, list(map(size_of, passages.alone)))
    return {
        "length": np.log(sizes.clip(1, SCRAP) / SCRAP),
        "is_question": np.array(list(map(is_question, text.sentences))),
        "is_aside": np.array([_ASIDE.get(place.kind, 0.0) for place in text.places]),
    }


def match_features(name: str, matches: np.ndarray, passages: Passages) -> Features:
    """How well each sentence matches, and how well its neighbours and its heading do; 0 where it has none."""
    indices, padded = range(len(matches)), np.append(matches, 0)
    before = [(passages.before(index) or [-1])[-1] for index in indices]
    after = [index + 1 if passages.follows(index + 1) else -1 for index in indices]
    headings = [-1 if heading is None else heading for heading in passages.headings]
    return {
        name: matches,
        f"{name}_before": padded[before],
        f"{name}_after": padded[after],
        f"{name}_of_heading": padded[headings],
    }
