"""The order in which themes get a line of a summary, so that it is true to a group's proportions.

Lines are dealt out as Sainte-Laguë's method deals out seats: a claim is divided by 1, 3, 5 and so on.
"""

import heapq
from collections.abc import Sequence

import numpy as np

from polysumm.extractive.groups.finding import FoundTheme

# A theme with less of a tone is neither praise nor a complaint.
_LEAST_TONE = 0.25


def in_proportion(themes: Sequence[FoundTheme]) -> list[FoundTheme]:
    """Complaints are more varied than praise and make smaller themes, so each side claims lines as one."""
    order = _by_votes(themes)
    sides = [[theme for theme in order if sign * theme.tone >= _LEAST_TONE] for sign in (1, -1)]
    claims = []
    for side in sides:
        size = len({source for theme in side for source in theme.sources})
        claims += [(size / (2 * lines + 1), theme) for lines, theme in enumerate(side)]
    dealt = (theme for _, theme in sorted(claims, key=lambda claim: -claim[0]))
    return [next(dealt) if abs(theme.tone) >= _LEAST_TONE else theme for theme in order]


def _by_votes(themes: Sequence[FoundTheme]) -> list[FoundTheme]:
    """Each source votes for the themes that it raises, with less weight for each line that it has."""
    lines = np.zeros(max((theme.sources[-1] for theme in themes), default=0) + 1)
    queue = [(-float(len(theme.sources)), number) for number, theme in enumerate(themes)]
    heapq.heapify(queue)
    order = []
    while queue:
        _, number = heapq.heappop(queue)
        sources = themes[number].sources
        # Votes only fall, so only those at the head of the queue are counted anew.
        entry = -round(float((1 / (2 * lines[sources] + 1)).sum()), 6), number
        if queue and entry > queue[0]:
            heapq.heappush(queue, entry)
        else:
            order.append(themes[number])
            lines[sources] += 1
    return order
