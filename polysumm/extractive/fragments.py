"""Tell prose from bylines, captions, headings and other fragments, by their form alone."""

from collections.abc import Sequence
from statistics import median

import regex

# A full stop of any script, then perhaps closing quotes, brackets or a footnote mark.
_FINISHED = regex.compile(r"(?r)[\p{Sentence_Terminal}…;\u037e](?:[\p{P}\s]|\[\d+\])*\Z")
# Opens with a comma or a word in small letters; "iPhone" is no such word, and Georgian has no capitals.
_TORN_OFF = regex.compile(r"[,;:)，]|(?!\p{Georgian})\p{Ll}+[\s,.]")
_LETTER = regex.compile(r"\p{L}")


def prose_indices(sentences: Sequence[str]) -> list[int]:
    """All but the sentences that have no letter, are tiny, start midway, or are short and lack a full stop.

    Each is judged beside the rest: in Thai or in notes, a missing full stop says nothing.
    """
    finished = [bool(_FINISHED.match(sentence)) for sentence in sentences]
    torn_off = [bool(_TORN_OFF.match(sentence)) for sentence in sentences]
    lengths = [len(sentence) for sentence, ends in zip(sentences, finished, strict=True) if ends]
    punctuated, capitalized = 4 * len(lengths) >= len(sentences), 2 * sum(torn_off) <= len(sentences)
    usual = median(lengths if punctuated else map(len, sentences))
    return [
        index
        for index, sentence in enumerate(sentences)
        if len(sentence) >= usual * (0.75 if punctuated and not finished[index] else 0.1)
        and not (capitalized and torn_off[index])
        and _LETTER.search(sentence)
    ] or list(range(len(sentences)))
