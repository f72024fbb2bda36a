"""Sentences that cannot be read alone, and what each needs beside it."""

from collections.abc import Container

import numpy as np
import regex

from polysumm.extractive.covering.prose import Prose
from polysumm.text.document import Kind

# A sentence leans on the one before if its first words open a text this much less often than the others' do.
_RARE_OPENING = 0.4
# A sentence that would need more than this many before it waits until some of them are chosen.
_LONGEST_CHAIN = 3
_COLONS = (":", "：")
# A list item that only completes its introduction, as in "a) for each full month".
_COMPLETES = regex.compile(r"[\W\d]*(?:\w{1,2}[.)]\s+)?(?!\p{Georgian})\p{Ll}+\s")


class Links:
    """Indices count among the prose's sentences."""

    def __init__(self, prose: Prose, opening_odds: np.ndarray) -> None:
        # None for a sentence that needs something that no summary can take, such as a formula.
        self._needs: dict[int, list[int] | None] = {}
        for index in (opening_odds < _RARE_OPENING).nonzero()[0].tolist():
            self._link_back(prose, index)
        for index, sentence in enumerate(prose.sentences):
            if sentence.endswith(_COLONS):
                self._link_ahead(prose, index)

    def _link_back(self, prose: Prose, index: int) -> None:
        place, position = prose.places[index], prose.indices[index]
        before = prose.text.places[position - 1]
        # Speech leans on much more than one sentence, and what opens a text or a section leans on none.
        if place.kind != Kind.PARAGRAPH or not index or before.kind == Kind.HEADING:
            return
        if prose.places[index - 1].source == place.source:
            is_next = prose.indices[index - 1] == position - 1
            self._needs[index] = [index - 1] if is_next else None

    def _link_ahead(self, prose: Prose, index: int) -> None:
        def follows(later: int) -> bool:
            return (
                later < len(prose.indices)
                and prose.indices[later] == prose.indices[later - 1] + 1
                and prose.places[later].source == prose.places[index].source
            )

        end = index + 1
        while follows(end) and prose.places[end].kind == Kind.LIST_ITEM:
            if _COMPLETES.match(prose.sentences[end]):
                self._needs[end] = [index]
            end += 1
            if prose.sentences[end - 1].endswith(_COLONS):  # the rest is that item's own list
                break
        introduced = list(range(index + 1, max(end, index + 2)))
        needs = self._needs.get(index, [])
        self._needs[index] = needs + introduced if needs is not None and follows(index + 1) else None

    def is_free(self, index: int) -> bool:
        return index not in self._needs

    def unit(self, index: int, taken: Container[int], sentences: list[str]) -> list[int] | None:
        """The sentence and all that it needs and is not taken; None if it cannot be taken now.

        In an order that may be cut anywhere: a sentence after the one that it leans on, and an
        introduction after what it introduces.
        """
        members, waiting = {index}, [index]
        while waiting:
            needs = self._needs.get(waiting.pop(), [])
            if needs is None or index - min(members) > _LONGEST_CHAIN:
                return None
            new = [other for other in needs if other not in members and other not in taken]
            members.update(new)
            waiting += new
        return sorted(members, key=lambda member: (sentences[member].endswith(_COLONS), member))
