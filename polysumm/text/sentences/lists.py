"""The items of a list that is run together on one line: "1) Wash it 2) Cut it"."""

import re

from polysumm.text.marks import BULLETS, ends_sentence

_FIRST_MARKER = re.compile(rf"\s*(?:([{BULLETS}])|(\(?)(\d{{1,2}}|[a-h])(\.?\)|\.) )")


def item_starts(paragraph: str, start: int, has_dotted_ordinals: bool) -> list[int]:
    """Where the items after the first start, if the paragraph opens with one at `start`."""
    first = _FIRST_MARKER.match(paragraph, start)
    if not first:
        return []
    bullet, opening, count, closing = first.groups()
    if bullet:
        return [item.start() for item in re.compile(f" {bullet}").finditer(paragraph, first.end())]
    starts, position = [], first.end()
    while True:
        count = str(int(count) + 1) if count.isdigit() else chr(ord(count) + 1)
        marker = f" {opening}{count}{closing} "
        found = paragraph.find(marker, position)
        position = found + len(marker)
        if found < 0 or not paragraph[position : position + 1].isupper():
            break
        starts.append(found)
    # "1. Set the dial to 2. Press start." is one item.
    is_doubtful = closing == "." and (has_dotted_ordinals or (len(starts) < 2 and ends_sentence(paragraph)))
    return [] if is_doubtful else starts
