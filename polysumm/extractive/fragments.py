"""Tell prose from what a summary should not take: by its block's kind, and by its form."""

from collections import Counter
from collections.abc import Sequence
from statistics import median

import regex

from polysumm.extractive.split import Place, SplitText
from polysumm.text.document import ADDED_KINDS, Kind
from polysumm.text.layout import without_label
from polysumm.text.speech import NOTE

PROSE_KINDS = (Kind.PARAGRAPH, Kind.LIST_ITEM, Kind.TURN)
COLONS = (":", "：")

# A full stop of any script, then perhaps closing quotes, brackets or a footnote mark.
_FINISHED = regex.compile(r"(?r)[\p{Sentence_Terminal}…;:：\u037e](?:[\p{P}\s]|\[\d+\])*\Z")
# Opens with a comma or a word in small letters; "iPhone" is no such word, and Georgian has no capitals.
_TORN_OFF = regex.compile(r"[,;:)，]|(?!\p{Georgian})\p{Ll}+[\s,.]")
_LETTER = regex.compile(r"\p{L}")
# Two letters tell a name from a word in capitals.
_WORD_START = regex.compile(r"\b\p{L}{2}")
# In bytes, which even out the scripts. Less than this is "Yeah." or "Okay, right."
_SHORTEST_SPOKEN = 24
# What is as short as that, and stands this often in one source, is a label or a formula: "So ordered."
_FORMULA_TIMES = 3
# A list of names has at least this many commas, and this share of its words has a capital first letter.
_NAME_COMMAS, _NAME_SHARE = 5, 0.8


def prose_indices(text: SplitText) -> list[int]:
    """The sentences that a summary may take while there are any: all of them, if none is prose."""
    everything = own_indices(text)
    of_prose_kind = [index for index in everything if text.places[index].kind in PROSE_KINDS]
    if not of_prose_kind:
        of_prose_kind = [index for index in everything if text.places[index].kind != Kind.HEADING]
    sentences = [text.sentences[index] for index in of_prose_kind]
    places = [text.places[index] for index in of_prose_kind]
    whole = _whole(sentences, places) if sentences else []
    return [of_prose_kind[number] for number in whole] or of_prose_kind or everything


def own_indices(text: SplitText) -> list[int]:
    """All but the signatures, quoted replies and notices, unless the text has nothing else."""
    own = [index for index, place in enumerate(text.places) if place.kind not in ADDED_KINDS]
    return own or list(range(len(text.places)))


def is_finished(sentence: str) -> bool:
    return _FINISHED.match(sentence) is not None


def _whole(sentences: Sequence[str], places: Sequence[Place]) -> list[int]:
    """All but scraps, formulas and lists of names.

    A scrap has no letter, is tiny, starts midway, or is short and lacks a full stop.
    Each is judged beside the rest: in Thai or in notes, a missing full stop says nothing.
    """
    sentences = [
        without_label(sentence, place.speaker) for sentence, place in zip(sentences, places, strict=True)
    ]
    finished = [is_finished(sentence) for sentence in sentences]
    torn_off = [bool(_TORN_OFF.match(sentence)) for sentence in sentences]
    lengths = [len(sentence) for sentence, ends in zip(sentences, finished, strict=True) if ends]
    punctuated, capitalized = 4 * len(lengths) >= len(sentences), 2 * sum(torn_off) <= len(sentences)
    usual = median(lengths if punctuated else map(len, sentences))
    times = Counter(zip(sentences, (place.source for place in places), strict=True))
    whole = []
    for index, (sentence, place) in enumerate(zip(sentences, places, strict=True)):
        # People leave the full stop off a list item.
        needs_stop = punctuated and not finished[index] and place.kind != Kind.LIST_ITEM
        is_tiny = len(sentence) < usual * (0.75 if needs_stop else 0.1) and not sentence.endswith(COLONS)
        if is_tiny or not _LETTER.search(sentence):
            continue
        if capitalized and torn_off[index] and place.kind != Kind.LIST_ITEM:
            continue
        may_be_formula = place.kind == Kind.TURN or times[sentence, place.source] >= _FORMULA_TIMES
        if may_be_formula and _spoken_bytes(sentence) < _SHORTEST_SPOKEN:
            continue
        if not _lists_names(sentence):
            whole.append(index)
    return whole


def _lists_names(sentence: str) -> bool:
    if sentence.count(",") < _NAME_COMMAS:
        return False
    starts = _WORD_START.findall(sentence)
    return sum(map(str.istitle, starts)) > _NAME_SHARE * len(starts)


def _spoken_bytes(sentence: str) -> int:
    return len(NOTE.sub("", sentence).encode(errors="ignore"))
