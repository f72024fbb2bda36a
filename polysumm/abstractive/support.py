"""A written summary, with the sentences of the source that support each of its own."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise

import numpy as np

from polysumm.abstractive.unsupported import SourceFacts
from polysumm.encoders.embedding import SentenceEmbedder
from polysumm.extractive.split import scored_sentences, split_document
from polysumm.text.document import Document
from polysumm.text.languages import UNDETERMINED
from polysumm.text.sentences import split_sentences
from polysumm.text.summary import ScoredSentence, Summary, WrittenSentence
from polysumm.text.words import UNICODE, localized

MOST_SUPPORT = 3
# Of a written sentence's weight, the share that a further supporting sentence has to add.
LEAST_GAIN = 0.1
# A smaller share of the source is not worth a model for other languages. It may be a wrong guess, too.
_FEW_FOREIGN = 0.1
_PAIR_FACTOR = np.uint64(0x100000001B3)


def written_summary(
    document: Document,
    text: str,
    language: str,
    query: str | None = None,
    is_common: Callable[[str], bool] | None = None,
) -> Summary:
    """The summary of `document` that a model wrote as `text`, in `language`.

    `is_common` says whether a word in lower case is an everyday one. With it, a name is also found
    where its capital says nothing, as at the start of a sentence.
    """
    lines = [each.text for line in text.splitlines() for each in split_sentences(line, language)]
    split = split_document(document)
    sentences = scored_sentences(split, [0.0] * len(split.spans))
    written = checked(list(map(WrittenSentence, lines)), language, document, sentences, is_common=is_common)
    return Summary(document, language, "\n".join(lines), written=written, query=query)


def checked(
    written: Sequence[WrittenSentence],
    language: str,
    document: Document,
    sentences: Sequence[ScoredSentence],
    embedder: SentenceEmbedder | None = None,
    is_common: Callable[[str], bool] | None = None,
) -> tuple[WrittenSentence, ...]:
    """`written` with its support among the document's `sentences`, and with what the document lacks.

    Across languages, only the `embedder` can find support and tell whether the source has a name.
    """
    if not written:
        return ()
    foreign = sum(each.language not in (language, UNDETERMINED) for each in sentences)
    if embedder and foreign > _FEW_FOREIGN * len(sentences):
        return _by_meaning(written, SourceFacts(document, language, True, is_common), sentences, embedder)
    translated = foreign == len(sentences)
    source = SourceFacts(document, language, translated, is_common)
    supports = _support([each.text for each in written], sentences, language)
    return tuple(
        replace(each, support=support, unsupported=source.lacks(each.text, lambda name: translated))
        for each, support in zip(written, supports, strict=True)
    )


def _by_meaning(
    written: Sequence[WrittenSentence],
    facts: SourceFacts,
    sentences: Sequence[ScoredSentence],
    embedder: SentenceEmbedder,
) -> tuple[WrittenSentence, ...]:
    from polysumm.abstractive.foreign import ForeignSource, supporting

    source, found = ForeignSource(sentences, embedder), []
    for each in written:
        nearest = source.nearest(each.text)
        unsupported = facts.lacks(each.text, partial(source.has_name, nearest=nearest))
        found.append(
            replace(each, support=tuple(supporting(nearest)[:MOST_SUPPORT]), unsupported=unsupported)
        )
    return tuple(found)


def _support(
    lines: list[str], sentences: Sequence[ScoredSentence], language: str
) -> list[tuple[ScoredSentence, ...]]:
    hashes, bounds = UNICODE.hash(localized([*(each.text for each in sentences), *lines], language))
    terms, owners = _terms(hashes[: bounds[len(sentences)]], bounds[: len(sentences) + 1])
    found = []
    for start, end in pairwise(bounds[len(sentences) :]):
        wanted = np.unique(_terms(hashes[start:end], np.array([0, end - start]))[0])
        has = np.zeros((len(sentences), len(wanted)), bool)
        shared = np.isin(terms, wanted)
        has[owners[shared], wanted.searchsorted(terms[shared])] = True
        found.append(tuple(replace(sentences[index], score=share) for index, share in _cover(has)))
    return found


def _terms(words: np.ndarray, bounds: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The hashes of words and of pairs of neighbours, and the sentence that each is in."""
    owners = np.repeat(np.arange(len(bounds) - 1), np.diff(bounds))
    neighbours = owners[:-1] == owners[1:]
    pairs = (words[:-1] * _PAIR_FACTOR + words[1:])[neighbours]
    return np.concatenate([words, pairs]), np.concatenate([owners, owners[1:][neighbours]])


def _cover(has: np.ndarray) -> list[tuple[int, float]]:
    """The few sentences that have most of the terms between them, each with the share that it has alone.

    has: (sentences, terms). A term weighs more the fewer sentences have it.
    """
    weights = np.log1p(len(has) / np.maximum(has.sum(axis=0), 1))
    weights /= weights.sum() or 1
    shares = has @ weights
    chosen = []
    for _ in range(MOST_SUPPORT):
        gains = has @ weights
        best = int(gains.argmax())
        if gains[best] < LEAST_GAIN:
            break
        chosen.append((best, round(float(shares[best]), 4)))
        weights[has[best]] = 0
    return sorted(chosen, key=lambda pair: -pair[1])
