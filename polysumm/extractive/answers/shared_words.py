"""BM25 over runs of four letters, which finds a word's other forms and its compounds in any language."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from polysumm.extractive.relevance import informativeness
from polysumm.extractive.terms import Traits, WordAnalyzer, written_words
from polysumm.text.words import is_unspaced, words

_LETTERS = 4
# A Korean character is a whole syllable.
_SYLLABLES, _HANGUL = 2, range(0xAC00, 0xD7A4)
# Less than BM25's usual share, since a long sentence is the likelier to hold an answer.
_SATURATION, _LENGTH_SHARE = 1.2, 0.2


def shared_words(passages: Sequence[str], query: str, analyzer: WordAnalyzer) -> np.ndarray:
    """(passages,): about 1 for one that has each word of the query once, and 0 for one that has none."""
    lines = [f" {' '.join(words(passage))} " for passage in passages]
    lengths = np.array([line.count(" ") - 1 for line in lines])
    damping = _SATURATION * (1 - _LENGTH_SHARE + _LENGTH_SHARE * lengths / lengths.mean())
    scores, whole = np.zeros(len(lines)), 1e-9
    for run, weight in _runs(query, analyzer).items():
        counts = np.array([line.count(run) for line in lines])
        having = np.count_nonzero(counts)
        idf = np.log1p((len(lines) - having + 0.5) / (having + 0.5))
        scores += weight * idf * counts * (_SATURATION + 1) / (counts + damping)
        whole += weight * idf
    return scores / whole


def _runs(query: str, analyzer: WordAnalyzer) -> Counter[str]:
    """The query's runs of letters, with spaces around its words. Those of common words weigh little."""
    weights: Counter[str] = Counter()
    last = None
    for form in map(analyzer.form, written_words([query])[0]):
        # "What" is rarer than "what", and "haus" than "Haus".
        word, spellings = form.word, np.array([form.numbers, analyzer.form(form.word).numbers])
        weight = informativeness(Traits(*spellings.T).rarity).min()
        # In "会议" and in "3.11", each part counts as a word, and it is the pair that tells.
        if is_unspaced(word[0]) or word.isdigit():
            weights[f" {word} "] += weight / 2
            if last:
                weights[f" {last} {word} "] += weight
            last = word
            continue
        last, spaced = None, f" {word} "
        size = _SYLLABLES if ord(word[0]) in _HANGUL else _LETTERS
        starts = range(max(len(spaced) - size + 1, 1))
        for start in starts:
            weights[spaced[start : start + size]] += weight / len(starts) ** 0.5
    return weights
