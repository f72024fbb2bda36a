import random
import sys

import pytest

from polysumm.text.words import UNICODE, fold, is_unspaced, words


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


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("ذَهَبَ الطَّالِبُ إِلَى الْمَدْرَسَةِ", "ذهب الطالب إلى المدرسة"),
        ("الـــعـربيـة هٰذا", "العربية هذا"),
        ("\u06a9تاب ا\u06ccران", "\u0643تاب ا\u064aران"),
        ("مسا\u06cc\u0654ل", "مسا\u0626ل"),
    ],
)
def test_arabic_marks_and_persian_letter_forms_make_no_other_word(written, plain):
    assert words(written) == plain.split()
    assert UNICODE.hash([written]).hashes.tolist() == UNICODE.hash([plain]).hashes.tolist()


def test_hamza_and_alef_maksura_still_tell_words_apart():
    assert len(set(words("سأل سال على علي"))) == 4


def test_is_unspaced():
    assert all(map(is_unspaced, "猫のカｶーที่ລខမ。"))
    assert not any(map(is_unspaced, "a1 é가नع."))


def test_hashes_stand_for_the_same_words_as_the_strings():
    rng = random.Random(0)
    tricky = "aAbsSß ;\0éeE\u0301\u00adİıΣςｶﾞ가\u1100\u1161猫ทีำ½™ǰ\ud800😀كکيیـ\u064e\u0654ﻛﹱ"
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
