"""ROUGE-1, -2, -L and -Lsum of summaries against their references."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from polysumm.errors import PolysummError
from polysumm.rouge.ngrams import batches, running_totals, share, sizes_of
from polysumm.rouge.overlaps import overlaps
from polysumm.rouge.variants import Variant, variant_named
from polysumm.text.languages import detect_language, normalize_language
from polysumm.text.words import HashedWords

TITLES = {"rouge1": "ROUGE-1", "rouge2": "ROUGE-2", "rougeL": "ROUGE-L", "rougeLsum": "ROUGE-Lsum"}
MEASURES = tuple(TITLES)
# The LCS takes time in proportion to the product of the two lengths, and Lsum to that of the sentence counts.
MAX_WORDS = 25_000
MAX_SENTENCE_PAIRS = 25_000_000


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


@dataclass(slots=True)
class _SplitPair:
    # The summary, the first reference, the summary again, the next reference, and so on, as sentences.
    texts: list[Sequence[str]]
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
    in_batches = batches(_split(pairs, reader), attrgetter("characters"))
    scored = [_best_reference(batch, reader) for batch in in_batches]
    return 100 * np.concatenate(scored) if scored else np.zeros((0, len(MEASURES), 3))


def _split(pairs: Iterable[Pair | tuple], variant: Variant) -> Iterator[_SplitPair]:
    for pair in pairs:
        summary, references, language, origin = pair if len(pair) == len(Pair._fields) else Pair(*pair)
        references = [references] if isinstance(references, str) else references
        try:
            if not references:
                raise PolysummError("a summary has no reference")
            if variant.needs_language and language:
                language = normalize_language(language)
            elif variant.needs_language:
                language = detect_language(f"{references[0]}\n{summary}")
            sentences, characters = variant.sentences(summary, language), 0
            texts: list[Sequence[str]] = []
            for reference in references:
                texts += sentences, variant.sentences(reference, language)
                characters += len(summary) + len(reference)
        except PolysummError as error:
            raise _located(origin, error) from None
        yield _SplitPair(texts, origin, characters)


def _located(origin: str, problem: object) -> PolysummError:
    return PolysummError(f"{origin}: {problem}" if origin else str(problem))


def _best_reference(batch: list[_SplitPair], variant: Variant) -> np.ndarray:
    scores = _score_texts(batch, variant)
    if len(scores) == len(batch):
        return scores
    best, start, measures = [], 0, np.arange(len(MEASURES))
    for item in batch:
        own = scores[start : start + len(item.texts) // 2]
        highest_f1 = own[:, :, 2].argmax(0)
        best.append(own[highest_f1, measures])
        start += len(own)
    return np.array(best)


def _score_texts(batch: list[_SplitPair], variant: Variant) -> np.ndarray:
    """(summary with one of its references, measure, precision recall F1), from 0 to 1."""
    texts = [text for item in batch for text in item.texts]
    sentences = variant.alphabet.hash(list(chain.from_iterable(texts)))
    sentence_counts = np.array(list(map(len, texts)))
    _check_limits(sentences, sentence_counts, batch)
    shared, sizes = overlaps(sentences, sentence_counts, variant.over_sets)
    precision, recall = share(shared, sizes[:, 0]), share(shared, sizes[:, 1])
    f = _mlsum_f(precision, recall) if variant.over_sets else _f1(precision, recall)
    return np.array([precision, recall, f]).T


def _check_limits(sentences: HashedWords, sentence_counts: np.ndarray, batch: list[_SplitPair]) -> None:
    if (all_words := len(sentences.hashes)) <= MAX_WORDS and all_words**2 <= MAX_SENTENCE_PAIRS:
        return
    firsts = running_totals(sentence_counts)
    words = sizes_of(sentences.bounds[firsts])
    with_words = sizes_of(running_totals(sizes_of(sentences.bounds) > 0)[firsts]).reshape(-1, 2)
    sentence_pairs = with_words.prod(1)
    if words.max() > MAX_WORDS:
        place = words.argmax() // 2
        problem = f"a text of {words.max():,} words is too long for ROUGE; the limit is {MAX_WORDS:,}"
    elif sentence_pairs.max() > MAX_SENTENCE_PAIRS:
        place = sentence_pairs.argmax()
        ours, theirs = with_words[place]
        problem = (
            f"{ours:,} sentences against {theirs:,} are too many for ROUGE-Lsum, which compares each with "
            f"each; the limit is {MAX_SENTENCE_PAIRS:,} pairs of sentences"
        )
    else:
        return
    origins = [item.origin for item in batch for _ in item.texts[::2]]
    raise _located(origins[place], problem)


def _f1(precision: np.ndarray, recall: np.ndarray) -> np.ndarray:
    """In rouge-score's order of operations, so that a tie between references is broken the same way."""
    total = precision + recall
    return 2 * precision * recall / np.where(total > 0, total, 1)


def _mlsum_f(precision: np.ndarray, recall: np.ndarray) -> np.ndarray:
    """(measure, pair). In rouge 0.3.1, F is smoothed, and for the LCS it is weighted by beta = P / R."""
    smoothed = 2 * precision * recall / (precision + recall + 1e-8)
    weight = (precision / (recall + 1e-12)) ** 2
    weighted = (1 + weight) * precision * recall / (recall + weight * precision + 1e-12)
    return np.concatenate([smoothed[:2], weighted[2:]])
