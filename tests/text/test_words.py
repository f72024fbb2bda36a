import random
import sys

import pytest

from polysumm.text.words import UNICODE, fold, words


@pytest.mark.parametrize(
    ("text", "language", "expected"),
    [
        ("L'été, c'est 3,5_x!", "fr", "l été c est 3 5 x"),
        ("नमस्ते दुनिया।", "hi", "नमस्ते दुनिया"),
        ("IŞIK İyi", "tr", "ışık iyi"),
        ("iPhone手机12个", "zh", "iphone 手 机 12 个"),
        ("東京タワーへ", "ja", "東 京 タ ワ ー へ"),
        ("ที่นี่abc ๒๕", "th", "ที่ นี่ abc ๒๕"),
        ("co\u00adop ﬁn ❤️", "en", "coop fin"),
        ("", None, ""),
    ],
)
def test_words(text, language, expected):
    assert words(text, language) == expected.split()


def test_hashes_stand_for_the_same_words_as_the_strings():
    rng = random.Random(0)
    tricky = "aAbsSß ;\0éeE\u0301\u00adİıΣςｶﾞ가\u1100\u1161猫ทีำ½™ǰ\ud800😀"
    texts = ["".join(rng.choices(tricky, k=rng.randrange(12))) for _ in range(5000)]
    texts += [f"a{chr(code)}b" for code in [*range(0x3400), *rng.sample(range(sys.maxunicode), 5000)]]
    expected = [words(text) for text in texts]
    strings = [word for own in expected for word in own]
    assert UNICODE.count(texts).tolist() == list(map(len, expected))
    hashes = UNICODE.hash(texts).hashes.tolist()
    assert len(set(zip(hashes, strings, strict=True))) == len(set(hashes)) == len(set(strings))
    assert (
        UNICODE.hash(list(map(fold, texts[5000:]))).hashes.tolist()
        == UNICODE.hash(texts[5000:]).hashes.tolist()
    )
