"""What a group's sources state: each clause of a review or a short answer, and a report's key sentences."""

from collections import defaultdict
from collections.abc import Iterator
from heapq import nsmallest
from statistics import median
from typing import NamedTuple

import regex

from polysumm.encoders.embedding import SentenceEmbedder
from polysumm.extractive.fragments import PROSE_KINDS
from polysumm.extractive.groups.clauses import clauses_of
from polysumm.extractive.groups.sources import lot, said, sentences_by_source
from polysumm.extractive.groups.tones import are_opinions, tones_of
from polysumm.extractive.length import chosen_of
from polysumm.extractive.ranking import Budget, Ranker
from polysumm.extractive.split import SplitText
from polysumm.support.parallel import chunks_of
from polysumm.text.document import ADDED_KINDS, Kind

_LETTER = regex.compile(r"\p{L}")
# Sources that mostly have more sentences than this, and hold few opinions, are reports.
_SHORT, _OPINION_SAMPLE = 8, 200
# A report's other sentences would make themes such as "He declined to comment". The reports share this many
# key sentences, but each has a few.
_KEY_SENTENCES, _FEWEST_KEY_SENTENCES = 200, 2
_RANKED_AT_ONCE = 256


class Statements(NamedTuple):
    # Each distinct statement with the sentences that make it: the commonest first, and else by lot.
    made_by: dict[str, list[int]]
    # The first key sentence of each source, if they are reports.
    leading: set[int]


def statements_of(text: SplitText, embedder: SentenceEmbedder, ranker: Ranker) -> Statements:
    sources = [own for source in sentences_by_source(text) if (own := _stating(text, source))]
    made_by, leading = defaultdict(list), set()
    if sources and _are_reports(text, sources, embedder):
        for own in _key_sentences(text, sources, ranker):
            leading.add(min(own))
            for index in own:
                made_by[said(text, index)].append(index)
    else:
        for index in (index for own in sources for index in own):
            for clause in clauses_of(said(text, index)):
                made_by[clause].append(index)
    return Statements(dict(sorted(made_by.items(), key=lambda each: (-len(each[1]), lot(each[0])))), leading)


def _stating(text: SplitText, source: range) -> list[int]:
    """Its headline and its prose, however short: "Better pay" is a whole answer to a survey."""
    own = [index for index in source if text.places[index].kind not in ADDED_KINDS]
    own = [index for index in own if _LETTER.search(text.sentences[index])]
    prose = [index for index in own if text.places[index].kind in PROSE_KINDS]
    if prose and text.places[own[0]].kind == Kind.HEADING:
        return [own[0], *prose]
    return prose or own


def _are_reports(text: SplitText, sources: list[list[int]], embedder: SentenceEmbedder) -> bool:
    if median(map(len, sources)) <= _SHORT:
        return False
    sample = nsmallest(_OPINION_SAMPLE, (said(text, index) for own in sources for index in own), key=lot)
    return not are_opinions(tones_of(embedder.vectors(sample)))


def _key_sentences(text: SplitText, reports: list[list[int]], ranker: Ranker) -> Iterator[list[int]]:
    count = max(_KEY_SENTENCES // len(reports), _FEWEST_KEY_SENTENCES)
    for chunk in chunks_of(reports, _RANKED_AT_ONCE):
        parts = [text.part(slice(own[0], own[-1] + 1), None) for own in chunk]
        budgets = [Budget(min(count, max(2 * len(own) // 3, 1))) for own in chunk]
        for own, ranking, budget, part in zip(
            chunk, ranker.rank(parts, budgets), budgets, parts, strict=True
        ):
            yield [own[0] + index for index in chosen_of(ranking, budget, part)]
