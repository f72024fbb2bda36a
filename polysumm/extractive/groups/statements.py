"""What a group's sources state: their sentences, each cut where it turns from one thing to another."""

from collections import defaultdict
from heapq import nsmallest

import regex

from polysumm.encoders.embedding import SentenceEmbedder
from polysumm.extractive.fragments import PROSE_KINDS
from polysumm.extractive.groups.clauses import clauses_of
from polysumm.extractive.groups.sources import lot, said, sentences_by_source
from polysumm.extractive.groups.tones import are_opinions, tones_of
from polysumm.extractive.length import chosen_of
from polysumm.extractive.ranking import Budget, Ranker
from polysumm.extractive.split import SplitText
from polysumm.text.document import ADDED_KINDS, Kind

_LETTER = regex.compile(r"\p{L}")
# Reports of more sentences than this state only their key sentences, since the rest would make themes such as
# "He declined to comment". They share this many, but each has a few.
_SHORT, _KEY_SENTENCES, _FEWEST_KEY_SENTENCES = 8, 200, 4
_OPINION_SAMPLE = 200


def statements_of(text: SplitText, embedder: SentenceEmbedder, ranker: Ranker) -> dict[str, list[int]]:
    """Each distinct statement with the sentences that make it: the commonest first, and else by lot."""
    sources = [_stating(text, own) for own in sentences_by_source(text)]
    long = [own for own in sources if len(own) > _SHORT]
    sample = nsmallest(_OPINION_SAMPLE, (said(text, index) for own in long for index in own), key=lot)
    statements = defaultdict(list)
    if long and not are_opinions(tones_of(embedder.vectors(sample))):
        sources = [own for own in sources if len(own) <= _SHORT]
        for index in _key_sentences(text, long, ranker):
            statements[said(text, index)].append(index)
    for own in sources:
        for index in own:
            for clause in clauses_of(said(text, index)):
                statements[clause].append(index)
    return dict(sorted(statements.items(), key=lambda each: (-len(each[1]), lot(each[0]))))


def _stating(text: SplitText, source: range) -> list[int]:
    """Its headline and its prose, however short: "Better pay" is a whole answer to a survey."""
    own = [index for index in source if text.places[index].kind not in ADDED_KINDS]
    own = [index for index in own if _LETTER.search(text.sentences[index])]
    prose = [index for index in own if text.places[index].kind in PROSE_KINDS]
    if prose and text.places[own[0]].kind == Kind.HEADING:
        return [own[0], *prose]
    return prose or own


def _key_sentences(text: SplitText, reports: list[list[int]], ranker: Ranker) -> list[int]:
    count = max(_KEY_SENTENCES // len(reports), _FEWEST_KEY_SENTENCES)
    key_sentences = []
    for own in reports:
        part, budget = text.part(slice(own[0], own[-1] + 1), None), Budget(min(count, 2 * len(own) // 3))
        (ranking,) = ranker.rank([part], [budget])
        key_sentences += [own[0] + index for index in chosen_of(ranking, budget, part)]
    return key_sentences
