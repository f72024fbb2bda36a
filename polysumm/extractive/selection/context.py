"""Sentences that cannot be read alone, and what each needs beside it."""

from collections.abc import Container, Iterator

import numpy as np

from polysumm.extractive.fragments import COLONS
from polysumm.extractive.prose import Prose
from polysumm.extractive.selection.openers import points_back
from polysumm.text.document import Kind

# A sentence that would need more than this many before it waits until some of them are chosen.
_LONGEST_CHAIN = 3
# A list of at most this many sentences is taken whole where there is room.
_SHORT_LIST = 6


class Context:
    """Indices count among the prose's sentences."""

    def __init__(self, prose: Prose, is_dependent: np.ndarray) -> None:
        self._prose = prose
        languages = (prose.text.languages[place.source] for place in prose.places)
        is_dependent = is_dependent | list(map(points_back, prose.sentences, languages))
        self._dependent = set(filter(self._can_depend, is_dependent.nonzero()[0].tolist()))
        # What each introduction introduces. It is empty if no summary can take that, as with a formula.
        self._introduced: dict[int, range] = {}
        self._introduction: dict[int, int] = {}
        for index in filter(self._introduces, range(len(prose.sentences))):
            items = self._list_after(index)
            self._introduced[index] = items or range(index + 1, index + 1 + self._follows(index + 1))
            self._introduction |= dict.fromkeys(items, index)

    def is_bound(self, index: int) -> bool:
        """Whether it needs another sentence."""
        return index in self._dependent or index in self._introduced or index in self._introduction

    def units(self, index: int, taken: Container[int]) -> Iterator[list[int]]:
        """The ways to take the sentence with all that it needs and is not taken, the better first.

        Each may be cut anywhere without leaving a sentence that lacks the one before or ends in a colon.
        """
        if not self.is_bound(index):
            yield [index]
            return
        for whole_lists in (True, False):
            if members := self._with_needs(index, taken, whole_lists):
                yield sorted(members, key=lambda member: (member in self._introduced, member))

    def _with_needs(self, index: int, taken: Container[int], whole_lists: bool) -> set[int] | None:
        members, waiting, chain = {index}, [index], 0
        while waiting:
            member, needs = waiting.pop(), []
            if member in self._dependent:
                chain += 1
                if chain > _LONGEST_CHAIN or not self._follows(member):
                    return None
                needs.append(member - 1)
            if member in self._introduction:  # "The following are not covered:" turns an item's meaning round
                needs.append(self._introduction[member])
            if (introduced := self._introduced.get(member)) is not None:
                if len(introduced) == 1 or (whole_lists and 0 < len(introduced) <= _SHORT_LIST):
                    needs += introduced
                elif not any(other in introduced for other in members):
                    return None
            new = {other for other in needs if other not in members and other not in taken}
            members |= new
            waiting += sorted(new)
        return members

    def _can_depend(self, index: int) -> bool:
        """Speech depends on much more than one sentence, and what opens a text or a section on none."""
        prose = self._prose
        if not index or prose.is_turn[index] or prose.places[index - 1].source != prose.places[index].source:
            return False
        return prose.sections[index - 1] == prose.sections[index]

    def _introduces(self, index: int) -> bool:
        prose = self._prose
        if prose.sentences[index].endswith(COLONS):
            return True
        is_open = not prose.is_finished[index] and prose.places[index].kind == Kind.PARAGRAPH
        return is_open and self._is_next_item(index + 1)

    def _list_after(self, index: int) -> range:
        end = index + 1
        while self._is_next_item(end):
            end += 1
            if self._prose.sentences[end - 1].endswith(COLONS):  # the rest is that item's own list
                break
        return range(index + 1, end)

    def _is_next_item(self, index: int) -> bool:
        return self._follows(index) and self._prose.places[index].kind == Kind.LIST_ITEM

    def _follows(self, index: int) -> bool:
        """Whether it stands right after the prose's sentence before it, in the same source."""
        indices, places = self._prose.indices, self._prose.places
        is_next = index < len(indices) and indices[index] == indices[index - 1] + 1
        return is_next and places[index].source == places[index - 1].source
