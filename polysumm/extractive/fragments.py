"""Tell prose from bylines, captions, headings and other fragments, by their form alone."""

from collections.abc import Sequence
from statistics import median

import regex

# A full stop of any script, then perhaps closing quotes, brackets or a footnote mark.
_FINISHED = regex.compile(r"(?r)[\p{Sentence_Terminal}…;\u037e](?:[\p{P}\s]|\[\d+\])*\Z")
_LETTER = regex.compile(r"\p{L}")


def prose_indices(sentences: Sequence[str]) -> list[int]:
    """All but the sentences that are short beside the rest and lack a full stop, are tiny, or have no letter.

    Where no sentence has a full stop, as in Thai or in notes, its lack says nothing.
    """
    finished = [bool(_FINISHED.match(sentence)) for sentence in sentences]
    lengths = [len(sentence) for sentence, ends in zip(sentences, finished, strict=True) if ends]
    punctuated = 4 * len(lengths) >= len(sentences)
    usual = median(lengths if punctuated else map(len, sentences))
    return [
        index
        for index, (sentence, ends) in enumerate(zip(sentences, finished, strict=True))
        if len(sentence) >= usual * (0.75 if punctuated and not ends else 0.1) and _LETTER.search(sentence)
    ] or list(range(len(sentences)))
