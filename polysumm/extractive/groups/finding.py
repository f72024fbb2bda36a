"""What several of a group's sources say."""

from typing import NamedTuple

import numpy as np

from polysumm.encoders.embedding import SentenceEmbedder
from polysumm.extractive.fragments import PROSE_KINDS
from polysumm.extractive.groups.centres import centres_of
from polysumm.extractive.groups.sources import said
from polysumm.extractive.groups.statements import statements_of
from polysumm.extractive.ranking import Ranker
from polysumm.extractive.split import SplitText

# A sentence may be this much further from the centre and still be the typical one, if it is in the wanted
# language, if it says nothing else, and if it is no heading.
_FOR_LANGUAGE, _FOR_WHOLE, _FOR_PROSE = 0.25, 0.15, 0.05


class FoundTheme(NamedTuple):
    # Indices in the text, the most typical first.
    sentences: list[int]
    # The positions in the group of those that raise it, in order.
    sources: list[int]
    tone: float
    vector: np.ndarray  # (width,)


def find_themes(
    text: SplitText, language: str, embedder: SentenceEmbedder, ranker: Ranker
) -> list[FoundTheme]:
    """Largest first. `language` is the one that a typical sentence had best be in."""
    made_by = statements_of(text, embedder, ranker)
    statements = list(made_by)
    repeated = sum(len(own) > 1 for own in made_by.values())

    def merit(statement: str, index: int) -> float:
        place = text.places[index]
        return (
            _FOR_LANGUAGE * (text.languages[place.source] == language)
            + _FOR_WHOLE * (statement == said(text, index))
            + _FOR_PROSE * (place.kind in PROSE_KINDS)
        )

    themes = []
    for centre in centres_of(statements, repeated, embedder):
        typicality = {
            index: likeness + merit(statements[number], index)
            for number, likeness in centre.members.items()
            for index in made_by[statements[number]]
        }
        sentences = sorted(typicality, key=typicality.__getitem__, reverse=True)
        sources = sorted({text.places[index].source for index in sentences})
        if len(sources) > 1:
            themes.append(FoundTheme(sentences, sources, centre.tone, centre.vector))
    return sorted(themes, key=lambda theme: (-len(theme.sources), -len(theme.sentences)))
