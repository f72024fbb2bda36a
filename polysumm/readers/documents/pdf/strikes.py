"""Struck-out text. In a PDF it is ordinary text, with a line that happens to be drawn through it."""

from bisect import bisect_left

from polysumm.readers.documents.pdf.glyphs import Box, Glyphs

# A line's height above the baseline, as a share of the font's size. An underline is below zero.
_LOWEST, _HIGHEST = 0.15, 0.48


def struck_positions(glyphs: Glyphs, start: int, end: int, baseline: float, size: float) -> set[int]:
    first = bisect_left(glyphs.rules, baseline + _LOWEST * size, key=_height)
    last = bisect_left(glyphs.rules, baseline + _HIGHEST * size, key=_height)
    if first == last or glyphs.angle:
        return set()
    boxes = {at: glyphs.box(at) for at in range(start, end) if not glyphs.text[at].isspace()}
    struck: set[int] = set()
    for rule in glyphs.rules[first:last][:100]:
        under = [at for at, box in boxes.items() if rule.left < (box.left + box.right) / 2 < rule.right]
        # A fraction's bar is as high, but what is above and below it has left the baseline.
        if not under or abs(glyphs.origin(under[0])[1] - baseline) > _LOWEST * size:
            continue
        # A figure's line runs on past the label that it crosses.
        width = max(boxes[at].right for at in under) - min(boxes[at].left for at in under)
        if rule.right - rule.left < width + size:
            struck.update(range(under[0], under[-1] + 1))
    return struck


def _height(rule: Box) -> float:
    return (rule.bottom + rule.top) / 2
