"""Sentence splitting against sentencex, on NTREX's documents with their lines run together."""

from collections.abc import Callable, Iterator
from itertools import accumulate, groupby
from pathlib import Path

import sentencex

from benchmarks.harness import Comparison, run_function
from polysumm.readers import read_lines
from polysumm.text.sentences import split_sentences

LANGUAGES = ("ar", "bs", "de", "en", "es", "fr", "hi", "hr", "ja", "ru", "th", "tr", "zh")
# The splitter's rules were adjusted on the documents before this one.
FIRST_HELD_OUT = 61
Splitter = Callable[[str, str], list[int]]


def our_ends(text: str, language: str) -> list[int]:
    return [sentence.end for sentence in split_sentences(text, language)]


def sentencex_ends(text: str, language: str) -> list[int]:
    found = sentencex.get_sentence_boundaries(language, text)
    return [sentence["start_index"] + len(sentence["text"].rstrip()) for sentence in found]


def documents(corpora: Path, language: str) -> list[tuple[str, set[int]]]:
    """Each held-out document without its headline, and where its lines end, but for the last."""
    ids, lines = (read_lines(corpora / f"ntrex/{name}.txt.gz") for name in ("document_ids", language))
    space = "" if language in ("ja", "zh") else " "
    found = []
    for _, group in groupby(zip(ids, lines, strict=True), key=lambda pair: pair[0]):
        sentences = [line.strip() + space for _, line in group][1:]
        ends = {end - len(space) for end in accumulate(map(len, sentences[:-1]))}
        found.append(("".join(sentences).rstrip(), ends))
    return found[FIRST_HELD_OUT:]


def boundary_f1(split: Splitter, gold: list[tuple[str, set[int]]], language: str) -> float:
    pairs = [(set(split(text, language)) - {len(text)}, ends) for text, ends in gold]
    return 200 * sum(len(found & ends) for found, ends in pairs) / sum(len(a) + len(b) for a, b in pairs)


def _prepare(split: Splitter, corpora: Path) -> Callable[[], list[float]]:
    gold = {language: documents(corpora, language) for language in LANGUAGES}
    return lambda: [boundary_f1(split, gold[language], language) for language in LANGUAGES]


def comparisons(corpora: Path, scratch: Path) -> Iterator[Comparison]:
    ours, peer = (run_function(_prepare, split, corpora) for split in (our_ends, sentencex_ends))
    scores = zip(LANGUAGES, ours.output, peer.output, strict=True)
    quality = "F1 " + ", ".join(f"{language} {a:.0f} / {b:.0f}" for language, a, b in scores)
    yield Comparison("Sentence splitting", "sentencex", ours, peer, quality)
