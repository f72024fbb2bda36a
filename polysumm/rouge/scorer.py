"""ROUGE-1, -2, -L and -Lsum of summaries against their references."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from polysumm.errors import PolysummError
from polysumm.rouge.lcs import Spans, lcs_lengths, union_lcs
from polysumm.rouge.ngrams import Sorter, batches, f1, ngrams, share
from polysumm.rouge.variants import Variant, variant_named
from polysumm.text.languages import detect_language, normalize_language
from polysumm.text.words import HashedWords

TITLES = {"rouge1": "ROUGE-1", "rouge2": "ROUGE-2", "rougeL": "ROUGE-L", "rougeLsum": "ROUGE-Lsum"}
MEASURES = tuple(TITLES)
# The LCS takes time in proportion to the product of the two lengths.
MAX_WORDS = 25_000


class Score(NamedTuple):
    """From 0 to 100."""

    precision: float
    recall: float
    f1: float


class Pair(NamedTuple):
    summary: str
    references: str | Sequence[str]
    # Detected from the texts if it is needed and not given.
    language: str | None = None
    # Where the texts come from, for error messages.
    origin: str = ""


class _Texts(NamedTuple):
    """A pair as its variant reads it: each text is a list of sentences."""

    summary: Sequence[str]
    references: list[Sequence[str]]
    origin: str
    characters: int


def score(
    summary: str,
    references: str | Sequence[str],
    language: str | None = None,
    variant: str = "unicode",
    stem: bool = False,
) -> dict[str, Score]:
    """Score one summary. With several references, each measure takes the one with the highest F1."""
    values = score_all([Pair(summary, references, language)], variant, stem)[0].tolist()
    return {measure: Score(*value) for measure, value in zip(MEASURES, values, strict=True)}


def score_all(pairs: Iterable[Pair | tuple], variant: str = "unicode", stem: bool = False) -> np.ndarray:
    """Score many summaries, much faster than one by one: (pair, MEASURES, precision recall F1), 0 to 100."""
    reader = variant_named(variant, stem)
    scored = [
        _best_reference(batch, reader) for batch in batches(_read(pairs, reader), lambda t: t.characters)
    ]
    return np.concatenate(scored) if scored else np.zeros((0, len(MEASURES), 3))


def _read(pairs: Iterable[Pair | tuple], variant: Variant) -> Iterator[_Texts]:
    for pair in pairs:
        summary, references, language, origin = pair if isinstance(pair, Pair) else Pair(*pair)
        references = [references] if isinstance(references, str) else references
        try:
            if not references:
                raise PolysummError("a summary has no reference")
            if variant.needs_language:
                language = (
                    normalize_language(language)
                    if language
                    else detect_language(f"{references[0]}\n{summary}")
                )
            yield _Texts(
                variant.sentences(summary, language),
                [variant.sentences(reference, language) for reference in references],
                origin,
                len(summary) * len(references) + sum(map(len, references)),
            )
        except PolysummError as error:
            raise _located(origin, error) from None


def _located(origin: str, problem: object) -> PolysummError:
    return PolysummError(f"{origin}: {problem}" if origin else str(problem))


def _best_reference(batch: list[_Texts], variant: Variant) -> np.ndarray:
    texts = [text for item in batch for reference in item.references for text in (item.summary, reference)]
    scores = _score_texts(texts, variant, [item.origin for item in batch for _ in item.references])
    if len(scores) == len(batch):
        return scores
    best, start, measures = [], 0, np.arange(len(MEASURES))
    for item in batch:
        own = scores[start : start + len(item.references)]
        best.append(own[own[:, :, 2].argmax(0), measures])
        start += len(own)
    return np.array(best)


def _score_texts(texts: list[Sequence[str]], variant: Variant, origins: list[str]) -> np.ndarray:
    """Texts come as summary, reference, summary, reference. Returns (pair, measure, precision recall F1)."""
    hashes, sentence_bounds = variant.alphabet.hash(list(chain.from_iterable(texts)))
    sentence_counts = np.array([0, *map(len, texts)])
    bounds = sentence_bounds[sentence_counts.cumsum()]
    lengths = bounds[1:] - bounds[:-1]
    if lengths.max() > MAX_WORDS:
        problem = f"a text of {lengths.max():,} words is too long for ROUGE; the limit is {MAX_WORDS:,}"
        raise _located(origins[lengths.argmax() // 2], problem)
    text_of_word = np.arange(len(texts)).repeat(lengths)
    words, sorter = HashedWords(hashes, bounds), Sorter(text_of_word >> 1)
    unigrams, bigrams = (_Counts(words, n, sorter, text_of_word, variant.over_sets) for n in (1, 2))
    ids = unigrams.ids - unigrams.bounds.take(text_of_word >> 1)

    text_of_sentence = np.arange(len(texts)).repeat(sentence_counts[1:])
    sentences = Spans(sentence_bounds[:-1], sentence_bounds[1:] - sentence_bounds[:-1], text_of_sentence >> 1)
    summaries, references = (
        sentences.select((text_of_sentence & 1 == side) & (sentences.lengths > 0)) for side in (0, 1)
    )
    if variant.over_sets:
        # rouge 0.3.1 breaks ties the other way round, and has only this one LCS measure.
        whole = by_sentence = unigrams.overlap_among(union_lcs(ids, summaries, references))
    else:
        whole = lcs_lengths(ids, bounds)
        several = sentence_counts[1::2] * sentence_counts[2::2] > 1  # otherwise Lsum equals L
        on_lcs = union_lcs(ids, references.select(several[references.pairs]), summaries)
        by_sentence = np.where(several, unigrams.overlap_among(on_lcs), whole)

    overlaps = np.array([unigrams.overlap(), bigrams.overlap(), whole, by_sentence])
    sizes = np.array([unigrams.sizes, bigrams.sizes, unigrams.sizes, unigrams.sizes])
    precision, recall = share(overlaps, sizes[:, 0]), share(overlaps, sizes[:, 1])
    combined = _mlsum_f(precision, recall) if variant.over_sets else f1(overlaps, sizes[:, 0], sizes[:, 1])
    return 100 * np.array([precision, recall, combined]).T


class _Counts:
    """How often each n-gram of a pair occurs in its summary and in its reference."""

    def __init__(self, words: HashedWords, n: int, sorter: Sorter, texts: np.ndarray, as_sets: bool) -> None:
        hashes, fillers = ngrams(words, n)
        self.ids, firsts = sorter.number(hashes)
        # Pair i has the ids from bounds[i] to bounds[i + 1].
        self.bounds = (texts.take(firsts) >> 1).searchsorted(np.arange(len(fillers) // 2 + 1))
        counts = np.bincount(self.ids + len(firsts) * (texts & 1), minlength=2 * len(firsts)).reshape(2, -1)
        if as_sets:
            counts = np.minimum(counts, 1)
        self._summary, self._reference = counts[0], counts[1]
        sizes = (
            np.array(list(map(self._total, counts))) if as_sets else np.diff(words.bounds).reshape(-1, 2).T
        )
        self.sizes = sizes - fillers.reshape(-1, 2).T

    def overlap(self) -> np.ndarray:
        return self._total(np.minimum(self._summary, self._reference))

    def overlap_among(self, marked: np.ndarray) -> np.ndarray:
        """The marked words, each counted no more often than the summary has it."""
        return self._total(
            np.minimum(np.bincount(self.ids[marked], minlength=self.bounds[-1]), self._summary)
        )

    def _total(self, counts: np.ndarray) -> np.ndarray:
        """Add up each pair's n-grams."""
        sums = np.zeros(len(counts) + 1, int)
        np.cumsum(counts, out=sums[1:])
        return sums[self.bounds[1:]] - sums[self.bounds[:-1]]


def _mlsum_f(precision: np.ndarray, recall: np.ndarray) -> np.ndarray:
    """(measure, pair). In rouge 0.3.1, F is smoothed, and for the LCS it is weighted by beta = P / R."""
    smoothed = 2 * precision * recall / (precision + recall + 1e-8)
    weight = (precision / (recall + 1e-12)) ** 2
    weighted = (1 + weight) * precision * recall / (recall + weight * precision + 1e-12)
    return np.concatenate([smoothed[:2], weighted[2:]])
