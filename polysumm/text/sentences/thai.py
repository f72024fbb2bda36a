# ruff: noqa: SIM905
"""Thai and Lao have no full stop. A space ends a sentence, but also a phrase, so this is a guess."""

import re
from collections.abc import Iterator

UNPUNCTUATED = ("th", "lo")
_GAP = re.compile('(?<=[\u0e01-\u0eff"”)]) +(?=["“]?[\u0e01-\u0eff])')
# Words that go on from the phrase before, and words that wait for the phrase after.
_GOES_ON = tuple("และ หรือ ที่ ซึ่ง เพื่อ โดย ว่า ของ กับ จึง ก็ ได้ จะ ให้ รวม พร้อม กล่าว เป็น ด้วย จาก แต่ เพราะ".split())
_WAITS = tuple("ว่า คือ เช่น ได้แก่ และ หรือ ของ กับ โดย ที่ ชื่อ".split())
# Pronouns, titles and adverbs that tend to open a sentence, and particles that tend to close one.
_OPENS = tuple('" “ เขา เธอ ฉัน ผม เรา พวก มัน นี่ นั่น นาย นาง คุณ การ อย่างไรก็ นอกจากนี้ ขณะเดียวกัน ทั้งนี้ ดังนั้น'.split())
_CLOSES = tuple('" ” ครับ ค่ะ กล่าว แล้ว นี้ นั้น ด้วย ได้ ขึ้น มา ไป'.split())
# The characters that a sentence must have to end at a space with none, one or both of those signs.
_SHORTEST = (130, 50, 20)


def thai_ends(paragraph: str) -> Iterator[int]:
    start = 0
    for gap in _GAP.finditer(paragraph):
        if paragraph.startswith(_GOES_ON, gap.end()) or paragraph.endswith(_WAITS, 0, gap.start()):
            continue
        signs = paragraph.startswith(_OPENS, gap.end()) + paragraph.endswith(_CLOSES, 0, gap.start())
        if gap.start() - start >= _SHORTEST[signs] and len(paragraph) - gap.end() >= _SHORTEST[-1]:
            yield (start := gap.start())
